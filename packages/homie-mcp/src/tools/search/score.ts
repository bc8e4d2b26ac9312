import { clamp } from "@homie/core";
import { type Entity, isAvailable } from "../../home/entity.js";
import { either, type Request } from "./request.js";
import { similarity } from "./vectors.js";
import type { Classification, SearchKind } from "./vocabulary.js";
import type { Entry, WordIndex } from "./word-index.js";

/** A request's vector, and the vectors of each kind's description and examples. */
export interface Sense {
  vector: Int8Array;
  vectorsOf(kind: SearchKind): readonly Int8Array[];
}

export interface Scored {
  entry: Entry;
  /** Absent for a tool. */
  entity?: Entity;
  score: number;
  /** The words leave no doubt: the request holds its whole name, or nothing that it does not explain. */
  isCertain: boolean;
}

// Each sign is from 0 to 1. Words and meaning weigh about the same in all.
const WEIGHTS = {
  name: 0.6,
  explained: 0.4,
  kindWords: 0.6,
  kindMeaning: 0.55,
  meaning: 0.5,
  verbatim: 0.5,
  id: 3,
};
const LIKE = 0.8;
const USUAL = 0.45;
const IN_CONTEXT = 0.7;
const SENSOR_DOMAINS = new Set(["sensor", "binary_sensor", "event"]);

/** MiniLM gives unrelated sentences up to about 0.15, and near paraphrases about 0.6. */
const closeness = (cosine: number): number => clamp((cosine - 0.15) / 0.45, 0, 1.2);

/** A kind also serves the requests of the broader one that it is like. */
function inherited(
  own: (kind: SearchKind) => number,
  join: (a: number, b: number) => number,
): (kind: SearchKind) => number {
  const value = (kind: SearchKind): number =>
    kind.like ? join(own(kind), LIKE * value(kind.like)) : own(kind);
  return value;
}

/** An aquarium heater fits "the fish are cold" better than it fits "I am cold". */
function blend({ kinds, usual }: Classification, value: (kind: SearchKind) => number): number {
  const values = kinds.map(value);
  const mean = values.reduce((sum, own) => sum + own, 0) / Math.max(1, values.length);
  return Math.max((Math.max(0, ...values) + mean) / 2, usual ? USUAL * value(usual) : 0);
}

interface KindSigns {
  words: number;
  meaning: number;
  /** For each clue, how far being of these kinds explains it. */
  explains: readonly number[];
}

/** Scores entries against one request. What entities of the same kinds share is worked out once. */
export class Scorer {
  readonly #signs = new Map<Classification, KindSigns>();
  readonly #meanings = new Map<SearchKind, number>();
  readonly #clueWeight: number;

  constructor(
    private readonly query: string,
    private readonly request: Request,
    private readonly index: WordIndex,
    private readonly sense?: Sense,
  ) {
    this.#clueWeight = request.clues.reduce((sum, { weight }) => sum + weight, 0);
  }

  score(entry: Entry, entity: Entity | undefined): Scored {
    const signs = entry.classification && this.#signsOf(entry.classification);
    const name = this.#nameCovered(entry);
    const explained = this.#explained(entry, signs);
    const isVerbatim =
      name === 1 &&
      entry.names.some(({ phrase }) => phrase.trim().includes(" ") && this.request.phrase.includes(phrase));
    const isId = this.query === entry.id;
    const meaning =
      this.sense && entry.vector ? closeness(similarity(this.sense.vector, entry.vector)) : undefined;
    const relevance =
      WEIGHTS.name * name ** 2 +
      WEIGHTS.explained * explained +
      WEIGHTS.kindWords * (signs?.words ?? explained ** 2) +
      WEIGHTS.kindMeaning * (signs?.meaning ?? meaning ?? 0) +
      WEIGHTS.meaning * (meaning ?? 0.6 * (signs?.meaning ?? 0)) +
      (isVerbatim ? WEIGHTS.verbatim : 0) +
      (isId ? WEIGHTS.id : 0);
    const score = entity ? this.#inSetting(relevance, entry, entity) : relevance;
    return { entry, entity, score, isCertain: isId || isVerbatim || explained >= 0.75 };
  }

  #inSetting(relevance: number, entry: Entry, entity: Entity): number {
    const { rooms, isQuestion, clues } = this.request;
    // "Bedroom Pressure" may have no room, but its name then counts in full.
    const fit = entity.room ? (rooms.get(entity.room.id) ?? 0) : 0.5 * this.#nameCovered(entry);
    const placed =
      rooms.size === 0 ? relevance : relevance * (0.75 + 0.6 * fit) + (clues.length === 0 ? 0.4 : 0.05) * fit;
    const isSensor = SENSOR_DOMAINS.has(entity.domain);
    return (
      placed *
      (isSensor && !isQuestion ? 0.75 : 1) *
      (entity.secondary ? 0.8 : 1) *
      (isAvailable(entity) ? 1 : 0.95)
    );
  }

  /** The share of its best name that the request holds. */
  #nameCovered({ names }: Entry): number {
    const { forms } = this.request;
    let best = 0;
    for (const { terms } of names) {
      if (!terms.some((term) => forms.has(term))) continue;
      let [held, whole] = [0, 0];
      for (const term of terms) {
        const weight = this.index.weightOf(term);
        held += weight * (forms.get(term) ?? 0);
        whole += weight;
      }
      best = Math.max(best, held / whole);
    }
    return best;
  }

  /** The share of the request that this entry accounts for. */
  #explained({ names, context }: Entry, signs: KindSigns | undefined): number {
    let sum = 0;
    for (const [at, { forms, weight }] of this.request.clues.entries()) {
      let best = signs?.explains[at] ?? 0;
      for (const [term, sureness] of forms) {
        if (names.some(({ terms }) => terms.includes(term))) best = Math.max(best, sureness);
        else if (context.includes(term)) best = Math.max(best, sureness * IN_CONTEXT);
      }
      sum += best * weight;
    }
    return sum === 0 ? 0 : sum / this.#clueWeight;
  }

  #signsOf(classification: Classification): KindSigns {
    let signs = this.#signs.get(classification);
    if (!signs) {
      const byWords = (kinds: Request["kinds"]): number =>
        blend(
          classification,
          inherited((kind) => kinds.get(kind) ?? 0, either),
        );
      signs = {
        words: byWords(this.request.kinds),
        meaning: blend(
          classification,
          inherited((kind) => this.#meaningOf(kind), Math.max),
        ),
        explains: this.request.clues.map(({ kinds }) => byWords(kinds)),
      };
      this.#signs.set(classification, signs);
    }
    return signs;
  }

  #meaningOf(kind: SearchKind): number {
    const { sense } = this;
    if (!sense) return 0;
    const meaning =
      this.#meanings.get(kind) ??
      closeness(Math.max(0, ...sense.vectorsOf(kind).map((own) => similarity(sense.vector, own))));
    this.#meanings.set(kind, meaning);
    return meaning;
  }
}
