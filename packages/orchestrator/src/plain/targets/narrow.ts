import { HomieError } from "@homie/core";
import type { Target } from "../grammar/meaning.js";
import { Doubt, type Finder, type Need, notFound, where } from "./finder.js";
import { type Gathered, gather } from "./gather.js";
import { isNamedInFull, roomsCalled } from "./match.js";
import type { DeviceEntry } from "./names.js";

interface Narrowed {
  entries: DeviceEntry[];
  /** One device was picked out, and not swept up with others. */
  named: boolean;
}

/** A list that a preference shortens, but never empties. */
class Shortlist {
  constructor(public entries: DeviceEntry[]) {}

  get roomCount(): number {
    return new Set(this.entries.flatMap(({ place }) => place ?? [])).size;
  }

  prefer(test: (entry: DeviceEntry) => boolean): boolean {
    const kept = this.entries.filter(test);
    if (kept.length > 0) this.entries = kept;
    return kept.length > 0;
  }

  preferRoom(name: string | undefined): boolean {
    return name !== undefined && this.prefer(({ place }) => place?.room.name === name);
  }
}

/** How a target was put. */
function wordingOf({ names }: Finder, { target: { head, terms, all, except }, exact }: Gathered) {
  const others = terms.filter((term) => term !== head);
  const rooms = roomsCalled(names, others);
  const last = terms.at(-1);
  const isPlural = head?.kinds.length
    ? head.plural
    : exact.length === 0 && last?.words.at(-1) !== last?.stems.at(-1);
  const [isBare, isPlace] = [others.length === 0, rooms.length > 0];
  return {
    isPlural,
    isBare,
    isPlace,
    /** "All the lights", or "the lights except…". */
    isWide: all || except.length > 0,
    /** A floor, or outdoors. */
    isRegion: rooms.length > 1 && others.some((term) => term.region || names.isFloor(term)),
    /** "The kitchen light" is all of them, but "the kitchen fan" is one. */
    isSweep: isPlural || (head?.kinds.includes("light") === true && (isBare || isPlace)),
  };
}

/** Settles which of the devices that fit are meant. Throws a `Doubt` rather than guess. */
export function narrow(finder: Finder, said: Target, need: Need): Narrowed {
  const gathered = gather(finder, said, need);
  const { found, exact, target } = gathered;
  const { isPlural, isBare, isPlace, isWide, isRegion, isSweep } = wordingOf(finder, gathered);
  const pin = finder.pins.get(need.key);
  const list = new Shortlist(pin ? found.filter(({ id }) => pin.ids.includes(id)) : found);
  const swept = (): Narrowed => ({ entries: list.entries, named: false });
  const isExact = (entry: DeviceEntry): boolean => exact.includes(entry);
  if (list.entries.length === 0) throw notFound(finder, said);

  if (target.here && !pin && !list.preferRoom(need.here))
    throw need.here ? notFound(finder, said) : new Doubt(need.key, found, true);
  if (pin?.all || target.everywhere) return swept();
  if (isWide) {
    list.preferRoom(need.near);
    return swept();
  }
  // "The kitchen lights" are the room's, even if one group has that name.
  if (!isBare && !(isPlural && isPlace)) list.prefer(isExact);
  const here = need.ignoresHere ? undefined : need.here;
  const isNear = !isRegion && (list.preferRoom(need.near) || list.preferRoom(here));
  if (!isPlural && !list.prefer(isExact) && !isSweep) list.prefer((entry) => isNamedInFull(entry, target));
  if (list.entries.length === 1) return { entries: list.entries, named: !isPlural };
  if (need.spread === "always") return swept();

  // "Set the office to 21" could be its lights or its thermostat.
  if (!said.head && new Set(list.entries.map(({ domain }) => domain)).size > 1)
    throw new Doubt(need.key, list.entries, false);
  const isOneRoom =
    list.roomCount <= 1 && (isNear || isPlace || !!pin || list.entries.every(({ place }) => place));
  if (isSweep && (isOneRoom || isRegion)) return swept();
  const isWholeHome = isBare && need.spread === "plural" && here === undefined;
  if (isPlural && (isWholeHome || (!isBare && !isPlace))) return swept();
  if (need.isLikely && list.prefer(where(finder, need.isLikely))) {
    // From one room, "the lights" never come to mean another's.
    const isSettled = list.entries.length === 1 || (isPlural && list.roomCount === 1);
    if (isSettled && (!isSweep || here === undefined)) return swept();
  }
  if (need.whenIdle && isBare && !pin && !list.entries.some(where(finder, need.isLikely ?? Boolean)))
    throw new HomieError("nothing_to_change", finder.phrasing.say(need.whenIdle));
  const { favorite } = need;
  if (favorite && !isPlural && list.prefer(({ called }) => called.has(favorite)) && list.entries.length === 1)
    return swept();
  throw new Doubt(need.key, list.entries, isSweep);
}
