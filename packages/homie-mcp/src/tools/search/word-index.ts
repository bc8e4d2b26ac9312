import { shorten, type Tool } from "@homie/core";
import { distance } from "fastest-levenshtein";
import { type Entity, textAttribute } from "../../home/entity.js";
import type { Pace } from "../pace.js";
import { tellingTerms, termsOf } from "./terms.js";
import type { Classification, Vocabulary } from "./vocabulary.js";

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
  classification?: Classification;
  /** What the model reads. */
  text: string;
  vector?: Int8Array;
}

const LONGEST_NAME = 120;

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

const surroundings = (entity: Entity): string =>
  [entity.id, entity.device?.name, textAttribute(entity, "device_class"), ...entity.labels].join(" ");

function entityEntry(entity: Entity, source: string, vocabulary: Vocabulary): Entry {
  const classification = vocabulary.classify(entity);
  const roomTerms = termsOf(entity.room?.name ?? "");
  const about = classification.kinds[0]?.about ?? entity.domain.replaceAll("_", " ");
  return {
    id: entity.id,
    source,
    names: [entity.name, ...entity.aliases].map((name) => toName(name, roomTerms)),
    context: tellingTerms(surroundings(entity)).filter((term) => !roomTerms.includes(term)),
    classification,
    text: `${shorten([entity.name, ...entity.aliases].join(", "), LONGEST_NAME)}. ${about}`,
  };
}

const toolEntry = ({ name, description }: Tool): Entry => ({
  id: name,
  source: description,
  names: [toName(name, [])],
  context: tellingTerms(description),
  text: `${name.replaceAll("_", " ")}. ${shorten(description, 300)}`,
});

/**
 * The terms of every entity and tool. Ranking asks how much of a name a request covers, which BM25
 * does not tell, and a pass over 5,000 entries takes a few milliseconds: so there are no postings.
 */
export class WordIndex {
  entries: ReadonlyMap<string, Entry> = new Map();
  #counts = new Map<string, number>();

  constructor(readonly vocabulary: Vocabulary) {}

  /** Queries meanwhile see the old index whole. */
  async update(entities: readonly Entity[], tools: readonly Tool[], pace: Pace): Promise<void> {
    const entries = new Map<string, Entry>();
    const counts = new Map<string, number>();
    const put = (id: string, source: string, make: () => Entry): void => {
      const known = this.entries.get(id);
      const entry = known?.source === source ? known : make();
      entries.set(id, entry);
      for (const term of new Set([...entry.names.flatMap(({ terms }) => terms), ...entry.context]))
        counts.set(term, (counts.get(term) ?? 0) + 1);
    };
    for (const entity of entities) {
      const source = [entity.name, ...entity.aliases, entity.room?.name, surroundings(entity)].join("\n");
      put(entity.id, source, () => entityEntry(entity, source, this.vocabulary));
      await pace();
    }
    for (const tool of tools) put(tool.name, tool.description, () => toolEntry(tool));
    [this.entries, this.#counts] = [entries, counts];
  }

  has(term: string): boolean {
    return this.#counts.has(term);
  }

  /** Rare terms say more. A number says little: it is as likely a level as part of a name. */
  weightOf(term: string): number {
    if (/^\d+$/.test(term)) return 1;
    return 1 + Math.log((this.entries.size + 20) / (1 + (this.#counts.get(term) ?? 1))) / 2;
  }

  /** Known terms that this one may be a slip, or another inflection, of. */
  near(term: string): string[] {
    if (term.length < 4) return [];
    const most = term.length < 8 ? 1 : 2;
    // In English, one letter off in a short word is usually another word: "cold" is not "hold".
    const isShort = term.length < 5 && /^[a-z]+$/.test(term);
    const sorted = (text: string): string => Array.from(text).sort().join("");
    return [...this.#counts.keys()].filter((known) => {
      if (known[0] !== term[0] || known.length < 4 || Math.abs(known.length - term.length) > most)
        return false;
      const apart = distance(term, known);
      const isSwap = apart === 2 && sorted(known) === sorted(term);
      return isSwap || (apart <= most && !(isShort && known.length === term.length));
    });
  }
}
