import type { Room } from "../../home/entity.js";
import { Phrases, tellingTerms, termsOf } from "./terms.js";
import type { Vocabulary } from "./vocabulary.js";

/** Where a request is about. */
export interface Place {
  /** How well each room fits, by its id. Empty if no room or floor is named. */
  fits: ReadonlyMap<string, number>;
  /** The rooms that it only implies, as "the baby" does the nursery. */
  implied: ReadonlySet<string>;
  /** The terms that name a place, with a space at either end, and their positions in the request. */
  phrases: readonly string[];
  positions: ReadonlySet<number>;
}

const PART_OF_ROOM = 0.35;

interface Plan {
  names: Phrases<Room>;
  rooms: { id: string; terms: readonly string[]; kinds: readonly string[] }[];
}

const plans = new WeakMap<readonly Room[], Plan>();

function planOf(rooms: readonly Room[], vocabulary: Vocabulary): Plan {
  const known = plans.get(rooms);
  if (known) return known;
  const plan: Plan = { names: new Phrases(), rooms: [] };
  for (const room of rooms) {
    const names = [room, room.floor].flatMap((place) => (place ? [place.name, ...place.aliases] : []));
    for (const name of new Set(names.flatMap((own) => [own, own.replaceAll(" ", "")])))
      plan.names.add(name, room);
    const kinds = vocabulary.roomNames
      .findIn(termsOf([room.name, ...room.aliases].join(" ")))
      .flatMap(({ values }) => values);
    plan.rooms.push({ id: room.id, terms: tellingTerms(room.name), kinds });
  }
  plans.set(rooms, plan);
  return plan;
}

/** "Bedroom" fits the Bedroom wholly, and the Master Bedroom in part. */
export function readPlace(terms: readonly string[], rooms: readonly Room[], vocabulary: Vocabulary): Place {
  const plan = planOf(rooms, vocabulary);
  const place = {
    fits: new Map<string, number>(),
    implied: new Set<string>(),
    phrases: [] as string[],
    positions: new Set<number>(),
  };
  for (const { start, length, values } of plan.names.findIn(terms)) {
    for (const room of values) place.fits.set(room.id, 1);
    for (let at = start; at < start + length; at += 1) place.positions.add(at);
    place.phrases.push(` ${terms.slice(start, start + length).join(" ")} `);
  }
  const isNamed = place.fits.size > 0;
  const hinted = vocabulary.roomHints.findIn(terms).flatMap(({ values }) => values);
  for (const { id, terms: own, kinds } of plan.rooms) {
    const isPartlyNamed = own.filter((term) => terms.includes(term)).length >= own.length / 2;
    if (isNamed && isPartlyNamed && !place.fits.has(id)) place.fits.set(id, PART_OF_ROOM);
    if (!isNamed && (isPartlyNamed || kinds.some((kind) => hinted.includes(kind)))) place.implied.add(id);
  }
  return place;
}
