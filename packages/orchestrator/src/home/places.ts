import { type Caller, foldName, HomieError } from "@homie/core";
import type { Bridge, Room } from "@homie/mcp";
import { namesOf, roomNames } from "./rooms.js";

const HOMES = ["house", "home", "flat", "apartment"];
const WHOLE_HOUSE = [
  "house",
  "everywhere",
  "every room",
  "all rooms",
  "all the rooms",
  ...HOMES.flatMap((home) => [`whole ${home}`, `entire ${home}`, `all over the ${home}`]),
];
const OWN_FLOOR = ["this floor", "whole floor"];
const BY_LEVEL = ["upstairs", "downstairs"];

const SLEPT_IN = /\b(bed ?room|nursery|guest ?room|(kid|child|children|baby|boy|girl)s? room)\b/;

export const soundsSleptIn = (name: string): boolean => SLEPT_IN.test(foldName(name));

const floorNames = ({ floor }: Room): string[] => (floor ? [floor.name, ...floor.aliases] : []);

/** Everything that a request may call a place: rooms, floors and the house. */
export function placeNames(bridge: Bridge, caller: Caller): string[] {
  const floors = bridge.policy.rooms(caller).flatMap(floorNames);
  return [...roomNames(bridge, caller), ...floors, ...WHOLE_HOUSE, ...OWN_FLOOR, ...BY_LEVEL];
}

function roomsByLevel(rooms: readonly Room[], words: string): Room[] {
  const levelOf = ({ floor }: Room): number => floor?.level ?? Number.NaN;
  const ground = Math.min(...rooms.map(levelOf).filter((level) => level >= 0));
  return rooms.filter((room) => (words === "upstairs" ? levelOf(room) > ground : levelOf(room) === ground));
}

/** The rooms of a floor or the house. Undefined if the words are a room's name, or no place's. */
export function roomsAcross(
  bridge: Bridge,
  text: string,
  here: string | undefined,
  caller: Caller,
): Room[] | undefined {
  const [rooms, words] = [bridge.policy.rooms(caller), foldName(text)];
  const isCalled = (names: readonly string[]): boolean => names.some((name) => foldName(name) === words);
  if (rooms.some((room) => isCalled(namesOf(room)))) return undefined;
  const onFloor = rooms.filter((room) => isCalled(floorNames(room)));
  if (onFloor.length > 0) return onFloor;
  if (WHOLE_HOUSE.includes(words)) return [...rooms];
  if (OWN_FLOOR.includes(words)) {
    const own = rooms.find(({ name }) => name === here);
    if (!own) throw new HomieError("no_room", "Homie does not know which floor you are on. Name it.");
    return rooms.filter(({ floor }) => floor?.id === own.floor?.id);
  }
  if (!BY_LEVEL.includes(words)) return undefined;
  const found = roomsByLevel(rooms, words);
  if (found.length > 0) return found;
  throw new HomieError(
    "unknown_target",
    `No room is known to be ${words}. Give the floors their levels in Home Assistant, or name the rooms.`,
  );
}
