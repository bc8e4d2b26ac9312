import { shorten, type Tool } from "@homie/core";
import { distance } from "fastest-levenshtein";
import { describeScript } from "../../devices/script-description.js";
import { type Entity, textAttribute } from "../../home/entity.js";
import type { Services } from "../../home-assistant/registries.js";
import type { Pace } from "../pace.js";
import { tellingTerms, termsOf } from "./terms.js";
import { type Classification, isGeneric, type Vocabulary } from "./vocabulary.js";

export interface IndexedName {
  /** Without its room's name, which is judged apart. */
  terms: readonly string[];
  hasRoom: boolean;
  /** All its terms in order, with a space at either end. */
  phrase: string;
}

/** One thing that can be found: an entity, or a tool that is not an entity's. */
export interface Entry {
  /** An entity id, or a tool's name. */
  id: string;
  /** What it was made from. It is made again when this changes. */
  source: string;
  names: readonly IndexedName[];
  /** Terms of its id, its device and its labels, or of a tool's description. */
  context: readonly string[];
  /** Absent for a tool. */
  classification: Classification | undefined;
  // Copied from the entity, so that a pass over all entries touches nothing else.
  roomId: string;
  isSensor: boolean;
  isSecondary: boolean;
  /** What the model reads. */
  text: string;
  vector: Int8Array | undefined;
}

const LONGEST_NAME = 120;
const SENSOR_DOMAINS = ["sensor", "binary_sensor", "event"];

function toName(text: string, roomTerms: readonly string[]): IndexedName {
  const name = shorten(text, LONGEST_NAME);
  const all = tellingTerms(name);
  const own = all.filter((term) => !roomTerms.includes(term));
  return {
    terms: own.length > 0 ? own : all,
    hasRoom: own.length > 0 && own.length < all.length,
    phrase: ` ${termsOf(name).join(" ")} `,
  };
}

const surroundings = (entity: Entity, purpose: string): string =>
  [entity.id, entity.device?.name, textAttribute(entity, "device_class"), ...entity.labels, purpose].join(
    " ",
  );

/** What a script's author says that it does. */
const purposeOf = (entity: Entity, services: Services): string =>
  entity.domain === "script" ? shorten(describeScript(entity, services)?.description ?? "", 300) : "";

function entityEntry(entity: Entity, source: string, purpose: string, vocabulary: Vocabulary): Entry {
  const classification = vocabulary.classify(entity);
  const roomTerms = termsOf(entity.room?.name ?? "");
  const names = [entity.name, ...entity.aliases];
  const about = isGeneric(classification) ? purpose : classification.kinds[0]?.about;
  return {
    id: entity.id,
    source,
    names: names.map((name) => toName(name, roomTerms)),
    context: tellingTerms(surroundings(entity, purpose)).filter((term) => !roomTerms.includes(term)),
    classification,
    roomId: entity.room?.id ?? "",
    isSensor: SENSOR_DOMAINS.includes(entity.domain),
    isSecondary: entity.secondary,
    text: [shorten(names.join(", "), LONGEST_NAME), about].filter(Boolean).join(". "),
    vector: undefined,
  };
}

const toolEntry = ({ name, description }: Tool, source: string): Entry => ({
  id: name,
  source,
  names: [toName(name, [])],
  context: tellingTerms(description),
  classification: undefined,
  roomId: "",
  isSensor: false,
  isSecondary: false,
  text: `${name.replaceAll("_", " ")}. ${shorten(description, 300)}`,
  vector: undefined,
});

/** The terms of every entity and tool. Ranking asks how much of a name a request covers, which BM25 does not tell. */
export class WordIndex {
  entries: readonly Entry[] = [];
  #postings = new Map<string, Entry[]>();

  constructor(readonly vocabulary: Vocabulary) {}

  /** Queries meanwhile see the old index whole. */
  async update(
    entities: readonly Entity[],
    tools: readonly Tool[],
    services: Services,
    pace: Pace,
  ): Promise<void> {
    const before = new Map(this.entries.map((entry) => [entry.source, entry]));
    const entries: Entry[] = [];
    const postings = new Map<string, Entry[]>();
    const put = (entry: Entry): void => {
      entries.push(entry);
      for (const term of new Set([...entry.names.flatMap(({ terms }) => terms), ...entry.context])) {
        const holders = postings.get(term) ?? [];
        holders.push(entry);
        postings.set(term, holders);
      }
    };
    for (const entity of entities) {
      const { name, aliases, room, secondary } = entity;
      const purpose = purposeOf(entity, services);
      const source = [name, ...aliases, room?.id, room?.name, secondary, surroundings(entity, purpose)].join(
        "\n",
      );
      put(before.get(source) ?? entityEntry(entity, source, purpose, this.vocabulary));
      await pace();
    }
    for (const tool of tools) {
      const source = `${tool.name}\n${tool.description}`;
      put(before.get(source) ?? toolEntry(tool, source));
    }
    [this.entries, this.#postings] = [entries, postings];
  }

  /** The entries that have any of the terms. */
  holding(terms: Iterable<string>): Set<Entry> {
    return new Set([...terms].flatMap((term) => this.#postings.get(term) ?? []));
  }

  has(term: string): boolean {
    return this.#postings.has(term);
  }

  /** Rare terms say more. A number says little: it is as likely a level as part of a name. */
  weightOf(term: string): number {
    if (/^\d+$/.test(term)) return 1;
    return 1 + Math.log((this.entries.length + 20) / (1 + (this.#postings.get(term)?.length ?? 1))) / 2;
  }

  /** Known terms that this one may be a slip, or another inflection, of. */
  near(term: string): string[] {
    if (term.length < 4) return [];
    const most = term.length < 8 ? 1 : 2;
    // In English, one letter off in a short word is usually another word: "cold" is not "hold".
    const isShort = term.length < 5 && /^[a-z]+$/.test(term);
    const sorted = (text: string): string => Array.from(text).sort().join("");
    return [...this.#postings.keys()].filter((known) => {
      if (known[0] !== term[0] || known.length < 4 || Math.abs(known.length - term.length) > most)
        return false;
      const apart = distance(term, known);
      const isSwap = apart === 2 && sorted(known) === sorted(term);
      return isSwap || (apart <= most && !(isShort && known.length === term.length));
    });
  }
}
