import { type Caller, didYouMean, HomieError, listOf, quote } from "@homie/core";
import type { Floor, Room } from "./entity.js";
import type { Home } from "./home.js";
import { type Named, placesNamed } from "./names.js";
import type { Policy } from "./policy/policy.js";

export const NO_ROOMS_ADVICE =
  'This home has no areas. Add them in Home Assistant, or define rooms in homie.yaml: "rooms: {Bedroom: [light.bedside, media_player.nest]}".';

export function listRooms(rooms: readonly Room[], home: Home): string {
  if (home.rooms.length === 0) return NO_ROOMS_ADVICE;
  return `Rooms: ${
    listOf(
      rooms.map((room) => room.name),
      40,
    ) || "none that you may use"
  }.`;
}

/** Throws `unknown_target`, listing the real ones, or `ambiguous`. */
export function onePlace<Place extends Named>(
  sort: "room" | "floor" | "label",
  text: string,
  places: readonly Place[],
  whenUnknown?: string,
): Place {
  const [place, ...others] = placesNamed(text, places);
  if (place && others.length === 0) return place;
  if (place) {
    const candidates = listOf([place, ...others].map(({ name, id }) => `${name} (${id})`));
    throw new HomieError("ambiguous", `${quote(text)} fits more than one ${sort}: ${candidates}. Say which.`);
  }
  const names = places.map(({ name }) => name);
  const known = names.length > 0 ? `Choose from: ${listOf(names, 40)}.` : `This home has no ${sort}s.`;
  throw new HomieError(
    "unknown_target",
    `There is no ${sort} ${quote(text)}.${didYouMean(text, names)} ${whenUnknown ?? known}`,
  );
}

export const floorsOf = (rooms: readonly Room[]): Floor[] => [
  ...new Set(rooms.flatMap((room) => room.floor ?? [])),
];

/** Only labels of what the caller can see: a label's name can itself give something away. */
export const labelsFor = (policy: Policy, caller: Caller): Named[] =>
  [...new Set(policy.visible(caller).flatMap((entity) => entity.labels))].map((name) => ({
    id: name,
    name,
    aliases: [],
  }));
