import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { HomieError, messageOf } from "@homie/core";
import { DatabaseSync } from "@photostructure/sqlite";

export const lockPath = (stateDir: string): string => join(stateDir, "owner.lock");

/**
 * Takes the state folder's lock and returns its release, or undefined if it is held. The lock is a write
 * transaction on an empty database: the system drops it when its process ends, however it ends.
 */
export function tryLock(stateDir: string): (() => void) | undefined {
  let database: InstanceType<typeof DatabaseSync> | undefined;
  const release = (): void => {
    if (database?.isOpen) database.close();
  };
  try {
    mkdirSync(stateDir, { recursive: true, mode: 0o700 });
    database = new DatabaseSync(lockPath(stateDir));
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return release;
  } catch (error) {
    release();
    if (/database is locked/.test(messageOf(error))) return undefined;
    throw new HomieError(
      "store_unreadable",
      `Cannot lock the state folder ${stateDir}: ${messageOf(error)}. Check its permissions and the free space, or set HOMIE_STATE_DIR to another folder.`,
    );
  }
}
