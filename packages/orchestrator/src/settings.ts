import { dirname, join } from "node:path";
import { validate } from "@homie/core";
import { type Environment, readSettings, type Settings } from "@homie/mcp";
import { z } from "zod";

export interface HomieSettings extends Settings {
  /** With one, the brain is `claude`. */
  anthropicKey?: string;
  anthropicUrl?: string;
  model?: string;
  discordToken?: string;
  discordApiUrl?: string;
  /** How many times faster than life runs play. */
  speed?: number;
  /** The household's own files, beside `homie.yaml`. */
  experiencesDir: string;
  agentsDir: string;
  packsDir: string;
}

const text = z.string().optional();
const address = z
  .url({ protocol: /^https?$/, error: "must be a web address, starting with http." })
  .optional();
const variables = z.object({
  ANTHROPIC_API_KEY: text,
  ANTHROPIC_BASE_URL: address,
  HOMIE_MODEL: text,
  DISCORD_TOKEN: text,
  DISCORD_API_URL: address,
  HOMIE_SPEED: z.number().min(1).max(600).optional(),
});

export function readHomieSettings(environment: Environment, folder: string): HomieSettings {
  const values = validate(
    variables,
    Object.fromEntries(Object.keys(variables.shape).map((key) => [key, environment[key]])),
  );
  const settings = readSettings(environment, folder);
  return {
    ...settings,
    anthropicKey: values.ANTHROPIC_API_KEY,
    anthropicUrl: values.ANTHROPIC_BASE_URL,
    model: values.HOMIE_MODEL,
    discordToken: values.DISCORD_TOKEN,
    discordApiUrl: values.DISCORD_API_URL,
    speed: values.HOMIE_SPEED,
    experiencesDir: join(dirname(settings.configPath), "experiences"),
    agentsDir: join(dirname(settings.configPath), "agents"),
    packsDir: join(settings.stateDir, "packs"),
  };
}
