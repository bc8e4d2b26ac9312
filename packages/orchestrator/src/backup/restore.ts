import { existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { copyStore, HomieError, messageOf, sideFilesOf } from "@homie/core";
import { type Environment, readEnvironment, tryLock } from "@homie/mcp";
import { type HomieSettings, readHomieSettings } from "../settings.js";
import { copyPrivately, hashOf, unusedPath } from "./files.js";
import { verifyBackup, verifyStoreCopy } from "./manifest.js";
import { backupsDir, DOT_ENV_NAME, placesOf, STORE_NAME, stampOf, storePath } from "./places.js";

export interface RestoreOptions {
  /** A backup, or a copy of the store alone. */
  from: string;
  /** Where Homie is run from. */
  folder: string;
  processEnv: Environment;
  nowMs: number;
}

export interface Restoration {
  /** Absent if the backup has none. */
  store?: string;
  /** Where the store that was there is now. */
  set_aside?: string;
  /** Files that were missing. */
  restored: string[];
  /** Files that differ from the backup's, and were left as they are. */
  kept: string[];
}

async function contentsOf(from: string): Promise<{ store?: string; names: string[] }> {
  if (statSync(from, { throwIfNoEntry: false })?.isFile()) {
    verifyStoreCopy(from);
    return { store: from, names: [] };
  }
  const names = Object.keys((await verifyBackup(from)).files);
  return { store: names.includes(STORE_NAME) ? join(from, STORE_NAME) : undefined, names };
}

/** On a new machine the backup's `.env` is about to be the one in force, so it says where things go. */
function settingsAfter({ from, folder, processEnv }: RestoreOptions, names: string[]): HomieSettings {
  const bringsDotEnv = names.includes(DOT_ENV_NAME) && !existsSync(join(folder, ".env"));
  const dotEnvFolder = bringsDotEnv ? dirname(join(from, DOT_ENV_NAME)) : folder;
  return readHomieSettings(readEnvironment(processEnv, dotEnvFolder), folder);
}

/** Nothing is moved until the new store is whole on this disk. */
function replaceStore(source: string, settings: HomieSettings, nowMs: number): string | undefined {
  const path = storePath(settings);
  const incoming = unusedPath(`${path}.incoming`);
  const present = [path, ...sideFilesOf(path)].filter(existsSync);
  const aside = unusedPath(join(backupsDir(settings), `replaced-${stampOf(nowMs)}`));
  try {
    copyStore(source, incoming);
    if (present.length > 0) mkdirSync(aside, { recursive: true, mode: 0o700 });
    for (const file of present) renameSync(file, join(aside, basename(file)));
    renameSync(incoming, path);
  } finally {
    rmSync(incoming, { force: true });
  }
  return present.includes(path) ? join(aside, basename(path)) : undefined;
}

async function restoreFile(source: string, path: string): Promise<void> {
  const incoming = unusedPath(`${path}.incoming`);
  try {
    await copyPrivately(source, incoming);
    renameSync(incoming, path);
  } finally {
    rmSync(incoming, { force: true });
  }
}

/** Puts the backup's store in place, and each of its files that is missing. It deletes and overwrites nothing. */
export async function restore(options: RestoreOptions): Promise<Restoration> {
  const { from, folder, nowMs } = options;
  const { store, names } = await contentsOf(from);
  const settings = settingsAfter(options, names);
  const unlock = tryLock(settings.stateDir);
  if (!unlock)
    throw new HomieError(
      "already_running",
      `Homie is running on the state folder ${settings.stateDir}. Stop it, then restore.`,
    );
  try {
    const result: Restoration = { restored: [], kept: [] };
    for (const place of placesOf(settings, folder)) {
      for (const name of names.filter((other) => `${other}/`.startsWith(`${place.name}/`))) {
        const [source, path] = [join(from, name), join(place.path, name.slice(place.name.length))];
        if (!existsSync(path)) result.restored.push(await restoreFile(source, path).then(() => path));
        else if ((await hashOf(path)) !== (await hashOf(source))) result.kept.push(path);
      }
    }
    if (!store) return result;
    return { store: storePath(settings), set_aside: replaceStore(store, settings, nowMs), ...result };
  } catch (error) {
    throw new HomieError(
      "restore_failed",
      `The restore stopped: ${messageOf(error)}. Nothing was deleted. Check the free space and the permissions, then run it again.`,
    );
  } finally {
    unlock();
  }
}
