import { type Caller, HomieError } from "@homie/core";
import { type Bridge, type Entity, memberIds } from "@homie/mcp";
import { type Target, type Term, wordsOf } from "../grammar/meaning.js";
import type { Phrasing } from "../language/phrasing.js";
import type { Kind } from "./kinds.js";
import { isNamedInFull, matching, roomNamedIn, roomsCalled, withinRoom } from "./match.js";
import type { DeviceEntry, Names, RoomEntry } from "./names.js";

/** A person's answer to a doubt. */
export interface Pin {
  ids: readonly string[];
  all: boolean;
}

/** Several devices fit, and the person must say which. */
export class Doubt extends Error {
  constructor(
    readonly key: string,
    readonly entries: readonly DeviceEntry[],
    readonly byRoom: boolean,
  ) {
    super("Several devices fit.");
  }
}

export interface Finder {
  bridge: Bridge;
  caller: Caller;
  names: Names;
  phrasing: Phrasing;
  pins: ReadonlyMap<string, Pin>;
}

/** What the devices are wanted for. */
export interface Need {
  /** Tells this choice from the others of a request. */
  key: string;
  fits(entity: Entity): boolean;
  /** What is meant when only a place, or nothing, is named. */
  usual: readonly Kind[];
  /** Where the person is, and the rooms that the request has spoken of. */
  here?: string;
  near?: readonly string[];
  /** Of several, those that it could be about: the fan that is running, if one is to be stopped. */
  isLikely?(entity: Entity): boolean;
  /** Whether "the lights", with no room, may mean the whole home's; or, for a question, whether anything may. */
  spread: "never" | "plural" | "always";
  /** "Lock the doors" is not about the room that one stands in. */
  ignoresHere?: boolean;
}

const entityOf = ({ bridge }: Finder, { id }: DeviceEntry): Entity[] => [bridge.home.entity(id) ?? []].flat();
const roomsOf = (entries: readonly DeviceEntry[]): Set<RoomEntry | undefined> =>
  new Set(entries.map(({ place }) => place));

/** Gives a target that names only a place the noun that it implies. */
function withNoun(finder: Finder, target: Target, need: Need): Target | undefined {
  if (target.head) return undefined;
  const isPlace = target.terms.length === 0 || roomsCalled(finder.names, target.terms).length > 0;
  const usual: Term = {
    words: [],
    stems: ["?"],
    kinds: [...need.usual],
    plural: need.usual.includes("light"),
    synonyms: [],
  };
  const head = target.borrowed ?? (isPlace ? usual : undefined);
  return head && { ...target, head, terms: [...target.terms, head] };
}

function candidates(finder: Finder, entries: readonly DeviceEntry[], target: Target): DeviceEntry[] {
  const room = roomNamedIn(finder.names, target);
  const primary = entries.filter((entry) => entityOf(finder, entry).some(({ secondary }) => !secondary));
  const found =
    [primary, entries].map((pool) => matching(pool, target)).find(({ length }) => length > 0) ?? [];
  return room ? withinRoom(found, room) : found;
}

function notFound(finder: Finder, target: Target, hidden: readonly DeviceEntry[]): HomieError {
  const { bridge, caller, phrasing } = finder;
  const [entity] = hidden.flatMap((entry) => entityOf(finder, entry));
  const hint = entity && bridge.policy.whyHidden(entity, caller);
  if (hint) return new HomieError("hidden", hint);
  const words = wordsOf(target);
  return new HomieError("unknown_target", phrasing.say(words ? "not_found" : "nothing_fits", { words }));
}

function unable(finder: Finder, entries: readonly DeviceEntry[]): HomieError {
  const names = new Set(entries.flatMap((entry) => entityOf(finder, entry)).map(({ name }) => name));
  return new HomieError(
    "unsupported",
    finder.phrasing.say("cannot", { names: finder.phrasing.list([...names]), count: names.size }),
  );
}

/** Every device that the words could mean, and the target as it was taken. Never none. */
function gather(
  finder: Finder,
  said: Target,
  need: Need,
): { found: DeviceEntry[]; target: Target; exact: DeviceEntry[] } {
  const fitting = finder.names.devices.filter((entry) =>
    entityOf(finder, entry).some((entity) => need.fits(entity)),
  );
  const [visible, hidden] = [
    fitting.filter((entry) => !entry.hidden),
    fitting.filter((entry) => entry.hidden),
  ];
  const seen = finder.names.devices.filter((entry) => !entry.hidden);
  const words = wordsOf(said);
  const isExact = ({ names }: DeviceEntry): boolean => names.includes(words);
  const implied = withNoun(finder, said, need);
  if (!implied && !visible.some(isExact)) {
    if (hidden.some(isExact) && !said.head?.plural) throw notFound(finder, said, hidden.filter(isExact));
    // "The dishwasher" is the dishwasher. It must not slip to "Dishwasher Child Lock".
    const { head } = said;
    const isMeant = (entry: DeviceEntry): boolean =>
      !head || (!head.plural && said.terms.length > 1 && head.kinds.some((kind) => entry.sure.has(kind)));
    const unfit = seen.filter((entry) => isExact(entry) && isMeant(entry));
    if (unfit.length > 0) throw unable(finder, unfit);
  }
  const targets = [
    implied ?? [],
    said.terms.length > 0 && (!implied || said.borrowed || visible.some(isExact)) ? said : [],
  ].flat();
  for (const target of targets) {
    const exact = target === said ? visible.filter(isExact) : [];
    const found = [...new Set([...exact, ...candidates(finder, visible, target)])];
    if (found.length > 0) return { found, target, exact };
  }
  const [unseen = [], unfit = []] = [hidden, seen].map((pool) =>
    targets.flatMap((target) => candidates(finder, pool, target)),
  );
  throw unseen.length === 0 && unfit.length > 0 ? unable(finder, unfit) : notFound(finder, said, unseen);
}

function narrow(finder: Finder, said: Target, need: Need): { entries: DeviceEntry[]; named: boolean } {
  const { found, target, exact } = gather(finder, said, need);
  const { head, terms, all, everywhere } = target;
  const pin = finder.pins.get(need.key);
  const others = terms.filter((term) => term !== head);
  const rooms = roomsCalled(finder.names, others);
  const isPlural = head
    ? head.plural
    : exact.length === 0 &&
      terms.some(({ words, stems }) => words.at(-1) !== stems.at(-1) && terms.at(-1)?.words === words);
  const isWide = all || everywhere || target.except.length > 0;
  // "The kitchen light" is all of them, but "the kitchen fan" is one.
  const isSweep =
    isPlural || ((head?.kinds.includes("light") ?? false) && (others.length === 0 || rooms.length > 0));
  let entries = pin ? found.filter(({ id }) => pin.ids.includes(id)) : found;
  const keep = (test: (entry: DeviceEntry) => boolean): boolean => {
    const kept = entries.filter(test);
    if (kept.length > 0) entries = kept;
    return kept.length > 0;
  };
  const inRooms = (names: readonly (string | undefined)[]): boolean =>
    keep(({ place }) => !!place && names.includes(place.room.name));

  if (target.here && !pin && !inRooms([need.here])) {
    if (need.here) throw notFound(finder, said, []);
    throw new Doubt(need.key, entries, true);
  }
  if (pin?.all || (isWide && !need.near?.length) || everywhere) return { entries, named: false };
  const isRegion = rooms.length > 1 && others.some((term) => term.region || finder.names.isFloor(term));
  if (others.length > 0 && !(isPlural && rooms.length > 0)) keep((entry) => exact.includes(entry));
  const wasPlaced =
    !isRegion && (inRooms(need.near ?? []) || (!need.ignoresHere && !isWide && inRooms([need.here])));
  if (isWide) return { entries, named: false };
  if (!isPlural && !keep((entry) => exact.includes(entry)) && !isSweep)
    keep((entry) => isNamedInFull(entry, target));
  if (entries.length === 1) return { entries, named: !isPlural };
  if (need.spread === "always") return { entries, named: false };

  const isOneRoom =
    [...roomsOf(entries)].filter(Boolean).length <= 1 &&
    (wasPlaced || !!pin || rooms.length > 0 || roomsOf(entries).size === 1);
  const isElsewhere = need.here !== undefined && !need.ignoresHere;
  const isDescribed = others.length > 0 && rooms.length === 0;
  // "Set the office to 21" could be its lights or its thermostat.
  if (!said.head && new Set(entries.map(({ id }) => id.split(".")[0])).size > 1)
    throw new Doubt(need.key, entries, false);
  if (isSweep && (isOneRoom || isRegion)) return { entries, named: false };
  if (isPlural && (isDescribed || !head || (others.length === 0 && need.spread === "plural" && !isElsewhere)))
    return { entries, named: false };
  const { isLikely } = need;
  if (
    isLikely &&
    keep((entry) => entityOf(finder, entry).some(isLikely)) &&
    (entries.length === 1 || (isPlural && roomsOf(entries).size === 1)) &&
    !isElsewhere
  )
    return { entries, named: false };
  if (entries.length === 1 && !isSweep) return { entries, named: false };
  throw new Doubt(need.key, entries, isSweep);
}

function leavesOf(finder: Finder, entity: Entity, seen = new Set<string>()): string[] {
  if (seen.has(entity.id)) return [];
  seen.add(entity.id);
  const members = memberIds(entity).flatMap((id) => finder.bridge.home.entity(id) ?? []);
  return members.length > 0 ? members.flatMap((member) => leavesOf(finder, member, seen)) : [entity.id];
}

/** An exception that could mean several things spares them all. One that means nothing stops the request. */
function sparedBy(finder: Finder, exception: Target, need: Need): Entity[] {
  const { names, bridge } = finder;
  if (exception.here && !need.here)
    throw new HomieError("unknown_room", finder.phrasing.say("where_is_here"));
  const rooms = exception.here
    ? names.rooms.filter(({ room }) => room.name === need.here)
    : exception.head
      ? []
      : roomsCalled(names, exception.terms);
  const named = roomNamedIn(names, exception);
  const placed = names.devices.filter(
    ({ place }) => place && (named && rooms.length > 0 ? place === named : rooms.includes(place)),
  );
  const pool = names.devices.filter((entry) => entityOf(finder, entry).some((entity) => need.fits(entity)));
  const meant = exception.here ? [] : candidates(finder, pool, exception);
  if (rooms.length + meant.length === 0) throw notFound(finder, exception, []);
  const entities = [...placed, ...meant].flatMap((entry) => entityOf(finder, entry));
  // A whole-house group may sit in the excepted room.
  return rooms.length > 0
    ? bridge.targets.sweep(entities, { caller: finder.caller, fits: () => true })
    : entities;
}

export interface Choice {
  entities: Entity[];
  /** One device was picked out, and not swept up with others. */
  named: boolean;
}

/** The devices that a target means. Throws a `Doubt` if the person must choose, or a `HomieError` if there are none. */
export function choose(finder: Finder, target: Target, need: Need): Choice {
  const { bridge, caller } = finder;
  const { entries, named } = narrow(finder, target, need);
  const chosen = entries.flatMap((entry) => entityOf(finder, entry));
  if (
    named ||
    chosen.every(({ secondary, domain }) => domain === "scene" || (secondary && need.spread === "always"))
  )
    return { entities: chosen, named };
  const spared = new Set(
    target.except
      .flatMap((exception) => sparedBy(finder, exception, need))
      .flatMap((entity) => leavesOf(finder, entity)),
  );
  const entities = bridge.targets
    .sweep(chosen, { caller, fits: (entity) => need.fits(entity) })
    .filter((entity) => !leavesOf(finder, entity).some((id) => spared.has(id)));
  if (entities.length === 0) throw new HomieError("unknown_target", finder.phrasing.say("nothing_fits"));
  return { entities, named };
}
