import { foldName } from "@homie/core";

const FILLERS = new Set(["the", "my", "our", "in", "on", "of", "at"]);
const NOT_PLURAL = new Set(["upstairs", "downstairs", "stairs", "christmas", "xmas", "gas", "status"]);
const IRREGULAR: Record<string, string> = { shelves: "shelf", leaves: "leaf" };
const UNSPACED =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}\p{Script=Khmer}\p{Script=Lao}]/u;

/** A plural and its singular give the same stem. It need not be a word. */
function stem(word: string): string {
  if (Object.hasOwn(IRREGULAR, word)) return IRREGULAR[word] ?? word;
  if (!word.endsWith("s") && !word.endsWith("e")) return word;
  return word
    .replace(/(?<=[a-z]{2})(?<!s)s$/, "")
    .replace(/(?<=ch|sh|x|ss)e$/, "")
    .replace(/(?<=[a-z]{2})ie$/, "y");
}

/** A name in the forms in which it is compared, from strictest to loosest. */
export interface Name {
  /** Without case, accents or punctuation. A name of symbols alone, such as an emoji, stays as it is. */
  folded: string;
  /** Without words such as "the", and in the singular. */
  stems: readonly string[];
  /** The stems run together, so that "bed side" is "bedside", and scripts with no spaces compare. */
  loose: string;
}

export function foldedKey(text: string): string {
  // Most names are plain, and Unicode's tables are slow to consult for thousands of them.
  if (/^[a-z0-9]+([ _][a-z0-9]+)*$/i.test(text)) return text.toLowerCase().replaceAll("_", " ");
  // The selector only says how to draw an emoji.
  const bare = text.replaceAll("\ufe0f", "");
  return foldName(bare) || bare.trim();
}

export function readName(text: string): Name {
  const folded = foldedKey(text);
  const all = folded.split(" ");
  const telling = all.filter((word) => !FILLERS.has(word));
  const words = telling.length > 0 ? telling : all;
  const stems = words.map(stem);
  return { folded, stems, loose: stems.join("") };
}

/** "Anna's" is no plural, though it folds to "annas". */
export const isPlural = (text: string): boolean =>
  foldedKey(text.replace(/['’]s\b/gi, ""))
    .split(" ")
    .some((word) => word.endsWith("s") && stem(word) !== word && !NOT_PLURAL.has(word));

/** Whether every word of `part` is among `stems`. In a script with no spaces, it may be inside one. */
export const isWithin = (part: Name, stems: readonly string[]): boolean =>
  part.stems.every(
    (word) => stems.includes(word) || (UNSPACED.test(word) && stems.some((own) => own.includes(word))),
  );

export interface Named {
  id: string;
  name: string;
  aliases: readonly string[];
}

const spelling = (text: string): string => text.normalize("NFC").toLowerCase().trim();

/** Of things whose names differ only in accents or punctuation, those spelt just as typed; else all. */
export function speltAs<Thing extends Named>(text: string, things: readonly Thing[]): readonly Thing[] {
  if (things.length < 2) return things;
  const typed = spelling(text);
  const spellings = (thing: Thing): string[] => [thing.name, ...thing.aliases].map(spelling);
  const exact = things.filter((thing) => spellings(thing).includes(typed));
  return exact.length > 0 ? exact : things;
}

const knownNames = new WeakMap<Named, readonly Name[]>();

/** Of a room, a floor or a label. */
export function namesOf(place: Named): readonly Name[] {
  const names = knownNames.get(place) ?? [place.name, ...place.aliases].map(readName);
  knownNames.set(place, names);
  return names;
}

/** The rooms, floors or labels that best fit. Never by part of a name: "Bedroom" is not "Kids Bedroom". */
export function placesNamed<Place extends Named>(text: string, places: readonly Place[]): readonly Place[] {
  const { folded, loose } = readName(text);
  const tests: ((place: Place) => boolean)[] = [
    (place) => namesOf(place).some((name) => name.folded === folded),
    (place) => foldedKey(place.id) === folded,
    (place) => namesOf(place).some((name) => name.loose === loose),
    (place) => namesOf(place).some((name) => name.loose === `${loose}room` || `${name.loose}room` === loose),
  ];
  for (const test of tests) {
    const found = places.filter(test);
    const byId = found.length > 1 ? found.filter((place) => place.id === text) : [];
    if (found.length > 0) return byId.length > 0 && text.includes("_") ? byId : speltAs(text, found);
  }
  return [];
}
