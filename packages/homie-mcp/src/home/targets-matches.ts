import { type Entity, type Room, textAttribute } from "./entity.js";
import type { Home } from "./home.js";
import { isPlural, type Name, placesNamed, readName } from "./names.js";
import type { NameIndex } from "./names-index.js";
import { floorsOf, onePlace } from "./targets-places.js";

/** One reading of what was typed, before policy. */
export interface Match {
  entities: Entity[];
  /** Through a place or a sort, and not by name. */
  swept: boolean;
  /** Whether the text means all of those that remain. */
  all(entities: readonly Entity[]): boolean;
  place?: { name: string; rooms: readonly Room[] };
}

interface Search {
  home: Home;
  index: NameIndex;
  /** Those that the caller may know of. */
  rooms: readonly Room[];
  /** Given apart from the text. */
  room?: Room;
  noun: string;
}

const EVERY = new Set(["all", "every", "everything", "everywhere"]);
const never = (): boolean => false;

function placeNamed(text: string, rooms: readonly Room[]): Match["place"] {
  const named = placesNamed(text, rooms);
  const room = named.length > 1 ? onePlace("room", text, rooms) : named[0];
  if (room) return { name: room.name, rooms: [room] };
  const [floor, another] = placesNamed(text, floorsOf(rooms));
  return floor && !another
    ? { name: floor.name, rooms: rooms.filter((own) => own.floor === floor) }
    : undefined;
}

/** "kitchen lights", "the fans upstairs", "all blinds": a word for a sort of device, with a place or none. */
function sortInPlace(
  wanted: Name,
  plural: boolean,
  { home, index, rooms, room, noun }: Search,
): Match | undefined {
  const words = wanted.stems.filter((word) => !EVERY.has(word));
  const every = words.length < wanted.stems.length;
  const isA = (word: string | undefined) => (entity: Entity) =>
    [undefined, entity.domain, textAttribute(entity, "device_class"), noun].includes(word);
  const readings: [sort: string | undefined, place: string[]][] = [
    [words.at(-1), words.slice(0, -1)],
    [words[0], words.slice(1)],
    ...(every ? [[undefined, words] as [undefined, string[]]] : []),
  ];
  for (const [sort, placeWords] of readings) {
    const place = placeWords.length > 0 ? placeNamed(placeWords.join(" "), room ? [room] : rooms) : undefined;
    if (placeWords.length > 0 && !place) continue;
    const within = room ? [room] : place?.rooms;
    const entities = (within?.flatMap((own) => index.inRoom(own)) ?? home.entities()).filter(isA(sort));
    if (entities.length === 0 && !(place && sort === noun)) continue;
    // "The kitchen light" is all that lights the kitchen; "the hall lock" is one lock.
    const all = every || (within !== undefined && (plural || sort === "light"));
    return { entities, swept: true, all: () => all, place };
  }
  return undefined;
}

/** The readings of a text, surest first. They are lazy: an id, a room or an exact name scans nothing. */
export function* matchesFor(text: string, search: Search): Generator<Match> {
  const { home, index, rooms, room } = search;
  const [wanted, plural] = [readName(text), isPlural(text)];
  const together = (entities: readonly Entity[]): boolean =>
    plural && entities.every((entity) => entity.room && entity.room === entities[0]?.room);
  const named = (entities: Entity[], all: Match["all"] = never): Match => ({
    entities: room ? entities.filter((entity) => entity.room === room) : entities,
    swept: false,
    all,
  });

  // An id is exact or nothing: `light.lamp` must never be read as the words "light lamp".
  const id = /^(?:.*\()?([a-z0-9_]+\.[a-z0-9_]+)(?:,.*)?\)?$/.exec(text.trim().toLowerCase())?.[1];
  const byId = home.entity(id ?? text.trim().toLowerCase().replace("__", "."));
  if (byId)
    return yield {
      entities: !room || !byId.room || byId.room === room ? [byId] : [],
      swept: false,
      all: never,
    };

  const place = placeNamed(text, room ? [room] : rooms);
  const wholePlace = place && {
    entities: place.rooms.flatMap((own) => index.inRoom(own)),
    swept: true,
    all: () => true,
    place,
  };
  if (wholePlace && !room) yield wholePlace;
  yield named(index.exactly(wanted));
  if (wholePlace && room) yield wholePlace;
  if (wholePlace || (id && home.entities().some((entity) => id.startsWith(`${entity.domain}.`)))) return;

  const sort = sortInPlace(wanted, plural, search);
  const meansMany = sort && plural && (sort.place || room);
  if (meansMany) yield sort;
  yield named(index.nearly(wanted));
  if (sort && !meansMany) yield sort;
  yield named(index.otherwise(wanted));
  if (!sort) yield named(index.partly(wanted), together);
  // A device with no room may well be in the one that was named.
  if (room)
    yield { entities: index.exactly(wanted).filter((entity) => !entity.room), swept: false, all: never };
}
