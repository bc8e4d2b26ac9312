import { type Entity, type Room, textAttribute } from "./entity.js";
import type { Home } from "./home.js";
import { foldedKey, isWithin, type Name, namesOf, readName } from "./names.js";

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
  byFolded: Map<string, string[]>;
  byRoom: Map<Room | undefined, string[]>;
  /** Made only when a name is not exact. */
  entries?: Entry[];
}

function addTo<Key>(lists: Map<Key, string[]>, key: Key, id: string): void {
  const list = lists.get(key);
  if (!list) lists.set(key, [id]);
  else if (list.at(-1) !== id) list.push(id);
}

const ownNames = ({ name, aliases }: Entity): string[] =>
  [name, ...aliases].filter((text) => text.trim() !== "");

function buildIndex(home: Home): Index {
  const index: Index = { version: home.layoutVersion, byFolded: new Map(), byRoom: new Map() };
  for (const entity of home.entities()) {
    for (const name of ownNames(entity)) addTo(index.byFolded, foldedKey(name), entity.id);
    addTo(index.byRoom, entity.room, entity.id);
  }
  return index;
}

const withRoom = (wanted: Name, name: Name, room: Name): boolean =>
  wanted.loose.length === name.loose.length + room.loose.length &&
  (wanted.loose === room.loose + name.loose || wanted.loose === name.loose + room.loose);

/** Entities by name and by room. It knows nothing of policy, and is rebuilt when first used after a change. */
export class NameIndex {
  #index: Index | undefined;
  /** Kept from one index to the next: a change of layout renames few things. */
  #names = new Map<string, Name>();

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
    const mentioned = this.#entries().filter(({ own }) => touched(own));
    return mentioned.flatMap(({ id, own, room }) => {
      const entity = this.home.entity(id);
      const roomStems = room.flatMap((name) => name.stems);
      if (!entity || isWithin(wanted, roomStems)) return [];
      const sort = [entity.domain, textAttribute(entity, "device_class") ?? ""].flatMap((word) =>
        word.split("_"),
      );
      // Its room counts only when named in full, or "reading room" would be the Living Room's reading lamp.
      const place = room.filter((name) => isWithin(name, wanted.stems)).flatMap((name) => name.stems);
      return own.some((name) => isWithin(wanted, [...name.stems, ...place, ...sort])) ? entity : [];
    });
  }

  #where(test: (entry: Entry) => boolean): Entity[] {
    return this.#entities(
      this.#entries()
        .filter(test)
        .map((entry) => entry.id),
    );
  }

  #entities(ids: readonly string[]): Entity[] {
    return ids.flatMap((id) => this.home.entity(id) ?? []);
  }

  #entries(): Entry[] {
    const index = this.#fresh();
    if (index.entries) return index.entries;
    const [before, names] = [this.#names, new Map<string, Name>()];
    const read = (text: string): Name => {
      const name = names.get(text) ?? before.get(text) ?? readName(text);
      names.set(text, name);
      return name;
    };
    this.#names = names;
    index.entries = this.home.entities().map((entity) => ({
      id: entity.id,
      own: ownNames(entity).map(read),
      other: [entity.id.slice(entity.domain.length + 1), entity.device?.name ?? []].flat().map(read),
      room: entity.room ? namesOf(entity.room) : [],
    }));
    return index.entries;
  }

  #fresh(): Index {
    if (this.#index?.version !== this.home.layoutVersion) this.#index = buildIndex(this.home);
    return this.#index;
  }
}
