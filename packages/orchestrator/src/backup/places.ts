import { dirname, join } from "node:path";
import type { HomieSettings } from "../settings.js";

/** A file or folder that a person would miss: its name in a backup, and where it lives. */
export interface Place {
  name: string;
  path: string;
}

export const STORE_NAME = "state/homie.db";
export const DOT_ENV_NAME = "household/.env";

export const storePath = ({ stateDir }: HomieSettings): string => join(stateDir, "homie.db");
export const backupsDir = ({ stateDir }: HomieSettings): string => join(stateDir, "backups");

/** All but the store, which cannot be copied as a plain file. `folder` is where Homie is run from. */
export function placesOf(settings: HomieSettings, folder: string): Place[] {
  const within = (group: string, dir: string, names: string[]): Place[] =>
    names.map((name) => ({ name: `${group}/${name}`, path: join(dir, name) }));
  return [
    { name: DOT_ENV_NAME, path: join(folder, ".env") },
    { name: "household/homie.yaml", path: settings.configPath },
    ...within("household", dirname(settings.configPath), ["experiences", "agents", "languages"]),
    ...within("state", settings.stateDir, ["owner-token", "packs", "history", "switchboard"]),
  ];
}

/** For a name that sorts by time, such as `2027-01-04T07-00-00Z`. */
export const stampOf = (ms: number): string =>
  `${new Date(ms).toISOString().slice(0, 19).replaceAll(":", "-")}Z`;
