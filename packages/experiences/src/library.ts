import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { foldName, messageOf, quote, readYamlFile, toKey } from "@homie/core";
import { type Experience, experienceSchema } from "./format/experience.js";
import { matchRequest } from "./requests/match-request.js";

const BUILT_IN_FOLDER = fileURLToPath(new URL("../data/library", import.meta.url));
export const MOST_FILES = 500;

export interface Broken {
  path: string;
  problem: string;
  /** The experience that its file's name suggests. */
  id?: string;
}

export type Loaded = { path: string; experience: Experience } | Broken;

export function loadExperience(path: string): Loaded {
  try {
    const file = readYamlFile(path, experienceSchema);
    return { path, experience: { ...file, id: toKey(file.name) } };
  } catch (error) {
    return { path, problem: messageOf(error), id: toKey(parse(path).name) };
  }
}

export const experienceFilesIn = (folder: string): string[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((file) => /^[^.].*\.ya?ml$/i.test(file))
    .sort()
    .map((file) => join(folder, file));

export interface PackFolder {
  name: string;
  /** What the owner agreed to. */
  categories: readonly string[];
  experiencesDir: string;
}

/** Why no pack may bring this experience; undefined if one may. */
export function whyUnfitForPack(experience: Experience): string | undefined {
  return (
    experience.purpose && `a pack cannot have the purpose ${experience.purpose}, which passes quiet hours.`
  );
}

const folds = new WeakMap<Experience, string[]>();

function foldedPhrases(experience: Experience): string[] {
  const phrases = folds.get(experience) ?? [experience.name, ...experience.phrases].map(foldName);
  folds.set(experience, phrases);
  return phrases;
}

/** The one of `others` that these words start already. */
export function startedBy(words: string, others: readonly Experience[]): Experience | undefined {
  const [key, folded] = [toKey(words), foldName(words)];
  // Matching is slow, and every phrase of every pack is tried against all the others.
  const near = others.filter((other) => foldedPhrases(other).some((phrase) => folded.includes(phrase)));
  return near.find(({ id }) => id === key) ?? matchRequest(words, near, [])?.experience;
}

/** A pack's experience as it may stand beside `others`, which keep their names and phrases. */
function admit(loaded: Loaded, { name, categories }: PackFolder, others: readonly Experience[]): Loaded {
  const { path } = loaded;
  if ("problem" in loaded) return { path, problem: loaded.problem };
  const { experience } = loaded;
  const holder = startedBy(experience.name, others);
  const fault = holder
    ? `${quote(experience.name)} already starts ${holder.name}.`
    : whyUnfitForPack(experience);
  if (fault) return { path, problem: `The pack ${name}: ${fault}` };
  const phrases = experience.phrases.filter((phrase) => !startedBy(phrase, others));
  return { path, experience: { ...experience, phrases, pack: { name, categories } } };
}

interface Stamped {
  stamp: string;
  loaded: Loaded;
}

/** Read once for every library of the process. */
const builtIn = new Map<string, Stamped>();

interface Contents {
  experiences: Experience[];
  broken: Broken[];
}

/** The household's experiences, the built-in ones and those of packs. Folders are looked at on every use, so changes need no restart. */
export class Library {
  #cache = new Map<string, Stamped>();
  #last: { stamp: string; contents: Contents } | undefined;

  constructor(
    readonly folder: string,
    private readonly packs: () => readonly PackFolder[] = () => [],
  ) {}

  /** The household's come first, and replace a built-in one of the same name. A pack's replace none. A broken file disables only itself. */
  read(): Contents {
    const own = experienceFilesIn(this.folder);
    const trusted = [...own.slice(0, MOST_FILES), ...experienceFilesIn(BUILT_IN_FOLDER)];
    const packs = this.packs().map((pack) => ({ pack, paths: experienceFilesIn(pack.experiencesDir) }));
    const paths = [...trusted, ...packs.flatMap((each) => each.paths)];
    this.#cache = new Map(paths.map((path) => [path, this.#load(path)]));

    const stamp = JSON.stringify([
      own.length,
      [...this.#cache].map(([path, file]) => path + file.stamp),
      packs.map(({ pack }) => pack.categories),
    ]);
    if (this.#last?.stamp !== stamp) {
      const contents = this.#gather(own, trusted);
      for (const { pack, paths: files } of packs)
        for (const loaded of this.#loaded(files)) {
          const admitted = admit(loaded, pack, contents.experiences);
          if ("problem" in admitted) contents.broken.push(admitted);
          else contents.experiences.push(admitted.experience);
        }
      this.#last = { stamp, contents };
    }
    const { experiences, broken } = this.#last.contents;
    return { experiences: [...experiences], broken: [...broken] };
  }

  #gather(own: readonly string[], paths: readonly string[]): Contents {
    const byId = new Map<string, { path: string; experience: Experience }>();
    const broken: Broken[] = own
      .slice(MOST_FILES)
      .map((path) => ({ path, problem: `${path}: the limit is ${MOST_FILES} files.` }));
    for (const loaded of this.#loaded(paths)) {
      if ("problem" in loaded) {
        broken.push(loaded);
        continue;
      }
      const { path, experience } = loaded;
      const first = byId.get(experience.id);
      if (!first) byId.set(experience.id, loaded);
      else if (own.includes(path))
        broken.push({
          path,
          problem: `${path}:1: ${first.path} is also named "${experience.name}". Rename one.`,
        });
    }
    return { experiences: [...byId.values()].map(({ experience }) => experience), broken };
  }

  #loaded(paths: readonly string[]): Loaded[] {
    return paths.flatMap((path) => this.#cache.get(path)?.loaded ?? []);
  }

  #load(path: string): Stamped {
    const stats = statSync(path, { throwIfNoEntry: false });
    const stamp = `${stats?.mtimeMs} ${stats?.ctimeMs} ${stats?.size}`;
    const known = this.#cache.get(path) ?? builtIn.get(path);
    const file = known?.stamp === stamp ? known : { stamp, loaded: loadExperience(path) };
    if (dirname(path) === BUILT_IN_FOLDER) builtIn.set(path, file);
    return file;
  }
}
