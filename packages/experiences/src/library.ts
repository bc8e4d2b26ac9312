import { existsSync, readdirSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf, readYamlFile, toKey } from "@homie/core";
import { type Experience, experienceSchema } from "./format/experience.js";

const BUILT_IN_FOLDER = fileURLToPath(new URL("../data/library", import.meta.url));
const MOST_FILES = 500;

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

/** The built-in experiences and the household's. Its folder is looked at on every use, so edits need no restart. */
export class Library {
  #cache = new Map<string, { stamp: string; loaded: Loaded }>();

  constructor(readonly folder: string) {}

  /** The household's come first, and replace a built-in one of the same name. A broken file disables only itself. */
  read(): { experiences: Experience[]; broken: Broken[] } {
    const own = experienceFilesIn(this.folder);
    const paths = [...own.slice(0, MOST_FILES), ...experienceFilesIn(BUILT_IN_FOLDER)];
    this.#cache = new Map(paths.map((path) => [path, this.#load(path)]));

    const byId = new Map<string, { path: string; experience: Experience }>();
    const broken: Broken[] = own
      .slice(MOST_FILES)
      .map((path) => ({ path, problem: `${path}: the limit is ${MOST_FILES} files.` }));
    for (const { loaded } of this.#cache.values()) {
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

  #load(path: string): { stamp: string; loaded: Loaded } {
    const stats = statSync(path, { throwIfNoEntry: false });
    const stamp = `${stats?.mtimeMs} ${stats?.ctimeMs} ${stats?.size}`;
    const known = this.#cache.get(path);
    return known?.stamp === stamp ? known : { stamp, loaded: loadExperience(path) };
  }
}
