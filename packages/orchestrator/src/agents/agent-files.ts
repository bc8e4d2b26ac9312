import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { HomieError, readTypedText, readYamlFile, toKey } from "@homie/core";
import { SENSES } from "@homie/experiences";
import { CATEGORIES } from "@homie/mcp";
import { z } from "zod";

const BUILT_IN_FOLDER = fileURLToPath(new URL("../../data/agents", import.meta.url));

const agentFile = z.strictObject({
  name: z
    .string()
    .trim()
    .regex(/^[A-Za-z][A-Za-z0-9]{0,30}$/, "must be one word."),
  role: z.enum(["coordinator", "storyteller", ...SENSES]),
  about: z.string().max(300),
  /** What Homie lets it reach. A coordinator only reads. */
  categories: z.array(z.enum(CATEGORIES)).optional(),
  /** The tools that a model always has, beside those that search finds for its brief. */
  tools: z.array(z.string()).default([]),
  /** A Markdown file, beside this one. */
  prompt: z.string(),
  model: z.string().optional(),
});

export interface Agent extends z.output<typeof agentFile> {
  /** Its name in lower case. */
  seat: string;
}

function readAgent(path: string): Agent {
  const file = readYamlFile(path, agentFile);
  const prompt = [dirname(path), BUILT_IN_FOLDER]
    .map((folder) => readTypedText(resolve(folder, file.prompt)))
    .find(Boolean);
  if (!prompt)
    throw new HomieError("invalid_file", `${path}: its prompt, ${file.prompt}, is missing or empty.`);
  if (file.role !== "coordinator" && !file.categories)
    throw new HomieError("invalid_file", `${path}: a specialist needs categories.`);
  return { ...file, seat: toKey(file.name), prompt: prompt.trim() };
}

const agentsIn = (folder: string): Agent[] =>
  (existsSync(folder) ? readdirSync(folder).sort() : [])
    .filter((file) => /\.ya?ml$/i.test(file))
    .map((file) => readAgent(join(folder, file)));

/** One agent for each role. A file in the household's folder replaces the built-in agent of its role. */
export function readAgents(folder: string): Record<Agent["role"], Agent> {
  const agents = [...agentsIn(BUILT_IN_FOLDER), ...agentsIn(folder)];
  return Object.fromEntries(agents.map((agent) => [agent.role, agent])) as Record<Agent["role"], Agent>;
}
