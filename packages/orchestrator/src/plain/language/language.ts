import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { didYouMean, HomieError, quote, readYamlFile } from "@homie/core";
import { KIND_NAMES, type Kind } from "../targets/kinds.js";
import { type LanguageFile, languageFile } from "./language-file.js";
import { expand, Pattern } from "./patterns.js";
import type { Sense } from "./senses.js";
import { splitWords, textsOf, type Word } from "./words.js";

const BUILT_IN_FOLDER = fileURLToPath(new URL("../../../data/languages", import.meta.url));
const SHORTEST_STEM = 2;

/** All that one phrase can mean. */
export interface Meanings {
  senses: Set<Sense>;
  kinds: Kind[];
  plural: boolean;
  color?: string;
  /** Other words for it in a name, each as stems. */
  synonyms: string[][];
  /** A part of the home, such as `outside`. It takes in every place that has one of the synonyms in its name. */
  region?: keyof LanguageFile["places"];
}

export const noMeanings = (): Meanings => ({ senses: new Set(), kinds: [], plural: false, synonyms: [] });

type SentenceType = keyof LanguageFile["sentences"];

/** One language file, made ready for look-up. */
export class Language {
  readonly lexicon = new Map<string, Meanings>();
  readonly longestPhrase: number;
  readonly idioms: [said: Pattern, means: string][];
  readonly replies: Record<string, string>;
  readonly #numbers: Map<string, number>;
  readonly #sentences = new Map<string, Pattern[]>();
  readonly #phrases = new Map<string, string[]>();

  constructor(
    readonly code: string,
    readonly file: LanguageFile,
    fallback?: Language,
  ) {
    const folded = Object.entries(file.numbers).map(
      ([word, value]) => [splitWords(word, new Map())[0]?.text ?? word, value] as const,
    );
    this.#numbers = new Map(folded);
    const pattern = (source: string): Pattern => new Pattern(source, (text) => this.texts(text));
    this.idioms = Object.entries(file.idioms).map(([said, means]) => [pattern(said), means]);
    for (const [type, sources] of Object.entries(file.sentences))
      this.#sentences.set(type, sources.map(pattern));
    this.replies = { ...fallback?.replies, ...file.replies };
    this.#fillLexicon();
    this.longestPhrase = Math.max(1, ...[...this.lexicon.keys()].map((phrase) => phrase.split(" ").length));
  }

  split(text: string): Word[] {
    return splitWords(text, this.#numbers);
  }

  /** The words of a name or a phrase, with no pauses. */
  texts(text: string): string[] {
    return textsOf(this.split(text)).filter((word) => word !== "," && word !== "?");
  }

  stem(word: string): string {
    const ending = this.file.plural_endings.find(
      (end) => word.endsWith(end) && word.length - end.length >= SHORTEST_STEM,
    );
    return ending ? word.slice(0, -ending.length) : word;
  }

  /** Every phrase of one of the file's lists, folded. */
  phrases(list: string): string[] {
    let phrases = this.#phrases.get(list);
    if (!phrases) {
      phrases = list
        .split(",")
        .flatMap(expand)
        .map((phrase) => this.texts(phrase).join(" "))
        .filter(Boolean);
      this.#phrases.set(list, phrases);
    }
    return phrases;
  }

  sentences(type: SentenceType): Pattern[] {
    return this.#sentences.get(type) ?? [];
  }

  #fillLexicon(): void {
    const { words, nouns, colors, synonyms, places } = this.file;
    const each = (list: string, add: (meanings: Meanings) => unknown): void => {
      for (const phrase of this.phrases(list)) {
        const meanings = this.lexicon.get(phrase) ?? noMeanings();
        this.lexicon.set(phrase, meanings);
        add(meanings);
      }
    };
    const stemsOf = (list: string): string[][] =>
      this.phrases(list).map((phrase) => phrase.split(" ").map((word) => this.stem(word)));

    for (const [group, keys] of Object.entries(words))
      for (const [key, list = ""] of Object.entries(keys))
        each(list, ({ senses }) => senses.add(`${group}.${key}` as Sense));
    for (const kind of KIND_NAMES) {
      each(nouns[kind]?.one ?? "", ({ kinds }) => kinds.push(kind));
      each(nouns[kind]?.many ?? "", (meanings) =>
        Object.assign(meanings, { kinds: [...meanings.kinds, kind], plural: true }),
      );
    }
    for (const [color, list] of Object.entries(colors))
      each(list, (meanings) => Object.assign(meanings, { color }));
    for (const list of [...synonyms, this.file.shopping.lists]) {
      const stems = stemsOf(list);
      each(list, (meanings) => meanings.synonyms.push(...stems));
    }
    for (const [region, { said, named }] of Object.entries(places))
      each(said, (meanings) => Object.assign(meanings, { region, synonyms: stemsOf(`${said},${named}`) }));
  }
}

function readLanguage(code: string, folder: string, fallback?: Language): Language | undefined {
  const path = [folder, BUILT_IN_FOLDER].map((each) => join(each, `${code}.yaml`)).find(existsSync);
  if (!path) return undefined;
  const file = readYamlFile(path, languageFile);
  const known = Object.keys(fallback?.replies ?? file.replies);
  const stray = Object.keys(file.replies).find((key) => !known.includes(key));
  if (stray)
    throw new HomieError(
      "invalid_file",
      `${path}: there is no reply ${quote(stray)}.${didYouMean(stray, known)}`,
    );
  return new Language(code, file, fallback);
}

let english: Language | undefined;

function readEnglish(): Language {
  english ??= new Language("en", readYamlFile(join(BUILT_IN_FOLDER, "en.yaml"), languageFile));
  return english;
}

/** The file for a tag such as `pt-BR`, or else for `pt`, from the household's folder or Homie's own. Then English. */
export function readLanguages(tag: string, folder: string): Language[] {
  const codes = /^[a-z]{2,3}(-\w+)*$/i.test(tag) ? [tag, tag.replace(/-.*/, "")] : [];
  for (const code of codes) {
    if (code === "en" && !existsSync(join(folder, "en.yaml"))) continue;
    const language = readLanguage(code, folder, readEnglish());
    if (language) return [language, readEnglish()];
  }
  return [readEnglish()];
}
