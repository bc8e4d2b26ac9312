import { distance } from "fastest-levenshtein";

// Latin letters that Unicode does not decompose into a base and an accent.
const PLAIN_LETTERS: Record<string, string> = {
  ł: "l",
  ø: "o",
  đ: "d",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ı: "i",
  þ: "th",
};

/**
 * The form in which names are compared: no case, accents, apostrophes or punctuation, and single
 * spaces. Marks that change a letter's meaning, as in Japanese or Hindi, stay.
 */
export function foldName(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|\p{Variation_Selector}|['’‘`]/gu, "")
    .replace(/[łøđßæœıþ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, " ")
    .trim()
    .normalize("NFC");
}

/** "Warm White", "warm-white" and "WARM_WHITE" all give `warm_white`. */
export const toKey = (text: string): string => foldName(text).replaceAll(" ", "_");

const letters = (text: string): string => Array.from(text).sort().join("");

/** The option that `text` is probably a misspelling of. For hints only: never act on it. */
export function nearest(text: string, options: Iterable<string>): string | undefined {
  const wanted = foldName(text.slice(0, 100));
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor((wanted.length + 1) / 3)) + 1;
  for (const option of options) {
    const folded = foldName(option);
    if (Math.abs(folded.length - wanted.length) >= bestDistance) continue;
    // Two letters swapped are one slip, though they are two edits.
    const apart = Math.min(distance(wanted, folded), letters(wanted) === letters(folded) ? 1 : Infinity);
    if (apart < bestDistance) [best, bestDistance] = [option, apart];
  }
  return best;
}

/** A sentence with a leading space, or nothing. */
export function didYouMean(text: string, options: Iterable<string>): string {
  const guess = nearest(text, options);
  return guess === undefined ? "" : ` Did you mean "${guess}"?`;
}

/** Drops the curly quotes that word processors and phones put round a value. */
export const unquote = (text: string): string => text.replace(/^[“„]([^“”]*)[”“]$|^‘(.*)’$/su, "$1$2");

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const shorten = (text: string, longest: number): string =>
  text.length > longest ? `${text.slice(0, longest - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;

/** Someone's own words inside one of our messages: quoted, on one line, and short. */
export const quote = (text: string): string => JSON.stringify(shorten(text, 80));

export function listOf(items: readonly string[], most = 12): string {
  const rest = items.length - most;
  return items.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
