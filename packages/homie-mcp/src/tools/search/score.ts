import { clamp } from "@homie/core";
import { type Entity, isAvailable } from "../../home/entity.js";
import { either, type Request } from "./request.js";
import { similarity } from "./vectors.js";
import { type Classification, type SearchKind, servesWholeHome } from "./vocabulary.js";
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
  explained: 0.5,
  kindWords: 0.6,
  kindMeaning: 0.55,
  meaning: 0.5,
  verbatim: 0.5,
  id: 3,
};
const LIKE = 0.8;
const USUAL = 0.45;
const WITHOUT_ITS_ROOM = 0.75;
const IN_CONTEXT = 0.7;
// Factors for where an entity is, and what it is.
const [IN_ROOM, IN_IMPLIED_ROOM, ELSEWHERE] = [1.35, 1.25, 0.75];
const [SENSOR_IN_COMMAND, SECONDARY, UNAVAILABLE] = [0.75, 0.8, 0.95];
const TOOL_IN_QUESTION = 0.8;
const NAMED_FOR_ROOM = 0.7;
const PLACE_ALONE = 0.4;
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
    const fit = entity && this.#placeFit(entry, entity);
    const name = this.#nameCovered(entry, Boolean(fit));
    const explained = this.#explained(entry, signs);
    const isVerbatim =
      name >= WITHOUT_ITS_ROOM &&
      entry.names.some(({ phrase }) => phrase.trim().includes(" ") && this.request.phrase.includes(phrase));
    const isId = this.query === entry.id;
    const meaning =
      this.sense && entry.vector ? closeness(similarity(this.sense.vector, entry.vector)) : undefined;
    const relevance =
      WEIGHTS.name * name ** 2 +
      WEIGHTS.explained * explained +
      WEIGHTS.kindWords * (signs?.words ?? explained * name) +
      WEIGHTS.kindMeaning * (signs?.meaning ?? (meaning ?? 0) * explained) +
      WEIGHTS.meaning * (meaning ?? 0.6 * (signs?.meaning ?? 0)) +
      (isVerbatim ? (WEIGHTS.verbatim * (1 + 2 * explained)) / 3 : 0) +
      (isId ? WEIGHTS.id : 0);
    const score = entity
      ? this.#inSetting(relevance, entry, entity, fit)
      : relevance * (this.request.isQuestion ? TOOL_IN_QUESTION : 1);
    return { entry, entity, score, isCertain: isId || isVerbatim || explained > 0.7 };
  }

  /** Undefined if the request names no place. */
  #placeFit({ names }: Entry, { room }: Entity): number | undefined {
    const { fits, phrases } = this.request.place;
    if (fits.size === 0) return undefined;
    // The Patio Door may be in the kitchen, or in no room at all.
    const isInName = names.some(({ phrase }) => phrases.some((own) => phrase.includes(own)));
    return Math.max(fits.get(room?.id ?? "") ?? 0, isInName ? NAMED_FOR_ROOM : 0);
  }

  #inSetting(relevance: number, entry: Entry, entity: Entity, fit: number | undefined): number {
    const { place, isQuestion, clues } = this.request;
    let score = relevance * (place.implied.has(entity.room?.id ?? "") ? IN_IMPLIED_ROOM : 1);
    if (fit !== undefined) {
      const elsewhere = servesWholeHome(entry.classification) ? 1 : ELSEWHERE;
      score =
        score * (elsewhere + (IN_ROOM - elsewhere) * fit) + (clues.length === 0 ? PLACE_ALONE * fit : 0);
    }
    if (SENSOR_DOMAINS.has(entity.domain) && !isQuestion) score *= SENSOR_IN_COMMAND;
    return score * (entity.secondary ? SECONDARY : 1) * (isAvailable(entity) ? 1 : UNAVAILABLE);
  }

  /** The share of its best name that the request holds. */
  #nameCovered({ names }: Entry, isRoomNamed: boolean): number {
    const { forms } = this.request;
    let best = 0;
    for (const { terms, hasRoom } of names) {
      if (!terms.some((term) => forms.has(term))) continue;
      let [held, whole] = [0, 0];
      for (const term of terms) {
        const weight = this.index.weightOf(term);
        held += weight * (forms.get(term) ?? 0);
        whole += weight;
      }
      // The Kitchen Window is not wholly named by "the patio window".
      best = Math.max(best, (held / whole) * (hasRoom && !isRoomNamed ? WITHOUT_ITS_ROOM : 1));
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
