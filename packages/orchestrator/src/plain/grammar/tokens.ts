import { type Language, type Meanings, noMeanings } from "../language/language.js";
import { type Group, type Key, SENSES, type Sense } from "../language/senses.js";
import { numberIn, textsOf, type Word } from "../language/words.js";

/** The home's own names, as folded phrases. */
export interface Glossary {
  stems: ReadonlySet<string>;
  places: ReadonlySet<string>;
  names: ReadonlySet<string>;
  /** Any two words that stand together in a name. */
  pairs: ReadonlySet<string>;
}

/**
 * A home may call a lamp "Play Corner" or a scene "Lights Off", so a request is read in turn with
 * parts of names, then whole names, then only places taken as mere words.
 */
export const READINGS = ["pairs", "names", "places"] as const;

export interface Reader {
  language: Language;
  glossary: Glossary;
  reading: (typeof READINGS)[number];
  /** Takes a word that is neither the language's nor the home's for part of a name. */
  lenient?: boolean;
}

export interface Token extends Meanings {
  words: string[];
  number?: number;
  /** It can be part of a name in this home. */
  isName: boolean;
}

const LONGEST_NAME = 8;

export const has = (token: Token | undefined, ...senses: Sense[]): boolean =>
  senses.some((sense) => token?.senses.has(sense));

export const keysOf = <G extends Group>(token: Token | undefined, group: G): Key<G>[] =>
  (SENSES[group] as readonly Key<G>[]).filter((key) => token?.senses.has(`${group}.${key}` as Sense));

type Shelter = "place" | "name" | undefined;

function shelters(words: readonly string[], { language, glossary, reading }: Reader): Shelter[] {
  const found: Shelter[] = words.map(() => undefined);
  // One word that the language knows stays the language's, whatever has been named after it.
  const isGrammar = (phrase: string): boolean => {
    const meanings = language.lexicon.get(phrase);
    return (
      !phrase.includes(" ") &&
      (numberIn(phrase) !== undefined || (meanings?.senses.size ?? 0) > 0 || !!meanings?.color)
    );
  };
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(words.length, start + LONGEST_NAME); end > start; end--) {
      const phrase = words.slice(start, end).join(" ");
      if (isGrammar(phrase)) continue;
      if (glossary.places.has(phrase)) found.fill("place", start, end);
      else if (
        (reading !== "places" && glossary.names.has(phrase)) ||
        (reading === "pairs" && glossary.pairs.has(phrase))
      )
        for (let index = start; index < end; index++) found[index] ??= "name";
    }
  }
  return found;
}

const namesThings = ({ kinds, synonyms }: Meanings): boolean => kinds.length > 0 || synonyms.length > 0;

function tokenAt(
  words: readonly string[],
  sheltered: readonly Shelter[],
  start: number,
  reader: Reader,
): Token {
  const { language, glossary, lenient = false } = reader;
  const isKnown = (word: string): boolean => glossary.stems.has(language.stem(word));
  for (let end = Math.min(words.length, start + language.longestPhrase); end > start; end--) {
    const phrase = words.slice(start, end);
    const meanings = language.lexicon.get(phrase.join(" "));
    const cover = sheltered.slice(start, end);
    if (!meanings || (cover.some(Boolean) && !namesThings(meanings))) continue;
    const token = { ...meanings, words: phrase, isName: namesThings(meanings) || phrase.every(isKnown) };
    if (!cover.some(Boolean)) return { ...token, number: numberIn(phrase.join(" ")) };
    const isPlace = cover.every((shelter) => shelter === "place");
    return { ...token, senses: new Set(), color: undefined, kinds: isPlace ? [] : token.kinds };
  }
  const [word = "", next = ""] = words.slice(start);
  if (sheltered[start]) return { ...noMeanings(), words: [word], isName: true };
  // "Night light" for a "Nightlight".
  if (!isKnown(word) && next && isKnown(word + next))
    return { ...noMeanings(), words: [word, next], isName: true };
  const [number, color] = [numberIn(word), word.startsWith("#") ? word : undefined];
  const isName = isKnown(word) || (lenient && /^\p{L}/u.test(word));
  return { ...noMeanings(), words: [word], number, color, isName };
}

/** The longest phrase wins at each place. A word that means nothing gives a token with no meanings. */
export function toTokens(said: readonly Word[], reader: Reader): Token[] {
  const words = textsOf(said);
  const sheltered = shelters(words, reader);
  const tokens: Token[] = [];
  for (let start = 0; start < words.length; ) {
    const isPause = words[start] === ",";
    const token = isPause
      ? { ...noMeanings(), words: [","], senses: new Set<Sense>(["grammar.and"]), isName: false }
      : tokenAt(words, sheltered, start, reader);
    tokens.push(token);
    start += token.words.length;
  }
  return tokens;
}

/** The parts between "and", "then" and pauses. */
export function splitClauses(tokens: readonly Token[]): Token[][] {
  const clauses: Token[][] = [[]];
  for (const token of tokens) {
    if (has(token, "grammar.and")) clauses.push([]);
    else clauses.at(-1)?.push(token);
  }
  return clauses.filter((clause) => clause.some((token) => !has(token, "grammar.filler", "grammar.lead")));
}
