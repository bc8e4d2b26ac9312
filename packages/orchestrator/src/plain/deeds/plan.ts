import { codeOf } from "@homie/core";
import type { Entity } from "@homie/mcp";
import { isBlank, notUnderstood, type Order, type Target, type Wish, wordsOf } from "../grammar/meaning.js";
import type { Scene } from "../scene.js";
import { type Choice, choose } from "../targets/choose.js";
import type { Need } from "../targets/finder.js";
import { isNamedInFull, roomNamedIn } from "../targets/match.js";
import type { Deed } from "./deed.js";
import { deedFor } from "./deeds.js";
import { itemsOf } from "./items.js";
import { needOf } from "./needs.js";

const OPPOSITES: Partial<Record<Wish["verb"], Wish["verb"]>> = {
  on: "off",
  off: "on",
  open: "close",
  close: "open",
  mute: "unmute",
  pause: "play",
  unlock: "lock",
  start: "stop",
  clean: "dock",
  mow: "dock",
  music: "pause",
  play: "pause",
};
// These do things unseen, so only their whole name, or their noun, calls one up.
const OPAQUE = ["scene", "script", "automation", "button", "input_button"];

export interface Step {
  entity: Entity;
  deed: Deed;
  delaySeconds: number;
}

/** The steps of one order. */
export interface Errand {
  steps: Step[];
  /** Guarded devices, which a request for many leaves alone. */
  guarded: Entity[];
}

const onlyNoun = (target: Target): Target => ({
  ...target,
  terms: target.head ? [target.head] : [],
  here: false,
  everywhere: false,
  all: false,
});

/** In "vacuum the kitchen" the room is the work, and need not be where the robot lives. */
function asRobotOrder(scene: Scene, order: Order): Order {
  const { wish, target } = order;
  const starts =
    wish.verb === "clean" || (["on", "start"].includes(wish.verb) && target.head?.kinds.includes("vacuum"));
  if (!starts) return order;
  const place = roomNamedIn(scene.names, target);
  const isOnlyPlace = place?.names.includes(
    wordsOf({ terms: target.terms.filter((term) => term !== target.head) }),
  );
  const room = target.here ? scene.here : isOnlyPlace ? place?.room.name : undefined;
  if (!room) return { ...order, target: { ...target, everywhere: false } };
  const livesThere = scene.names.devices.some(
    (entry) => entry.sure.has("vacuum") && entry.place?.room.name === room,
  );
  if (livesThere) return wish.verb === "clean" ? { ...order, wish: { ...wish, room } } : order;
  return { ...order, wish: { ...wish, room }, target: onlyNoun(target) };
}

function chooseFor(
  scene: Scene,
  order: Order,
  key: string,
  near: string | undefined,
  spokenOf: readonly Entity[],
  follows: boolean,
): Choice {
  const { wish, target } = order;
  const mayBeCalled = ({ id, domain }: Entity): boolean => {
    const entry = OPAQUE.includes(domain) ? scene.names.devices.find((each) => each.id === id) : undefined;
    if (!entry) return true;
    const byNoun = target.head?.kinds.some((kind) => entry.sure.has(kind));
    return byNoun
      ? target.terms.length > 1 && !target.all && !target.head?.plural
      : isNamedInFull(entry, target) && entry.names.some((name) => wordsOf(target).includes(name));
  };
  const fits = (entity: Entity): boolean => deedFor(entity, wish, scene) !== undefined && mayBeCalled(entity);
  const pointsBack =
    target.terms.length === 0 &&
    !target.here &&
    !target.everywhere &&
    (target.pronoun || (follows && isBlank(target)));
  const recalled = pointsBack ? spokenOf.filter((entity) => deedFor(entity, wish, scene)) : [];
  if (recalled.length > 0) return { entities: recalled, named: true };
  const need: Need = { key, fits, here: scene.here, near, ...needOf(order, scene.fahrenheit) };
  // "Clean the kitchen" may be said to a person.
  if (scene.overheard && !wish.property) need.usual = [];
  if (target.terms.length === 0 && need.usual.length === 0) throw notUnderstood();
  try {
    return choose(scene, target, need);
  } catch (error) {
    // Loose words that no device can act on were probably no order.
    const isLoose = wish.terse === true || (wish.verb === "option" && wish.text?.includes(" "));
    throw isLoose && codeOf(error) === "unsupported" ? notUnderstood() : error;
  }
}

function toErrand(scene: Scene, { wish, timing }: Order, { entities, named }: Choice): Errand {
  const guarded = named ? [] : entities.filter((entity) => scene.bridge.policy.isGuarded(entity));
  const meant =
    guarded.length < entities.length ? entities.filter((entity) => !guarded.includes(entity)) : entities;
  const stepsOf = (wanted: Wish, delaySeconds: number): Step[] =>
    meant.flatMap((entity) =>
      itemsOf(entity, wanted, scene.language)
        .flatMap((text) => deedFor(entity, { ...wanted, text }, scene) ?? [])
        .map((deed) => ({ entity, deed, delaySeconds })),
    );
  const { delaySeconds = 0 } = timing;
  const all = stepsOf(wish, delaySeconds);
  const steps = all.some(({ deed }) => !deed.lastResort) ? all.filter(({ deed }) => !deed.lastResort) : all;
  const verb = OPPOSITES[wish.verb];
  const undoing =
    timing.spanSeconds && verb ? stepsOf({ verb, kinds: wish.kinds }, delaySeconds + timing.spanSeconds) : [];
  if (timing.spanSeconds && undoing.length < steps.length) throw notUnderstood();
  return { steps: [...steps, ...undoing], guarded: guarded.filter((entity) => !meant.includes(entity)) };
}

/**
 * Finds the devices of every order before any is carried out, so that a doubt or a mistake in one part
 * leaves the home as it was. `spokenOf` is what "it" stands for at the start.
 */
export function planErrands(
  scene: Scene,
  orders: readonly Order[],
  spokenOf: readonly Entity[],
  conditionRoom?: string,
): Errand[] {
  let [last, near] = [spokenOf, conditionRoom];
  return orders.map((said, index) => {
    const order = asRobotOrder(scene, { ...said, wish: { ...said.wish, kinds: said.target.head?.kinds } });
    // "The lights and the fan in the office" are both in the office.
    const later = orders
      .slice(index + 1)
      .filter(({ wish }) => wish === said.wish)
      .flatMap(({ target }) => roomNamedIn(scene.names, target)?.room.name ?? []);
    const isWide = said.target.all || said.target.except.length > 0;
    const choice = chooseFor(
      scene,
      order,
      `order ${index}`,
      later[0] ?? (isWide ? undefined : near),
      last,
      index > 0,
    );
    const room = roomNamedIn(scene.names, said.target)?.room.name;
    [last, near] = [choice.entities, room ?? near];
    return toErrand(scene, order, choice);
  });
}
