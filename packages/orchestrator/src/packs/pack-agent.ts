import { dirname, join } from "node:path";
import { quote, readTypedText, readYamlFile } from "@homie/core";
import { z } from "zod";
import { type Agent, isBasicRole, readAgent } from "../agents/agent-files.js";
import { invalidPack } from "./limits.js";

const BESIDE = /^(?:\.\/)?[^/\\:]+\.md$/i;

/** An agent file of a pack. Its prompt can only be a Markdown file beside it, which is settled before any is opened. */
export function readPackAgent(path: string): Agent {
  const refuse = (why: string): never => {
    throw invalidPack(`${path}: ${why}`);
  };
  const { prompt } = readYamlFile(path, z.looseObject({ prompt: z.string() }));
  if (!BESIDE.test(prompt)) refuse(`its prompt must be a .md file in the same folder, not ${quote(prompt)}.`);
  if (!readTypedText(join(dirname(path), prompt))?.trim())
    refuse(`its prompt, ${prompt}, is missing or empty.`);
  const agent = readAgent(path);
  if (isBasicRole(agent.role)) refuse(`the role ${agent.role} is taken. A pack's agent needs a new one.`);
  if (agent.model) refuse("the household pays for the model, so a pack cannot choose it. Leave model out.");
  return agent;
}
