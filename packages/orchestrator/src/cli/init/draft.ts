import { chmodSync, existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { HomieError, messageOf, parseYaml, readTypedText, writeFileAtomically } from "@homie/core";
import { type Environment, readEnvironment } from "@homie/mcp";
import { type HomieConfig, homieConfig } from "../../config.js";
import { type HomieSettings, readHomieSettings } from "../../settings.js";
import { amendConfig, type ConfigChange } from "./config-file.js";
import { amendEnv } from "./env-file.js";

const ENV_HEADING = "# Homie's addresses and secrets. Keep this file to yourself.\n";
const CONFIG_HEADING = '# How Homie behaves in this home. Run "homie check" after a change.\n';

function amendFile(path: string, heading: string, amend: (text: string) => string): void {
  const before = readTypedText(path);
  const after = amend(before ?? heading);
  try {
    // A link keeps leading to its file.
    const file = existsSync(path) ? realpathSync(path) : path;
    if (after === before) return chmodSync(file, 0o600);
    const usesCrLf = before !== undefined && readFileSync(file).includes("\r\n");
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileAtomically(file, usesCrLf ? after.replaceAll("\n", "\r\n") : after);
  } catch (error) {
    throw new HomieError(
      "cannot_write",
      `Cannot write ${path}: ${messageOf(error)}. Run "homie init" as the user who owns that folder.`,
    );
  }
}

/** The answers so far, over what the files and the environment hold. Nothing is written until `save`. */
export class Draft {
  readonly environment: Environment;
  readonly #values: Record<string, string> = {};
  readonly #changes: ConfigChange[] = [];
  #config: HomieConfig;

  constructor(
    private readonly folder: string,
    private readonly processEnv: Environment,
  ) {
    this.environment = readEnvironment(processEnv, folder);
    this.#config = this.#configWith([]);
  }

  get config(): HomieConfig {
    return this.#config;
  }

  /** Throws if one of `trial` is not valid. */
  settings(trial: Environment = {}): HomieSettings {
    return readHomieSettings({ ...this.environment, ...this.#values, ...trial }, this.folder);
  }

  set(values: Readonly<Record<string, string>>): void {
    Object.assign(this.#values, values);
  }

  change(change: ConfigChange): void {
    this.#config = this.#configWith([...this.#changes, change]);
    this.#changes.push(change);
  }

  /** Settings that the shell gives another value, which wins over the file's. */
  overridden(): string[] {
    return Object.keys(this.#values).filter(
      (name) => ![undefined, this.#values[name]].includes(this.processEnv[name]),
    );
  }

  /** Returns the files' paths. */
  save(): string[] {
    const [dotEnv, { configPath }] = [join(this.folder, ".env"), this.settings()];
    amendFile(dotEnv, ENV_HEADING, (text) => amendEnv(text, this.#values));
    amendFile(configPath, CONFIG_HEADING, (text) => amendConfig(text, this.#changes));
    return [dotEnv, configPath];
  }

  #configWith(changes: readonly ConfigChange[]): HomieConfig {
    const { configPath } = readHomieSettings(this.environment, this.folder);
    return parseYaml(amendConfig(readTypedText(configPath) ?? "", changes), homieConfig, configPath);
  }
}
