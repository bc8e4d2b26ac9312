import { type Entity, type Room, textAttribute } from "./entity.js";
import type { Home } from "./home.js";
import { isWithin, type Name, namesOf, readName } from "./names.js";

interface Entry {
  id: string;
  /** Its name and aliases. */
  own: readonly Name[];
  /** Its id without the domain, and its device's name. */
  other: readonly Name[];
  room: readonly Name[];
}

interface Index {
  version: number;
  entries: Entry[];
  byFolded: Map<string, string[]>;
  byRoom: Map<Room | undefined, string[]>;
  /** Kept for the next index: a change of layout renames few things. */
  names: Map<string, Name>;
}

function addTo<Key>(lists: Map<Key, string[]>, key: Key, id: string): void {
  const list = lists.get(key);
  if (!list) lists.set(key, [id]);
  else if (list.at(-1) !== id) list.push(id);
}

function buildIndex(home: Home, before: Index | undefined): Index {
  const index: Index = {
    version: home.layoutVersion,
    entries: [],
    byFolded: new Map(),
    byRoom: new Map(),
    names: new Map(),
  };
  const read = (text: string): Name => {
    const name = index.names.get(text) ?? before?.names.get(text) ?? readName(text);
    index.names.set(text, name);
    return name;
  };
  for (const { id, domain, name, aliases, room, device } of home.entities()) {
    const own = [name, ...aliases].filter((text) => text.trim() !== "").map(read);
    const other = [id.slice(domain.length + 1), ...(device?.name ? [device.name] : [])].map(read);
    index.entries.push({ id, own, other, room: room ? namesOf(room) : [] });
    for (const { folded } of own) addTo(index.byFolded, folded, id);
    addTo(index.byRoom, room, id);
  }
  return index;
}

const withRoom = (wanted: Name, name: Name, room: Name): boolean =>
  wanted.loose.length === name.loose.length + room.loose.length &&
  (wanted.loose === room.loose + name.loose || wanted.loose === name.loose + room.loose);

/** Entities by name and by room. It knows nothing of policy, and is rebuilt when first used after a change. */
export class NameIndex {
  #index: Index | undefined;

  constructor(private readonly home: Home) {}

  inRoom(room: Room | undefined): Entity[] {
    return this.#entities(this.#fresh().byRoom.get(room) ?? []);
  }

  /** By name or alias. */
  exactly({ folded }: Name): Entity[] {
    return this.#entities(this.#fresh().byFolded.get(folded) ?? []);
  }

  /** In the plural, spaced otherwise, or with its room before or after it. */
  nearly(wanted: Name): Entity[] {
    return this.#where(({ own, room }) =>
      own.some((name) => name.loose === wanted.loose || room.some((place) => withRoom(wanted, name, place))),
    );
  }

  /** By its id without the domain, or by its device's name. */
  otherwise(wanted: Name): Entity[] {
    return this.#where(({ other }) => other.some((name) => name.loose === wanted.loose));
  }

  /** By some words of its name, with or without its room's and its sort's. Part of a room's name is not enough. */
  partly(wanted: Name): Entity[] {
    const touched = (names: readonly Name[]): boolean =>
      names.some((name) => wanted.stems.some((word) => name.loose.includes(word)));
    const mentioned = this.#fresh().entries.filter(({ own }) => touched(own));
    return mentioned.flatMap(({ id, own, room }) => {
      const entity = this.home.entity(id);
      const roomStems = room.flatMap((name) => name.stems);
      if (!entity || isWithin(wanted, roomStems)) return [];
      const sort = [entity.domain, textAttribute(entity, "device_class") ?? ""].flatMap((word) =>
        word.split("_"),
      );
      return own.some((name) => isWithin(wanted, [...name.stems, ...roomStems, ...sort])) ? entity : [];
    });
  }

  #where(test: (entry: Entry) => boolean): Entity[] {
    return this.#entities(
      this.#fresh()
        .entries.filter(test)
        .map((entry) => entry.id),
    );
  }

  #entities(ids: readonly string[]): Entity[] {
    return ids.flatMap((id) => this.home.entity(id) ?? []);
  }

  #fresh(): Index {
    if (this.#index?.version !== this.home.layoutVersion) this.#index = buildIndex(this.home, this.#index);
    return this.#index;
  }
}
