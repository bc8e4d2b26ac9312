import { existsSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { didYouMean, messageOf, toKey } from "@homie/core";
import {
  checkValues,
  experienceFilesIn,
  experienceJsonSchema,
  Library,
  loadExperience,
} from "@homie/experiences";
import { readConfig } from "@homie/mcp";
import { readAgents } from "../agents/agent-files.js";
import { homieConfig } from "../config.js";
import { inspect } from "../packs/inspect.js";
import { MANIFEST_FILE } from "../packs/pack-files.js";
import { Packs } from "../packs/packs.js";
import { isPackFolder, readFolder } from "../packs/sources/folder.js";
import { currentSettings } from "./setting.js";
import { type JsonFlag, plain, print } from "./terminal.js";

interface Finding {
  path: string;
  /** What it holds, if it loads. */
  name?: string;
  problems: string[];
}

function attempt(path: string, read: () => string[]): Finding {
  try {
    return { path, problems: read() };
  } catch (error) {
    return { path, problems: messageOf(error).split("\n") };
  }
}

function checkExperience(path: string): Finding {
  const loaded = loadExperience(path);
  return "problem" in loaded
    ? { path, problems: loaded.problem.split("\n") }
    : { path, name: loaded.experience.name, problems: [] };
}

/** As `homie pack add` would, but whatever other packs are here. */
async function checkPack(path: string): Promise<Finding> {
  try {
    const { manifest } = await inspect(await readFolder(path), currentSettings(), []);
    return { path, name: `the pack ${manifest.name} ${manifest.version}`, problems: [] };
  } catch (error) {
    return { path, problems: messageOf(error).split("\n") };
  }
}

async function checkPath(path: string): Promise<Finding[]> {
  if (basename(path) === MANIFEST_FILE) return [await checkPack(dirname(path))];
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [checkExperience(path)];
  return isPackFolder(path) ? [await checkPack(path)] : experienceFilesIn(path).map(checkExperience);
}

export function checkHousehold(): Finding[] {
  const settings = currentSettings();
  const { configPath, configNamed, experiencesDir, agentsDir } = settings;
  const packs = new Packs(settings.packsDir);
  const { experiences, broken } = new Library(experiencesDir, () => packs.installed()).read();
  const readSettings = (): string[] =>
    Object.entries(readConfig(settings, homieConfig).experiences).flatMap(([name, { parameters }]) => {
      const experience = experiences.find(({ id }) => id === toKey(name));
      const fault = experience
        ? checkValues(experience, parameters)
        : `there is no such experience.${didYouMean(
            name,
            experiences.map(({ id }) => id),
          )}`;
      return fault ? `${configPath}: experiences.${name}: ${fault}` : [];
    });
  return [
    ...(configNamed || existsSync(configPath) ? [attempt(configPath, readSettings)] : []),
    ...(existsSync(agentsDir) ? [attempt(agentsDir, () => readAgents(agentsDir) && [])] : []),
    ...experienceFilesIn(experiencesDir).map((path) => {
      const fault = broken.find((file) => file.path === path);
      return fault ? { path, problems: fault.problem.split("\n") } : checkExperience(path);
    }),
    ...broken
      .filter(({ path }) => path.startsWith(settings.packsDir))
      .map(({ path, problem }) => ({ path, problems: problem.split("\n") })),
    ...packs.broken().map(({ problem }) => ({ path: settings.packsDir, problems: problem.split("\n") })),
  ];
}

/** Checks the given experience files, folders and packs, or else all of the household's files. */
export async function check(paths: readonly string[], flags: JsonFlag & { schema?: boolean }): Promise<void> {
  if (flags.schema) return console.log(JSON.stringify(experienceJsonSchema(), null, 2));
  const files = paths.length > 0 ? (await Promise.all(paths.map(checkPath))).flat() : checkHousehold();
  const ok = files.every(({ problems }) => problems.length === 0);
  const lines = files.flatMap(({ path, name, problems }) =>
    problems.length > 0 ? problems : `${path}: fine${name ? ` (${name})` : ""}.`,
  );
  print(
    flags,
    { ok, files },
    () => plain(lines.join("\n")) || "There is no homie.yaml and no experience file to check.",
  );
  process.exitCode = ok ? 0 : 1;
}
