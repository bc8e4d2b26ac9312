import { foldName } from "@homie/core";
import type { Room } from "../../home/entity.js";
import { type Place, readPlace } from "./place.js";
import { isFiller, stemOf, wordsOf } from "./terms.js";
import type { SearchKind } from "./vocabulary.js";
import type { WordIndex } from "./word-index.js";

/** One telling word of a request. */
export interface Clue {
  weight: number;
  /** The terms that it may stand for, and how surely. */
  forms: readonly { term: string; sureness: number }[];
  /** How surely it points to each kind. */
  kinds: ReadonlyMap<SearchKind, number>;
}

/** What the words of a request say. */
export interface Request {
  /** All its terms in order, with a space at either end. */
  phrase: string;
  /** Every form of every word. */
  forms: ReadonlyMap<string, number>;
  /** Without the words that name a place. */
  clues: readonly Clue[];
  kinds: ReadonlyMap<SearchKind, number>;
  place: Place;
  isQuestion: boolean;
  isSentence: boolean;
}

const QUESTION =
  /^(is|are|was|were|whats?|hows?|which|whos?|when|wheres?|why|did|does|do|has|have|should|any\w*|check|will(?! you))\b|\b(status|state|tell me|know if|know whether|wonder)\b/;
const SHORTEST_SENTENCE = 4;
const SLIP = 0.75;
const IN_A_PHRASE = 0.3;

/** The chance that either of two independent signs is right. */
export const either = (first: number, second: number): number => 1 - (1 - first) * (1 - second);

/** "Bed side" may be "bedside", "desklamp" may be "desk lamp", and "bedrom" may be "bedroom". */
function formsAt(words: readonly string[], at: number, index: WordIndex): Map<string, number> {
  const word = words[at] ?? "";
  const term = stemOf(word);
  const forms = new Map([[term, 1]]);
  for (const joined of [`${words[at - 1] ?? ""}${word}`, `${word}${words[at + 1] ?? ""}`].map(stemOf))
    if (index.has(joined)) forms.set(joined, 1);
  if (index.has(term) || isFiller(term)) return forms;
  for (let cut = 3; cut <= word.length - 3; cut += 1) {
    const halves = [word.slice(0, cut), word.slice(cut)].map(stemOf);
    if (halves.every((half) => index.has(half))) for (const half of halves) forms.set(half, SLIP);
  }
  if (!index.vocabulary.phrases.has(term)) for (const near of index.near(term)) forms.set(near, SLIP);
  return forms;
}

export function readRequest(query: string, index: WordIndex, rooms: readonly Room[]): Request {
  const words = wordsOf(query);
  const forms = words.map((_, at) => formsAt(words, at, index));
  const { phrases } = index.vocabulary;
  // A misspelt "lihgt" still names its kind.
  const terms = forms.map((own, at) => {
    const term = stemOf(words[at] ?? "");
    const isKnown = index.has(term) || isFiller(term) || phrases.has(term);
    return isKnown || own.size !== 2 ? term : ([...own.keys()][1] ?? term);
  });
  const place = readPlace(terms, rooms, index.vocabulary);

  const pointers = terms.map(() => new Map<SearchKind, number>());
  const kinds = new Map<SearchKind, number>();
  for (const { start, length, values } of phrases.findIn(terms)) {
    // The "laundry" of "the laundry room lights" is a place, and no washing machine.
    const isPlace = place.positions.has(start) && place.positions.has(start + length - 1);
    const isGuess = terms[start] !== stemOf(words[start] ?? "");
    for (const { kind, strength } of values) {
      const sure =
        either(strength, length > 1 ? IN_A_PHRASE * strength : 0) *
        (isPlace ? 0.3 : 1) *
        (isGuess ? SLIP : 1);
      kinds.set(kind, either(kinds.get(kind) ?? 0, sure));
      for (const pointer of pointers.slice(start, start + length)) pointer.set(kind, sure);
    }
  }
  const clues = terms.flatMap((term, at): Clue[] =>
    place.positions.has(at) || (isFiller(term) && !pointers[at]?.size)
      ? []
      : [
          {
            weight: isFiller(term) ? 1 : index.weightOf(term),
            forms: [...(forms[at] ?? [])].map(([form, sureness]) => ({ term: form, sureness })),
            kinds: pointers[at] ?? new Map(),
          },
        ],
  );
  return {
    phrase: ` ${words.map(stemOf).join(" ")} `,
    forms: new Map(forms.flatMap((own) => [...own]).sort((a, b) => a[1] - b[1])),
    clues,
    kinds,
    place,
    isSentence: terms.length >= SHORTEST_SENTENCE && terms.some(isFiller),
    isQuestion: QUESTION.test(foldName(query)),
  };
}
