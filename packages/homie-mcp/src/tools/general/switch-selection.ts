import { type Caller, codeOf, HomieError, quote } from "@homie/core";
import { type Category, categoriesOf } from "../../devices/categories.js";
import { type Entity, hasFeature, isAvailable } from "../../home/entity.js";
import { placesNamed } from "../../home/names.js";
import { isGroup, leavesOf } from "../../home/policy/members.js";
import { labelsFor } from "../../home/targets-places.js";
import type { ToolContext } from "../context.js";

export interface SwitchQuery {
  state: "on" | "off";
  names?: string[];
  room?: string;
  floor?: string;
  label?: string;
  everywhere?: boolean;
  category?: Category;
  except?: string[];
}

export interface Selection {
  entities: Entity[];
  /** The ids of those that were named one by one, and not swept up. */
  named: ReadonlySet<string>;
}

const USUAL_DOMAINS = new Set(["light", "switch", "fan"]);
const SWEPT_DOMAINS = new Set([...USUAL_DOMAINS, "media_player", "input_boolean", "humidifier", "climate"]);
const NAMED_DOMAINS = new Set([...SWEPT_DOMAINS, "water_heater", "siren", "remote", "automation", "group"]);
const PLAYER_FEATURE = { on: 128, off: 256 };

/** Leaving a room silences its players; entering one starts none. Heating is left unless it is asked for. */
function isSwept(entity: Entity, { state, category, label }: SwitchQuery): boolean {
  const isPlayer = entity.domain === "media_player";
  if (isPlayer && isAvailable(entity) && !hasFeature(entity, PLAYER_FEATURE[state])) return false;
  if (category) return SWEPT_DOMAINS.has(entity.domain) && categoriesOf(entity).includes(category);
  return label
    ? SWEPT_DOMAINS.has(entity.domain)
    : USUAL_DOMAINS.has(entity.domain) || (isPlayer && state === "off");
}

function placeTest(
  { targets }: ToolContext,
  query: SwitchQuery,
  caller: Caller,
): (entity: Entity) => boolean {
  const room = query.room ? targets.room(query.room, caller) : undefined;
  const floor = query.floor ? targets.floor(query.floor, caller) : undefined;
  const label = query.label ? targets.label(query.label, caller) : undefined;
  return (entity) =>
    (!room || entity.room === room) &&
    (!floor || entity.room?.floor === floor) &&
    (!label || entity.labels.includes(label));
}

function chooseNamed(context: ToolContext, name: string, query: SwitchQuery, caller: Caller): Selection {
  const { targets } = context;
  const inPlace = placeTest(context, { ...query, room: undefined }, caller);
  const options = { caller, noun: query.category ? `${query.category} device` : "device", room: query.room };
  const fits = (entity: Entity): boolean =>
    NAMED_DOMAINS.has(entity.domain) &&
    inPlace(entity) &&
    (!query.category || categoriesOf(entity).includes(query.category));
  // "Garage Door" is the door. It must not slip to a looser match, such as "Garage Door Light".
  const unswitchable = targets.exactly(name, caller);
  if (
    unswitchable[0] &&
    !unswitchable.some((entity) => NAMED_DOMAINS.has(entity.domain)) &&
    targets.roomsOf(name, caller).length === 0
  )
    throw new HomieError(
      "unsupported",
      `${unswitchable[0].name} (${unswitchable[0].id}) is not switched on and off. Use find_tools for what it can do.`,
    );
  const { entities, swept } = targets.choose(name, { ...options, fits });
  if (swept) return { entities: entities.filter((entity) => isSwept(entity, query)), named: new Set() };
  return { entities, named: new Set(entities.map((entity) => entity.id)) };
}

/** An exception that could mean several things spares them all. One that means nothing stops the call. */
function spared(context: ToolContext, text: string, caller: Caller): Entity[] {
  const { home, policy, targets } = context;
  const labels = placesNamed(text, labelsFor(policy, caller)).map((label) => label.name);
  const rooms = targets.roomsOf(text, caller);
  const byPlace = home
    .entities()
    .filter(
      ({ room, labels: own }) =>
        (room && rooms.includes(room)) || own.some((label) => labels.includes(label)),
    );
  // A whole-house group may sit in the excepted room, so only groups that stand for their members are opened.
  const placed = targets.sweep(byPlace, { caller, fits: () => true });
  if (rooms.length > 0 || labels.length > 0)
    return [...byPlace.filter((entity) => !isGroup(entity)), ...placed, ...targets.exactly(text, caller)];
  try {
    return targets.find(text, { caller, noun: "device", fits: ({ domain }) => NAMED_DOMAINS.has(domain) })
      .entities;
  } catch (error) {
    if (!(error instanceof HomieError)) throw error;
    throw new HomieError(
      codeOf(error),
      `Nothing was switched, because of the exception ${quote(text)}. ${error.message}`,
    );
  }
}

function nothingToSwitch(
  { policy }: ToolContext,
  wanted: (entity: Entity) => boolean,
  caller: Caller,
): HomieError {
  const hidden = policy.hidden(caller).filter((entity) => wanted(entity) && !entity.secondary);
  const hint = policy.whyAllHidden(hidden, caller);
  return hint
    ? new HomieError("hidden", hint)
    : new HomieError(
        "unknown_target",
        "There is nothing there to switch. Use get_home to see what each room holds.",
      );
}

/** The devices that a call means, with every group opened so that exceptions hold. */
export function selectDevices(context: ToolContext, query: SwitchQuery, caller: Caller): Selection {
  const { home, policy, targets } = context;
  const [names = [], exceptions = []] = [query.names, query.except].map((list) =>
    list?.filter((text) => text.trim()),
  );
  if (names.length === 0 && !query.room && !query.floor && !query.label && !query.everywhere)
    throw new HomieError(
      "invalid_input",
      "Nothing was named. Give names, a room, a floor or a label, or set everywhere to true.",
    );
  targets.assertLoaded();

  const inPlace = placeTest(context, query, caller);
  const fits = (entity: Entity): boolean => isSwept(entity, query);
  const wanted = (entity: Entity): boolean => inPlace(entity) && fits(entity);
  const choices = names.map((name) => chooseNamed(context, name, query, caller));
  const chosen =
    names.length > 0
      ? choices.flatMap((choice) => choice.entities)
      : targets
          .sweep(policy.visible(caller).filter(wanted), { caller, fits })
          .filter((entity) => policy.isGiven(entity, caller));
  const namedIds = new Set(choices.flatMap((choice) => [...choice.named]));

  const sparedIds = new Set(
    exceptions
      .flatMap((text) => spared(context, text, caller))
      .flatMap((entity) => leavesOf(home, entity))
      .map((entity) => entity.id),
  );
  const selected = new Map<string, Entity>();
  const named = new Set<string>();
  for (const entity of chosen) {
    const leaves = leavesOf(home, entity);
    const kept = leaves.filter((leaf) => !sparedIds.has(leaf.id) && NAMED_DOMAINS.has(leaf.domain));
    // A named group that holds a barred device, or that has a guard of its own, is for the writer to judge.
    const judgedWhole = policy.isGuarded(entity) || kept.some((leaf) => !policy.canReach(leaf, caller));
    const whole = namedIds.has(entity.id) && judgedWhole && kept.length === leaves.length;
    for (const device of whole ? [entity] : kept.filter((leaf) => policy.canReach(leaf, caller))) {
      selected.set(device.id, device);
      if (namedIds.has(entity.id)) named.add(device.id);
    }
  }
  if (selected.size > 0) return { entities: [...selected.values()], named };
  if (chosen.length > 0 && sparedIds.size > 0)
    throw new HomieError("unknown_target", "The exceptions leave nothing to switch. Name fewer of them.");
  throw nothingToSwitch(context, names.length > 0 ? () => false : wanted, caller);
}
