import { foldName } from "@homie/core";

/** A folded word, and where it stands in the text as typed. Any pause is the word ",". */
export interface Word {
  text: string;
  start: number;
  end: number;
}

const PIECE =
  /#[0-9a-f]{6}\b|\d{1,2}:\d\d|(?:(?<![\p{L}\p{N}])-)?\d+(?:[.,]\d+)?|\p{L}[\p{L}\p{M}\p{N}'’]*|[%°&+=<>,;.!?:\n]/giu;

function fold(piece: string): string {
  if (/^[,;.!:\n]$/.test(piece)) return ",";
  if (/^\p{L}/u.test(piece)) return foldName(piece).replaceAll(" ", "");
  return piece
    .replace(/,(\d{3})$/, "$1")
    .replace(",", ".")
    .toLowerCase();
}

export const numberIn = (text: string | undefined): number | undefined =>
  text !== undefined && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;

/** The number that `next` makes of the spelt number before it, if the two belong together. */
function extended(total: number, next: number): number | undefined {
  if (next === 1000 && total < 100) return total * next;
  if (next === 100 && total % 1000 < 100) return total - (total % 1000) + (total % 1000) * 100;
  const room =
    total % 1000 === 0 ? 1000 : total % 100 === 0 ? 100 : total % 10 === 0 && total % 100 >= 20 ? 10 : 0;
  return total > 0 && next > 0 && next < room ? total + next : undefined;
}

/** Spelt numbers become digits, in requests and in names alike, so that "bedroom two" is "Bedroom 2". */
export function splitWords(text: string, numbers: ReadonlyMap<string, number>): Word[] {
  const words: Word[] = [];
  let spelt: number | undefined;
  for (const { 0: piece, index: start } of text.matchAll(PIECE)) {
    const [folded, end, last] = [fold(piece), start + piece.length, words.at(-1)];
    const value = numbers.get(folded);
    const joined = value !== undefined && spelt !== undefined ? extended(spelt, value) : undefined;
    spelt = joined ?? value;
    if (last && joined !== undefined) Object.assign(last, { text: String(joined), end });
    else words.push({ text: String(value ?? folded), start, end });
  }
  return words;
}

export const textsOf = (words: readonly Word[]): string[] => words.map(({ text }) => text);
