import { type Target, type Term, wordsOf } from "../grammar/meaning.js";
import type { DeviceEntry, Entry, Names, RoomEntry } from "./names.js";

/** From the surest to the loosest. The first that finds anything decides. */
const REACHES = ["sort", "name", "loose sort", "synonym"] as const;
type Reach = (typeof REACHES)[number];

const hasStems = ({ stems }: Entry, wanted: readonly string[]): boolean =>
  wanted.every((stem) => stems.has(stem));

function isIn(entry: Entry, { region, synonyms }: Term): boolean {
  const byLevel =
    entry.level !== undefined &&
    region !== "outside" &&
    region === (entry.level > 0 ? "upstairs" : "downstairs");
  return byLevel || synonyms.some((stems) => hasStems(entry, stems));
}

function isCalled(entry: Entry, term: Term, bySynonym: boolean): boolean {
  if (hasStems(entry, term.stems) || (term.stems.length > 1 && entry.stems.has(term.stems.join(""))))
    return true;
  // A home that has a place of that very name has drawn the region itself.
  return (bySynonym || term.region === "outside") && isIn(entry, term);
}

function covers(entry: DeviceEntry, term: Term, isHead: boolean, reach: Reach): boolean {
  if (term.kinds.some((kind) => entry.sure.has(kind))) return true;
  const isLoose = reach === "loose sort" || reach === "synonym";
  if (isLoose && term.kinds.some((kind) => entry.loose.has(kind))) return true;
  if (!isHead) return isCalled(entry, term, reach === "synonym");
  const wordings = [term.stems, ...(isLoose ? term.synonyms : [])];
  return (
    reach !== "sort" &&
    wordings.some((stems) => hasStems(entry, stems) && stems.some((stem) => entry.heads.has(stem)))
  );
}

/** Whether a term and its neighbour make one word of a name: "the night light", for a "Nightlight". */
function isHalfOfName({ heads }: DeviceEntry, terms: readonly Term[], at: number): boolean {
  const joins = (first?: Term, second?: Term): boolean =>
    !!first && !!second && heads.has(`${first.words[0]}${second.stems[0]}`);
  return joins(terms[at - 1], terms[at]) || joins(terms[at], terms[at + 1]);
}

const isMatch = (entry: DeviceEntry, { terms, head }: Target, reach: Reach): boolean =>
  terms.every((term, at) => covers(entry, term, term === head, reach) || isHalfOfName(entry, terms, at));

/** Whether any reach finds it. This is quick, and leaves few devices for the slower tests. */
export const mayMatch = (entry: DeviceEntry, target: Target): boolean => isMatch(entry, target, "synonym");

/** The devices that every term is true of. */
export function matching(entries: readonly DeviceEntry[], target: Target): DeviceEntry[] {
  for (const reach of REACHES) {
    const found = entries.filter((entry) => isMatch(entry, target, reach));
    if (found.length > 0) return found;
  }
  return [];
}

const holds = (text: string, phrase: string): boolean => ` ${text} `.includes(` ${phrase} `);

/** The room whose whole name was said. Of "Bedroom" and "Guest Bedroom", the longer. */
export function roomNamedIn({ rooms }: Names, target: Target): RoomEntry | undefined {
  const said = wordsOf(target);
  const lengthIn = ({ names }: RoomEntry): number =>
    Math.max(0, ...names.filter((name) => holds(said, name)).map(({ length }) => length));
  return rooms.filter(lengthIn).sort((a, b) => lengthIn(b) - lengthIn(a))[0];
}

/** The rooms that all of these terms are true of. */
export function roomsCalled({ rooms }: Names, terms: readonly Term[]): RoomEntry[] {
  const found = (bySynonym: boolean): RoomEntry[] =>
    rooms.filter((room) => terms.every((term) => isCalled(room, term, bySynonym)));
  if (terms.length === 0) return [];
  const plainly = found(false);
  return plainly.length > 0 ? plainly : found(true);
}

/** Those in the room that was named, or in none. Others only if none is there, and never from a room with a longer name. */
export function withinRoom(entries: readonly DeviceEntry[], room: RoomEntry): DeviceEntry[] {
  const inside = entries.filter(({ place }) => !place || place === room);
  if (inside.length > 0) return inside;
  return entries.filter(
    ({ place }) => !place?.names.some((name) => room.names.some((short) => holds(name, short))),
  );
}

/** Whether all that tells a device from others of its sort was said. */
export function isNamedInFull({ cores }: DeviceEntry, { terms }: Target): boolean {
  const said = new Set(terms.flatMap(({ stems }) => stems));
  return cores.some((core) => core.every((stem) => said.has(stem)));
}
