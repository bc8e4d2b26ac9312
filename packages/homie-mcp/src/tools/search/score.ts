import { clamp } from "@homie/core";
import { type Clue, either, type Request } from "./request.js";
import { similarity } from "./vectors.js";
import { type Classification, isGeneric, lineage, type SearchKind, servesWholeHome } from "./vocabulary.js";
import type { Entry, WordIndex } from "./word-index.js";

/** A request's vector, and the vectors of each kind's description and examples. */
export interface Sense {
  vector: Int8Array;
  vectorsOf(kind: SearchKind): readonly Int8Array[];
}

/** What else there is to go on, when the words leave doubt. */
export interface Doubt {
  sense: Sense | undefined;
  /** It tells of a situation, and is not just a name. */
  isSentence: boolean;
  /** The search is kept to some rooms. */
  hasRoom: boolean;
}

export interface Scored {
  entry: Entry;
  score: number;
  /** The words leave no doubt: the request holds its whole name, or nothing that it does not explain. */
  isCertain: boolean;
  /** Nothing in the request points to it. It is only what people most often want in a room. */
  isGuess: boolean;
}

// Each sign is from 0 to 1. Words and meaning weigh about the same in all.
const WEIGHTS = {
  name: 0.6,
  explained: 0.5,
  kindWords: 0.6,
  kindMeaning: 0.55,
  meaning: 0.5,
  verbatim: 0.5,
  everyday: 0.2,
  id: 3,
};
/** A kind serves the requests of the one that it is like, and of its domain's usual one, this well. */
const [LIKE, USUAL] = [0.8, 0.45];
const WITHOUT_ITS_ROOM = 0.75;
/** "My papers blow off the desk" names the desk in passing. Such a name loses up to this share. */
const IN_PASSING = 0.7;
const FAINTEST_SIGN = 0.1;
const IN_CONTEXT = 0.7;
const ALONE = 0.7;
/** An entry with no vector is taken to mean this much of what its kind does. */
const UNINDEXED = 0.6;
/** One symptom explains a request just well enough to leave the model asleep. */
const CERTAIN = 0.7;
// Factors for where an entity is, and what it is.
const [IN_ROOM, IN_IMPLIED_ROOM, ELSEWHERE] = [1.35, 1.25, 0.75];
const [SENSOR_IN_COMMAND, SECONDARY] = [0.75, 0.8];
const TOOL_IN_QUESTION = 0.8;
const NAMED_FOR_ROOM = 0.7;
const PLACE_ALONE = 0.4;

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
  /** For each clue, how far being of these kinds explains it; and the share of the request that this makes. */
  explains: readonly number[];
  explained: number;
  /** With no kind to speak for it, an entry's own meaning counts in that place too. */
  standsAlone: boolean;
  isEveryday: boolean;
  elsewhere: number;
}

/** What a request says of one entry's own words. */
interface NameSigns {
  /** The share of its best name that the request holds. */
  covered: number;
  /** The share of the request that it accounts for. */
  explained: number;
  isVerbatim: boolean;
}

/** Scores entries against one request. What entities of the same kinds share is worked out once. */
export class Scorer {
  readonly #signs = new Map<Classification | undefined, KindSigns>();
  readonly #meanings = new Map<SearchKind, number>();
  readonly #weights = new Map<string, number>();
  readonly #clueWeight: number;
  /** The entries that share a word with the request. */
  readonly #touched: ReadonlySet<Entry>;

  constructor(
    private readonly query: string,
    private readonly request: Request,
    private readonly index: WordIndex,
    private readonly doubt?: Doubt,
  ) {
    this.#clueWeight = request.clues.reduce((sum, { weight }) => sum + weight, 0);
    this.#touched = index.holding(request.forms.keys());
  }

  score(entry: Entry): Scored {
    const kind = this.#signs.get(entry.classification) ?? this.#weighKinds(entry.classification);
    const isTouched = this.#touched.has(entry);
    const fit = this.#placeFit(entry, isTouched);
    const name = isTouched ? this.#weighNames(entry, kind, fit > 0) : undefined;
    const covered = name?.covered ?? 0;
    const explained = name?.explained ?? kind.explained;
    const isId = this.query === entry.id;
    const sense = this.doubt?.sense;
    const meaning =
      sense && entry.vector ? closeness(similarity(sense.vector, entry.vector)) : UNINDEXED * kind.meaning;
    const relevance =
      WEIGHTS.name * covered ** 2 * (this.doubt?.isSentence ? 1 - IN_PASSING * (1 - explained) : 1) +
      WEIGHTS.explained * explained +
      WEIGHTS.kindWords * (entry.classification ? kind.words : explained * covered) +
      WEIGHTS.kindMeaning * Math.max(kind.meaning, kind.standsAlone ? ALONE * meaning : 0) +
      WEIGHTS.meaning * meaning +
      (name?.isVerbatim ? (WEIGHTS.verbatim * (1 + 2 * explained)) / 3 : 0) +
      (isId ? WEIGHTS.id : 0);
    const hasSign = relevance >= FAINTEST_SIGN;
    const isLikely = kind.isEveryday && this.doubt?.isSentence && (hasSign || fit > 0 || this.doubt.hasRoom);
    return {
      entry,
      score: this.#inSetting(relevance + (isLikely ? WEIGHTS.everyday : 0), entry, kind, fit),
      isCertain: isId || name?.isVerbatim === true || explained > CERTAIN,
      isGuess: isLikely === true && !hasSign,
    };
  }

  #placeFit({ names, roomId }: Entry, isTouched: boolean): number {
    const { fits, phrases } = this.request.place;
    if (fits.size === 0) return 0;
    const fit = fits.get(roomId) ?? 0;
    if (!isTouched || fit >= NAMED_FOR_ROOM) return fit;
    // The Patio Door may be in the kitchen, or in no room at all.
    for (const { phrase } of names)
      for (const place of phrases) if (phrase.includes(place)) return NAMED_FOR_ROOM;
    return fit;
  }

  #inSetting(relevance: number, entry: Entry, { elsewhere }: KindSigns, fit: number): number {
    const { place, isQuestion, clues } = this.request;
    if (!entry.classification) return relevance * (isQuestion ? TOOL_IN_QUESTION : 1);
    const placed =
      place.fits.size > 0
        ? relevance * (elsewhere + (IN_ROOM - elsewhere) * fit) + (clues.length === 0 ? PLACE_ALONE * fit : 0)
        : relevance * (place.implied.has(entry.roomId) ? IN_IMPLIED_ROOM : 1);
    return (
      placed * (entry.isSensor && !isQuestion ? SENSOR_IN_COMMAND : 1) * (entry.isSecondary ? SECONDARY : 1)
    );
  }

  #weighNames(entry: Entry, kind: KindSigns, isRoomNamed: boolean): NameSigns {
    let [covered, isVerbatim] = [0, false];
    for (const { terms, hasRoom, phrase } of entry.names) {
      let [held, whole] = [0, 0];
      for (const term of terms) {
        const weight = this.#weights.get(term) ?? this.index.weightOf(term);
        this.#weights.set(term, weight);
        held += weight * (this.request.forms.get(term) ?? 0);
        whole += weight;
      }
      if (held === 0) continue;
      // The Kitchen Window is not wholly named by "the patio window".
      covered = Math.max(covered, (held / whole) * (hasRoom && !isRoomNamed ? WITHOUT_ITS_ROOM : 1));
      isVerbatim ||= held === whole && this.request.phrase.includes(phrase) && phrase.trim().includes(" ");
    }
    return { covered, isVerbatim, explained: this.#explained(kind.explains, entry) };
  }

  #explained(byKind: readonly number[], entry?: Entry): number {
    const { clues } = this.request;
    let sum = 0;
    for (let at = 0; at < clues.length; at += 1) {
      const { forms, weight } = clues[at] as Clue;
      let best = byKind[at] ?? 0;
      for (const { term, sureness } of entry ? forms : []) {
        for (const { terms } of entry?.names ?? []) if (terms.includes(term)) best = Math.max(best, sureness);
        if (best < IN_CONTEXT && entry?.context.includes(term)) best = Math.max(best, sureness * IN_CONTEXT);
      }
      sum += best * weight;
    }
    return sum === 0 ? 0 : sum / this.#clueWeight;
  }

  #weighKinds(classification: Classification | undefined): KindSigns {
    const blended = (own: (kind: SearchKind) => number, join: (a: number, b: number) => number): number =>
      classification ? blend(classification, inherited(own, join)) : 0;
    const byWords = (kinds: Request["kinds"]): number => blended((kind) => kinds.get(kind) ?? 0, either);
    const explains = this.request.clues.map(({ kinds }) => byWords(kinds));
    const signs = {
      words: byWords(this.request.kinds),
      meaning: blended((kind) => this.#meaningOf(kind), Math.max),
      explains,
      explained: this.#explained(explains),
      standsAlone: !classification || isGeneric(classification),
      isEveryday: lineage(classification?.kinds[0]).some(({ everyday }) => everyday),
      elsewhere: servesWholeHome(classification) ? 1 : ELSEWHERE,
    };
    this.#signs.set(classification, signs);
    return signs;
  }

  #meaningOf(kind: SearchKind): number {
    const sense = this.doubt?.sense;
    if (!sense) return 0;
    const meaning =
      this.#meanings.get(kind) ??
      closeness(Math.max(0, ...sense.vectorsOf(kind).map((own) => similarity(sense.vector, own))));
    this.#meanings.set(kind, meaning);
    return meaning;
  }
}
