import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, copyStore, HomieError, inspectStore, messageOf } from "@homie/core";
import { lostStore, VERSION } from "@homie/mcp";
import type { HomieSettings } from "../settings.js";
import { copyPrivately, filesIn, hashOf, unusedPath } from "./files.js";
import { MANIFEST, type Manifest, verifyBackup } from "./manifest.js";
import { backupsDir, type Place, placesOf, STORE_NAME, stampOf, storePath } from "./places.js";

export interface BackupOptions {
  settings: HomieSettings;
  /** Where Homie is run from. */
  folder: string;
  /** A new folder, or one to make a dated folder in. */
  to?: string;
  nowMs: number;
}

export interface Backup {
  path: string;
  made_at: string;
  files: string[];
  bytes: number;
}

function destination({ settings, to, nowMs }: BackupOptions): string {
  if (to !== undefined && !existsSync(to)) return to;
  if (to !== undefined && (!statSync(to).isDirectory() || existsSync(join(to, MANIFEST))))
    throw new HomieError(
      "conflict",
      `${to} exists already, and a backup never overwrites. Give another name.`,
    );
  return unusedPath(join(to ?? backupsDir(settings), `homie-backup-${stampOf(nowMs)}`));
}

async function copyAll(
  store: string | undefined,
  places: Place[],
  draft: string,
): Promise<Manifest["files"]> {
  const files: Manifest["files"] = {};
  // The store goes first: a row that leaves it meanwhile is then in the logs.
  if (store) {
    copyStore(store, join(draft, STORE_NAME));
    files[STORE_NAME] = await hashOf(join(draft, STORE_NAME));
  }
  for (const { name, path } of places.flatMap((place) => filesIn(place))) {
    try {
      files[name] = await copyPrivately(path, join(draft, name));
    } catch (error) {
      // A running Homie rotates its logs.
      if (codeOf(error) !== "ENOENT" || existsSync(path)) throw error;
    }
  }
  return files;
}

/** Whether or not Homie runs. It changes nothing, and the backup has its name only once it has been read back whole. */
export async function backUp(options: BackupOptions): Promise<Backup> {
  const { settings, folder, nowMs } = options;
  const loss = lostStore(settings);
  if (loss) throw loss;
  const hasStore = inspectStore(storePath(settings), { thorough: true }) !== undefined;
  const places = placesOf(settings, folder).filter((place) => existsSync(place.path));
  if (!hasStore && places.length === 0)
    throw new HomieError(
      "not_found",
      `There is nothing to back up in ${settings.stateDir} or ${folder}. Run this where Homie runs, with the same HOMIE_STATE_DIR.`,
    );
  const path = destination(options);
  const inside = places.find((place) => join(path, "/").startsWith(join(place.path, "/")));
  if (inside)
    throw new HomieError(
      "invalid_input",
      `A backup cannot go inside ${inside.path}, which it copies. Give another folder.`,
    );
  const draft = unusedPath(`${path}.unfinished-${process.pid}`);
  try {
    mkdirSync(draft, { recursive: true, mode: 0o700 });
    const files = await copyAll(hasStore ? storePath(settings) : undefined, places, draft);
    const manifest: Manifest = { version: 1, homie: VERSION, made_at: new Date(nowMs).toISOString(), files };
    writeFileSync(join(draft, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`, {
      mode: 0o600,
      flush: true,
    });
    await verifyBackup(draft);
    // This fails if another backup has taken the name meanwhile.
    renameSync(draft, path);
    const names = Object.keys(files);
    const bytes = names.reduce((sum, name) => sum + statSync(join(path, name)).size, 0);
    return { path, made_at: manifest.made_at, files: names, bytes };
  } catch (error) {
    if (existsSync(draft)) rmSync(draft, { recursive: true });
    throw new HomieError(
      "backup_failed",
      `No backup was made at ${path}: ${messageOf(error)}. Check the free space and the permissions there, or give a folder on another disk.`,
    );
  }
}
