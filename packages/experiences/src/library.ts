import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readYamlFile, toKey } from "@homie/core";
import { type Experience, experienceSchema } from "./format/experience.js";

const LIBRARY_FOLDER = fileURLToPath(new URL("../data/library", import.meta.url));

export function readExperience(path: string): Experience {
  const file = readYamlFile(path, experienceSchema);
  return { ...file, id: toKey(file.name) };
}

export const readLibrary = (): Experience[] =>
  readdirSync(LIBRARY_FOLDER)
    .sort()
    .map((file) => readExperience(join(LIBRARY_FOLDER, file)));
