import { parseColor, readWith } from "@homie/core";
import { z } from "zod";
import { KIND_NAMES } from "../targets/kinds.js";
import { SENSES } from "./senses.js";

/** Phrases with commas between them. */
const phrases = z.string();
const patterns = z.array(z.string()).default([]);
const table = z.record(z.string(), phrases).default({});

const color = z.string().transform(
  readWith((name: string) => {
    parseColor(name);
    return name;
  }),
);

const groups = Object.entries(SENSES).map(
  ([group, keys]) => [group, z.partialRecord(z.enum(keys), phrases).default({})] as const,
);

export const languageFile = z.strictObject({
  plural_endings: z.array(z.string()).default([]),
  /** Which of several nouns in a row names the thing: "fan light" is a light. */
  head_noun: z.enum(["first", "last"]).default("last"),
  numbers: z.record(z.string(), z.number()).default({}),
  words: z.strictObject(Object.fromEntries(groups)),
  nouns: z.partialRecord(z.enum(KIND_NAMES), z.strictObject({ one: phrases, many: phrases.default("") })),
  /** Words at the end of a name that do not say what the thing is. */
  fittings: phrases.default(""),
  floor: phrases.default(""),
  colors: z.record(color, phrases).default({}),
  /** Other words for Home Assistant's own modes and options. */
  options: table,
  synonyms: z.array(phrases).default([]),
  places: z
    .partialRecord(
      z.enum(["outside", "upstairs", "downstairs"]),
      z.strictObject({ said: phrases, named: phrases }),
    )
    .default({}),
  shopping: z
    .strictObject({ lists: phrases, single_items: phrases })
    .default({ lists: "", single_items: "" }),
  moods: table,
  idioms: z.record(z.string(), z.string()).default({}),
  sentences: z
    .strictObject({
      condition: patterns,
      add: patterns,
      complete: patterns,
      remove: patterns,
      music: patterns,
      mood: patterns,
      announce: patterns,
      option: patterns,
    })
    .prefault({}),
  replies: table,
});

export type LanguageFile = z.output<typeof languageFile>;
