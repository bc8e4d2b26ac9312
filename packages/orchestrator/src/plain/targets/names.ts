import type { Entity, Room } from "@homie/mcp";
import type { Term } from "../grammar/meaning.js";
import type { Glossary } from "../grammar/tokens.js";
import type { Language } from "../language/language.js";
import { type Kind, kindsOf } from "./kinds.js";

/** What a room or a device can be called. Sets hold stems. */
export interface Entry {
  /** Its name and aliases, folded. */
  names: string[];
  /** Every stem of its names, its device, its labels and its place. */
  stems: Set<string>;
  level?: number;
}

export interface RoomEntry extends Entry {
  room: Room;
}

export interface DeviceEntry extends Entry {
  id: string;
  domain: string;
  hidden: boolean;
  place?: RoomEntry;
  /** For each name, the stems that are not its place's. */
  cores: string[][];
  /** What its names say it is: "Porch Light Switch" is a light, and a switch. */
  heads: Set<string>;
  /** The sorts that those words stand for. */
  called: Set<Kind>;
  sure: ReadonlySet<Kind>;
  loose: ReadonlySet<Kind>;
}

/** The names that one caller may know, in one layout of the home. */
export class Names implements Glossary {
  readonly stems = new Set<string>();
  readonly places = new Set<string>();
  readonly names = new Set<string>();
  readonly pairs = new Set<string>();
  readonly #floorStems = new Set<string>();
  readonly #fittings: readonly string[];
  readonly #roomsById: ReadonlyMap<string | undefined, RoomEntry>;
  readonly rooms: RoomEntry[];
  readonly devices: DeviceEntry[];

  constructor(
    private readonly language: Language,
    {
      rooms,
      visible,
      hidden,
    }: { rooms: readonly Room[]; visible: readonly Entity[]; hidden: readonly Entity[] },
  ) {
    this.rooms = rooms.map((room) => this.#roomEntry(room));
    this.#roomsById = new Map(this.rooms.map((entry) => [entry.room.id, entry]));
    this.#fittings = language.phrases(language.file.fittings).map((word) => language.stem(word));
    this.devices = [
      ...visible.map((entity) => this.#deviceEntry(entity, false)),
      ...hidden.filter(({ secondary }) => !secondary).map((entity) => this.#deviceEntry(entity, true)),
    ];
  }

  isFloor({ stems }: Term): boolean {
    return stems.every((stem) => this.#floorStems.has(stem));
  }

  #fold(names: readonly string[]): string[] {
    return names.map((name) => name && this.language.texts(name).join(" ")).filter(Boolean);
  }

  /** Two words also count as one, so that "backyard" finds "Back Yard". */
  #stemsOf(names: readonly string[]): Set<string> {
    const words = names.flatMap((name) =>
      name.split(" ").flatMap((word, at, all) => [word, word + (all[at + 1] ?? "")]),
    );
    const stems = new Set(words.map((word) => this.language.stem(word)));
    for (const stem of stems) this.stems.add(stem);
    return stems;
  }

  #roomEntry(room: Room): RoomEntry {
    const names = this.#fold([room.name, ...room.aliases]);
    const floors = this.#fold(room.floor ? [room.floor.name, ...room.floor.aliases] : []);
    for (const name of [...names, ...floors]) this.places.add(name);
    // A floor called "First" is still "the first floor".
    const word = room.floor ? this.language.phrases(this.language.file.floor) : [];
    for (const stem of this.#stemsOf([...floors, ...word])) this.#floorStems.add(stem);
    return { room, names, stems: this.#stemsOf([...names, ...floors, ...word]), level: room.floor?.level };
  }

  #deviceEntry(entity: Entity, hidden: boolean): DeviceEntry {
    const { language } = this;
    const names = this.#fold([entity.name, ...entity.aliases]);
    const place = this.#roomsById.get(entity.room?.id);
    for (const name of names) {
      this.names.add(name);
      for (const [at, word] of name.split(" ").entries())
        if (at > 0) this.pairs.add(`${name.split(" ")[at - 1]} ${word}`);
    }
    const cores = names.map((name) =>
      name
        .split(" ")
        .map((word) => language.stem(word))
        .filter((stem) => !place?.stems.has(stem)),
    );
    const heads = cores.flatMap((core) => {
      const outward = language.file.head_noun === "first" ? core : core.toReversed();
      const at = outward.findIndex((stem) => !this.#fittings.includes(stem) && !/^\d/.test(stem));
      return at < 0 ? outward : outward.slice(0, at + 1);
    });
    const own = this.#stemsOf([...names, ...this.#fold([entity.device?.name ?? "", ...entity.labels])]);
    return {
      id: entity.id,
      domain: entity.domain,
      hidden,
      names,
      place,
      cores,
      level: place?.level,
      stems: new Set([...own, ...(place?.stems ?? [])]),
      heads: new Set(heads),
      called: new Set(heads.flatMap((stem) => language.lexicon.get(stem)?.kinds ?? [])),
      sure: kindsOf(entity, "sure"),
      loose: kindsOf(entity, "loose"),
    };
  }
}
