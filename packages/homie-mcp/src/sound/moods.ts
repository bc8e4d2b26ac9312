import { fileURLToPath } from "node:url";
import { foldName, readYamlFile } from "@homie/core";
import { z } from "zod";

const moodsFile = z.record(
  z.string(),
  z.strictObject({
    words: z.array(z.string()),
    titles: z.array(z.string()).min(1),
    beds: z.array(z.string()).min(1),
  }),
);

export type Mood = z.output<typeof moodsFile>[string] & { name: string };

let loaded: readonly Mood[] | undefined;

export function moods(): readonly Mood[] {
  const path = fileURLToPath(new URL("../../data/moods.yaml", import.meta.url));
  loaded ??= Object.entries(readYamlFile(path, moodsFile)).map(([name, mood]) => ({ name, ...mood }));
  return loaded;
}

const wordsOf = ({ name, words }: Mood): string[] => [name, ...words].map(foldName);

/** The mood that the whole text names: "gentle", "Lo-Fi", "some calming music". */
export function moodNamed(text: string): Mood | undefined {
  const word = foldName(text).replace(/^(some|something|the) | (music|mood|era)$/g, "");
  return moods().find((mood) => wordsOf(mood).includes(word));
}

/** The mood that a playlist's title suggests. It chooses only what plays if that playlist does not. */
export function moodSuggestedBy(title: string): Mood | undefined {
  const folded = foldName(title);
  const has = (word: string): boolean => ` ${folded} `.includes(` ${word} `);
  return (
    moods().find(({ titles }) => titles.some((likely) => foldName(likely) === folded)) ??
    moods().find(({ name }) => has(foldName(name))) ??
    moods().find((mood) => wordsOf(mood).some(has))
  );
}
