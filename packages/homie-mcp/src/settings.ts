import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { HomieError, readTypedText, unquote, validate } from "@homie/core";
import { parse as parseDotEnv } from "dotenv";
import envPaths from "env-paths";
import { z } from "zod";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Settings {
  haUrl?: string;
  haToken?: string;
  /** A PEM file of the authority that signed Home Assistant's certificate. */
  haCaFile?: string;
  stateDir: string;
  cacheDir: string;
  search: "words" | "semantic";
  /** A mirror of huggingface.co, for the search model. */
  modelEndpoint?: string;
  configPath: string;
  /** Whether `HOMIE_CONFIG` named the file, which must then exist. */
  configNamed: boolean;
  host: string;
  port: number;
  /** With no trailing slash. */
  publicUrl?: string;
  ownerToken?: string;
  logLevel: "debug" | "info" | "warn" | "error" | "silent";
}

const text = z.string().optional();
const variables = z.object({
  HA_URL: text,
  HA_TOKEN: text,
  HA_CA_FILE: text,
  HOMIE_STATE_DIR: text,
  HOMIE_CACHE_DIR: text,
  HOMIE_SEARCH: z.enum(["words", "semantic"]).default("semantic"),
  HF_ENDPOINT: text,
  HOMIE_CONFIG: text,
  HOMIE_HOST: z.string().default("127.0.0.1"),
  HOMIE_PORT: z.number().int().min(0).max(65_535).default(4445),
  HOMIE_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: "must be a web address, such as http://192.168.1.20:4446." })
    .optional(),
  HOMIE_TOKEN: text,
  HOMIE_LOG: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
});

/** The process's environment over the `.env` file in `folder`. A blank value counts as not set. */
export function readEnvironment(processEnv: Environment, folder: string): Environment {
  const path = join(folder, ".env");
  const source = readTypedText(path) ?? "";
  // dotenv takes time in the square of a run of blank lines.
  const filled = source
    .split("\n")
    .filter((line) => line.trim())
    .join("\n");
  const fromFile = Object.entries(parseDotEnv(filled)).map(
    ([key, value]) => [key.toUpperCase(), value] as const,
  );
  const known = new Set(fromFile.map(([key]) => key));
  for (const [index, line] of source.split("\n").entries()) {
    const key = /^\s*(?:export\s+)?((?:HA|HOMIE|ANTHROPIC|DISCORD)_\w+)/i.exec(line)?.[1]?.toUpperCase();
    if (key && !known.has(key))
      throw new HomieError("invalid_file", `${path}:${index + 1}: write it as ${key}=value.`);
  }
  const tidied = [...fromFile, ...Object.entries(processEnv)].map(
    ([key, value = ""]) => [key, unquote(value.trim())] as const,
  );
  // A blank in the process still hides the file's value, so `HA_URL= npm start` plays the demo.
  return Object.fromEntries([...new Map(tidied)].filter(([, value]) => value !== ""));
}

const platformFolders = envPaths("homie", { suffix: "" });
const checkoutState = fileURLToPath(new URL("../../../state", import.meta.url));

/** Relative paths are taken from `folder`. */
export function readSettings(environment: Environment, folder: string): Settings {
  const named = Object.keys(variables.shape).map((key) => [key, environment[key]]);
  const values = validate(variables, Object.fromEntries(named));
  const toPath = (path: string | undefined): string | undefined =>
    path && resolve(folder, path.replace(/^~(?=$|[/\\])/, homedir()));
  const isCheckout = existsSync(join(checkoutState, "README.md"));
  return {
    haUrl: values.HA_URL,
    haToken: values.HA_TOKEN,
    haCaFile: toPath(values.HA_CA_FILE),
    stateDir: toPath(values.HOMIE_STATE_DIR) ?? (isCheckout ? checkoutState : platformFolders.data),
    cacheDir: toPath(values.HOMIE_CACHE_DIR) ?? platformFolders.cache,
    search: values.HOMIE_SEARCH,
    modelEndpoint: values.HF_ENDPOINT,
    configPath: toPath(values.HOMIE_CONFIG) ?? join(folder, "homie.yaml"),
    configNamed: values.HOMIE_CONFIG !== undefined,
    host: values.HOMIE_HOST,
    port: values.HOMIE_PORT,
    publicUrl: values.HOMIE_PUBLIC_URL?.replace(/\/+$/, ""),
    ownerToken: values.HOMIE_TOKEN,
    logLevel: values.HOMIE_LOG,
  };
}
