import { isRecord } from "@homie/core";
import fc from "fast-check";

const INHERITED = ["__proto__", "constructor", "toString", "valueOf", "prototype"];
const MARKS = [...Array.from("\0\n\t\"'`\\/()[]{}*+?.,:;-#%$&@|^<>=!_"), "$&", "${x}", "..", "  ", "\r\n"];
const STRANGE = [
  "\ud800",
  "\u202e",
  "\u200b",
  "\ufeff",
  "\u00a0",
  "\ue000",
  "İ",
  "ſ",
  "ß",
  "ﷺ",
  "🙂",
  "７",
  "٣",
  "½",
  "é",
];
const NUMBERS = ["0", "00", "-1", "0.5", "1e9", "1,5", "101", "9999", "99999999999999999999", "0x10", "NaN"];

/** What breaks parsers: inherited keys, marks that mean something in a pattern or a query, odd letters and numbers. */
export const awkward = fc.oneof(
  ...[INHERITED, MARKS, STRANGE, NUMBERS].map((list) => fc.constantFrom(...list)),
);

export const pick = (list: string): fc.Arbitrary<string> => fc.constantFrom(...list.split("|"));

/** The parts in order, with a space between those that are not empty. */
export const phrase = (...parts: (fc.Arbitrary<string | number> | string)[]): fc.Arbitrary<string> =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? pick(part) : part)))
    .map((said) => said.filter((part) => part !== "").join(" "));

export const soup = (word: fc.Arbitrary<string>, most = 8): fc.Arbitrary<string> =>
  fc.array(word, { minLength: 1, maxLength: most }).map((words) => words.join(" "));

const EDITS: ((pieces: string[], at: number, other: number, extra: string) => unknown)[] = [
  (pieces, at, _other, extra) => pieces.splice(at, 0, extra),
  (pieces, at, _other, extra) => pieces.splice(at, 1, extra),
  (pieces, at) => pieces.splice(at, 1),
  (pieces, at) => pieces.splice(at),
  (pieces, at, other) => pieces.splice(at, 0, ...pieces.slice(other, other + 4)),
  (pieces, at, other) => pieces.splice(other, 0, ...pieces.splice(at, 1)),
  (pieces, at) => pieces.splice(at, 1, pieces[at]?.toUpperCase() ?? ""),
];

const place = fc.noBias(fc.nat(100_000));

/** Good text with up to `most` slips in it, so that most of it still gets deep into a parser. */
export const mutated = (text: fc.Arbitrary<string>, most = 3): fc.Arbitrary<string> =>
  fc
    .tuple(text, fc.array(fc.tuple(fc.nat(EDITS.length - 1), place, place, awkward), { maxLength: most }))
    .map(([original, edits]) => {
      const pieces = [...(original.match(/\p{L}+|\d+|./gsu) ?? [])];
      for (const [kind, at, other, extra] of edits)
        EDITS[kind]!(pieces, at % (pieces.length + 1), other % (pieces.length + 1), extra);
      return pieces.join("");
    });

const oddValue: fc.Arbitrary<unknown> = fc.oneof(
  awkward,
  fc.constantFrom(null, true, "", 0, -1, 0.001, 1e9, 1e21, 1e308, [], [[]], [null], {}),
  fc.constantFrom(...INHERITED).map((key) => JSON.parse(`{"${key}": {"polluted": 1}}`)),
);

type Slot = [holder: Record<string, unknown>, key: string];

const slotsOf = (value: unknown): Slot[] =>
  typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([key, inner]): Slot[] => [[value as Slot[0], key], ...slotsOf(inner)])
    : [];

const put = (holder: object, key: string, value: unknown) =>
  Object.defineProperty(holder, key, {
    value: structuredClone(value),
    enumerable: true,
    writable: true,
    configurable: true,
  });

/** Good data with a few values dropped, moved, renamed or replaced. */
export const mutatedData = (data: fc.Arbitrary<unknown>, most = 2): fc.Arbitrary<unknown> =>
  fc
    .tuple(
      data,
      fc.array(fc.tuple(fc.nat(4), place, place, oddValue, awkward), { minLength: 1, maxLength: most }),
    )
    .map(([original, edits]) => {
      const copy = structuredClone(original);
      for (const [kind, at, other, odd, word] of edits) {
        const slots = slotsOf(copy);
        if (slots.length === 0) break;
        const [[holder, key], [donor, donorKey]] = [slots[at % slots.length]!, slots[other % slots.length]!];
        if (kind === 0) put(holder, key, odd);
        else if (kind === 1) put(holder, key, donor[donorKey]);
        else if (kind === 2) put(holder, key, typeof holder[key] === "string" ? holder[key] + word : word);
        else if (!isRecord(holder)) (holder as unknown[]).splice(Number(key), 1);
        else {
          if (kind === 3) put(holder, word, holder[key]);
          delete holder[key];
        }
      }
      return copy;
    });
