import { join, sep } from "node:path";
import { HomieError, listOf, messageOf, quote, readTypedText } from "@homie/core";
import {
  type Experience,
  experienceFilesIn,
  loadExperience,
  partsOf,
  whyUnfitForPack,
} from "@homie/experiences";
import { type PackSequence, readSequenceFile } from "@homie/mcp";
import type { Agent } from "../agents/agent-files.js";
import { invalidPack, LIMITS } from "./limits.js";
import { type Manifest, parseManifest } from "./manifest.js";
import { readPackAgent } from "./pack-agent.js";
import { MANIFEST_FILE } from "./pack-files.js";
import { harmless } from "./words.js";

const MOST_PROBLEMS = 20;
const CATEGORY_OF_SENSE = { light: "light", sound: "audio", screen: "display" } as const;

/** What a pack's files hold. */
export interface Contents {
  manifest: Manifest;
  experiences: Experience[];
  agents: Agent[];
  sequences: PackSequence[];
}

export function refuse(problems: readonly string[]): never {
  const lines = problems.flatMap((problem) => problem.split("\n")).slice(0, MOST_PROBLEMS);
  throw invalidPack(lines.map((line) => harmless(line, 600)).join("\n"));
}

function readExperience(path: string): Experience {
  const loaded = loadExperience(path);
  if ("problem" in loaded) throw invalidPack(loaded.problem);
  const fault = whyUnfitForPack(loaded.experience);
  if (fault) throw invalidPack(`${path}: ${fault}`);
  return loaded.experience;
}

const basicNeeds = ({ phases, reactions }: Experience): string[] =>
  (["light", "sound", "screen"] as const)
    .filter((sense) => [...phases, ...reactions].some((section) => section[sense]))
    .map((sense) => CATEGORY_OF_SENSE[sense]);

/** All the messages that it answers to. */
export const wordsOf = ({ name, phrases, reactions }: Experience): string[] => [
  name,
  ...phrases,
  ...reactions.flatMap(({ said }) => said),
];

function excesses({ experiences, agents }: Omit<Contents, "manifest" | "sequences">): string[] {
  const parts = experiences.flatMap(({ phases, reactions }) => [...phases, ...reactions]).flatMap(partsOf);
  const counts = [
    ["agents", agents.length],
    ["phrases", experiences.flatMap(wordsOf).length],
    ["cues", parts.flatMap(({ part }) => part.cues).length],
  ] as const;
  return counts.flatMap(([what, count]) =>
    count > LIMITS[what] ? `It has ${count} ${what}: the limit for a pack is ${LIMITS[what]}.` : [],
  );
}

function readManifest(folder: string): Manifest {
  try {
    return parseManifest(readTypedText(join(folder, MANIFEST_FILE)) ?? "");
  } catch (error) {
    if (error instanceof HomieError && error.code === "newer_format") throw error;
    return refuse([messageOf(error)]);
  }
}

/** Reads a pack's own folder. Throws with a line for each problem, its path counted from the pack's top. */
export function readContents(folder: string): Contents {
  const manifest = readManifest(folder);
  const problems: string[] = [];

  function readEach<Item extends { name: string }>(
    kind: string,
    read: (path: string) => Item,
    needs: (item: Item) => readonly string[],
  ): Item[] {
    return experienceFilesIn(join(folder, kind)).flatMap((path) => {
      try {
        const item = read(path);
        const undeclared = needs(item).filter((need) => !manifest.categories.some((own) => own === need));
        if (undeclared.length > 0)
          problems.push(
            `${path}: ${quote(item.name)} uses ${listOf(undeclared)}, which is not among the categories in ${MANIFEST_FILE}.`,
          );
        return [item];
      } catch (error) {
        problems.push(messageOf(error));
        return [];
      }
    });
  }

  const experiences = readEach("experiences", readExperience, basicNeeds);
  const agents = readEach("agents", readPackAgent, ({ categories = [] }) => categories);
  const sequences = readEach("sequences", readSequenceFile, ({ needs }) => needs);
  problems.push(...excesses({ experiences, agents }));
  if (problems.length + experiences.length + agents.length + sequences.length === 0)
    problems.push("It brings nothing. Put its YAML files in experiences, agents or sequences.");
  if (problems.length > 0) refuse(problems.map((problem) => problem.replaceAll(folder + sep, "")));
  return { manifest, experiences, agents, sequences };
}
