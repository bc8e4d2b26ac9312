import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { HomieError, listOf, readTypedText, readYamlFile, toKey } from "@homie/core";
import { SENSES } from "@homie/experiences";
import { CATEGORIES } from "@homie/mcp";
import { z } from "zod";

const BUILT_IN_FOLDER = fileURLToPath(new URL("../../data/agents", import.meta.url));

/** The roles that every team has. Any other names a further sense. */
export const BASIC_ROLES = ["coordinator", "storyteller", ...SENSES] as const;
export type BasicRole = (typeof BASIC_ROLES)[number];

export const isBasicRole = (role: string): role is BasicRole => BASIC_ROLES.some((basic) => basic === role);

const word = z.string().trim().min(1).max(40).transform(toKey);
const categories = z.array(z.enum(CATEGORIES));

/** Everything given must hold of a device. A list holds if any of its items does. */
const selector = z.strictObject({
  category: categories.optional(),
  not_category: categories.optional(),
  domain: z.array(word).max(20).optional(),
  device_class: z.array(word).max(20).optional(),
});
export type Selector = z.output<typeof selector>;

export const agentFile = z.strictObject({
  name: z
    .string()
    .trim()
    .regex(/^[A-Za-z][A-Za-z0-9]{0,30}$/, "must be one word."),
  role: word,
  about: z.string().max(300),
  /** What Homie lets it reach. A coordinator only reads. */
  categories: categories.optional(),
  /** For a further sense: its sorts of device, by the names that cues call them. */
  devices: z.record(z.string(), selector).optional(),
  /** Whether what it changes is put back when the run ends. */
  restores: z.boolean().default(false),
  /** The tools that a model always has, beside those that search finds for its brief. */
  tools: z.array(z.string()).default([]),
  /** A Markdown file, beside this one. */
  prompt: z.string(),
  model: z.string().optional(),
});

export interface Agent extends z.output<typeof agentFile> {
  /** Its name in lower case. */
  seat: string;
  /** The pack that brought it. */
  pack?: string;
}

export function readAgent(path: string): Agent {
  const file = readYamlFile(path, agentFile);
  const refuse = (why: string): never => {
    throw new HomieError("invalid_file", `${path}: ${why}`);
  };
  const prompt =
    [dirname(path), BUILT_IN_FOLDER]
      .map((folder) => readTypedText(resolve(folder, file.prompt)))
      .find(Boolean) ?? refuse(`its prompt, ${file.prompt}, is missing or empty.`);
  if (file.role !== "coordinator" && !file.categories) refuse("a specialist needs categories.");
  if (!isBasicRole(file.role) && !file.devices)
    refuse(`its role is none of ${listOf(BASIC_ROLES)}, so it is a further sense, which needs "devices".`);
  if (isBasicRole(file.role) && file.devices)
    refuse(`"devices" is for a further sense, not for ${file.role}.`);
  return { ...file, seat: toKey(file.name), prompt: prompt.trim() };
}

const agentsIn = (folder: string): Agent[] =>
  (existsSync(folder) ? readdirSync(folder).sort() : [])
    .filter((file) => /^[^.].*\.ya?ml$/i.test(file))
    .map((file) => readAgent(join(folder, file)));

export type Agents = Record<BasicRole, Agent> & Record<string, Agent>;

/** One agent for each role. A file in the household's folder replaces the built-in agent of its role. */
export function readAgents(folder: string): Agents {
  const byRole = new Map(
    [...agentsIn(BUILT_IN_FOLDER), ...agentsIn(folder)].map((agent) => [agent.role, agent]),
  );
  const bySeat = new Map<string, Agent>();
  for (const agent of byRole.values()) {
    const namesake = bySeat.get(agent.seat);
    if (namesake)
      throw new HomieError(
        "invalid_file",
        `${folder}: the agents for ${namesake.role} and ${agent.role} are both named ${agent.name}. Rename one.`,
      );
    bySeat.set(agent.seat, agent);
  }
  return Object.fromEntries(byRole) as Agents;
}
