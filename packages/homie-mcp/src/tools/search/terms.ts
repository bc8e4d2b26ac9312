import { foldName } from "@homie/core";
import { stemmer } from "stemmer";

const UNSPACED =
  /([\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}\p{Script=Khmer}\p{Script=Lao}ー]+)/u;
// The stemmer would make these one with an unrelated word: "evening" with "even", "blinding" with "blind".
const UNSTEMMED = new Set(
  "evening blinding ceiling living dining awning ironic shedding rocking outing plugged hissing".split(" "),
);

/** A script with no spaces is compared by its characters, and by each pair of them. */
function split(word: string): string[] {
  if (!UNSPACED.test(word)) return word.split(/(?<=[a-z]{3})(?=\d)/);
  return word.split(UNSPACED).flatMap((part, index) => {
    if (index % 2 === 0) return part;
    const characters = Array.from(part);
    return characters.flatMap((character, at) =>
      at === 0 ? character : [`${characters[at - 1]}${character}`, character],
    );
  });
}

export const wordsOf = (text: string): string[] => foldName(text).split(" ").flatMap(split).filter(Boolean);

export const stemOf = (word: string): string =>
  /^[a-z]{3,}$/.test(word) && !UNSTEMMED.has(word) ? stemmer(word) : word;

export const termsOf = (text: string): string[] => wordsOf(text).map(stemOf);

// Words of any request, which say nothing of the device that it is about.
const FILLERS = new Set(
  termsOf(`a an the this that these those there here it its i im ive id me my we were weve us our you your he she his her they
  them their is are am was be been being do does did dont doesnt didnt have has had havent will wont would should could can
  cant cannot might must may shall isnt arent not no yes and or but so if then than as at by for from in into of on off onto to
  up down over under with without about too very really quite bit little some any all just now right currently still yet again
  please thanks hey hi ok okay what whats which how hows when why where who turn switch set put make get got go going let lets
  want like need give tell check percent much many more less something anything thing room`),
);

export const isFiller = (term: string): boolean => FILLERS.has(term);

/** The terms that tell one name from another. A name of fillers alone keeps them. */
export function tellingTerms(text: string): string[] {
  const all = [...new Set(termsOf(text))];
  const telling = all.filter((term) => !isFiller(term));
  return telling.length > 0 ? telling : all;
}

export interface Occurrence<Value> {
  start: number;
  length: number;
  values: readonly Value[];
}

/** Phrases, and what each stands for. */
export class Phrases<Value> {
  readonly #values = new Map<string, Value[]>();
  #longest = 1;

  add(phrase: string, value: Value): void {
    const terms = termsOf(phrase);
    const key = terms.join(" ");
    this.#values.set(key, [...(this.#values.get(key) ?? []), value]);
    this.#longest = Math.max(this.#longest, terms.length);
  }

  has(term: string): boolean {
    return this.#values.has(term);
  }

  /** Those in the terms, but for any that lies inside a longer one. */
  findIn(terms: readonly string[]): Occurrence<Value>[] {
    const found: Occurrence<Value>[] = [];
    let reached = 0;
    for (let start = 0; start < terms.length; start += 1) {
      for (
        let end = Math.min(terms.length, start + this.#longest);
        end > Math.max(start, reached);
        end -= 1
      ) {
        const values = this.#values.get(terms.slice(start, end).join(" "));
        if (!values) continue;
        found.push({ start, length: end - start, values });
        reached = end;
      }
    }
    return found;
  }
}
