import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { HomieError, messageOf } from "../errors.js";
import { Connection } from "./connection.js";
import { damagedStore, storeFailure } from "./failures.js";
import { PART_STEPS, STORE_FORMAT } from "./format.js";

const DISK_VFS = process.platform === "win32" ? "win32" : "unix";
const LARGEST_IDLE_WAL_BYTES = 8 * 1024 * 1024;
const HEADER_BYTES = 100;

/** SQLite's files beside a store. They hold its newest changes, and belong to that one file. */
export const sideFilesOf = (path: string): string[] => [`${path}-wal`, `${path}-shm`];

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

function cannotOpen(error: unknown, path: string): HomieError {
  if (error instanceof HomieError) return error;
  const failure = storeFailure(error, path);
  if (failure && failure.code !== "store_unwritable") return failure;
  return new HomieError(
    "store_unreadable",
    `Cannot open the store at ${path}: ${messageOf(error)}. Check its permissions and the free space, or set HOMIE_STATE_DIR to another folder.`,
  );
}

// On closing, a writer folds a log that it finds into the file, and a reader leaves behind an empty log that it made.
const openToRead = (path: string): Connection =>
  new Connection(path, { readOnly: existsSync(`${path}-wal`) });

function readFormat(connection: Connection, path: string): number | undefined {
  const tooNew = (found: string, known: number): HomieError =>
    new HomieError(
      "store_too_new",
      `The store at ${path} was written by a newer Homie (${found}; this one reads up to ${known}). It is left as it is. Upgrade Homie, or go back to an older backup with "homie restore FOLDER".`,
    );
  const format = Number(connection.value("SELECT * FROM pragma_user_version"));
  if (format > STORE_FORMAT) throw tooNew(`format ${format}`, STORE_FORMAT);
  const hasFormats = connection.value("SELECT max(name = 'formats') FROM sqlite_schema");
  if (hasFormats === null) return undefined;
  if (!hasFormats) throw damagedStore(path, "it is a database, but not Homie's");
  const parts = String(connection.value("SELECT json_group_object(owner, version) FROM formats"));
  for (const [owner, version] of Object.entries(JSON.parse(parts) as Record<string, number>)) {
    const known = PART_STEPS[owner] ?? version;
    if (version > known) throw tooNew(`${owner} format ${version}`, known);
  }
  return format;
}

/**
 * The format of the store at `path`, or undefined if there is none yet. Throws if this Homie must not write to it.
 * `thorough` reads every page.
 */
export function inspectStore(path: string, { thorough = false } = {}): number | undefined {
  if (!existsSync(path)) return undefined;
  let connection: Connection | undefined;
  try {
    // SQLite takes a file this short for a new one, and deletes its log.
    const bytes = sizeOf(path);
    if (bytes === 0) return undefined;
    if (bytes < HEADER_BYTES) throw damagedStore(path, "it is too short to be a database");
    connection = openToRead(path);
    const format = readFormat(connection, path);
    const verdict = thorough ? String(connection.value("SELECT * FROM pragma_quick_check")) : "ok";
    if (verdict !== "ok")
      throw damagedStore(path, verdict.split("\n").find((line) => !line.startsWith("***")) ?? verdict);
    return format;
  } catch (error) {
    throw cannotOpen(error, path);
  } finally {
    connection?.close();
  }
}

/** The copy appears whole or not at all, only its owner can read it, and it never takes another file's place. */
export function writeCopy(connection: Connection, path: string): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const file = openSync(draft, "w", 0o600);
  try {
    // A copy of a database that is in memory would be made in memory too, unless it is told otherwise.
    connection.copyInto(`${pathToFileURL(draft).href}?vfs=${DISK_VFS}`);
    fsyncSync(file);
    if (existsSync(path)) throw new HomieError("conflict", `${path} exists already.`);
    renameSync(draft, path);
  } finally {
    closeSync(file);
    rmSync(draft, { force: true });
  }
}

/** A consistent copy, even while another process writes. Inspect the store first: errors here are the system's own. */
export function copyStore(from: string, to: string): void {
  const connection = openToRead(from);
  try {
    writeCopy(connection, to);
  } finally {
    connection.close();
  }
}

/** A free name among the copies that are kept beside a store. */
export function keptCopyPath(path: string, label: string): string {
  for (let count = 1; ; count += 1) {
    const name = `${basename(path, ".db")}-${label}${count > 1 ? `.${count}` : ""}.db`;
    const copy = join(dirname(path), "backups", name);
    if (![copy, ...sideFilesOf(copy)].some(existsSync)) return copy;
  }
}

function keepCopyBeforeUpgrade(path: string, format: number): void {
  const copy = keptCopyPath(path, `format-${format}`);
  try {
    copyStore(path, copy);
  } catch (error) {
    if (storeFailure(error, path)?.code === "store_damaged") throw error;
    throw new HomieError(
      "store_unwritable",
      `The store at ${path} needs an upgrade, but the copy that comes first could not be written to ${copy}: ${messageOf(error)}. It is left as it is. Free some space there.`,
    );
  }
}

/** A log whose store was moved or emptied holds that store's last changes, and SQLite would delete it. */
function keepOrphanedLog(path: string): void {
  // In this order, a store that another process is making just now is never taken for an empty one.
  if (!existsSync(`${path}-wal`) || sizeOf(`${path}-wal`) === 0 || sizeOf(path) > 0) return;
  const copy = keptCopyPath(path, "lost");
  mkdirSync(dirname(copy), { recursive: true, mode: 0o700 });
  renameSync(`${path}-wal`, `${copy}-wal`);
}

/** Opens a store for writing, or makes it. A newer or damaged one is refused before a byte is written. */
export function openStoreFile(path: string, { thorough = false } = {}): Connection {
  let connection: Connection | undefined;
  try {
    const format = path === ":memory:" ? undefined : inspectStore(path, { thorough });
    if (format !== undefined && format < STORE_FORMAT) keepCopyBeforeUpgrade(path, format);
    if (format === undefined && path !== ":memory:") keepOrphanedLog(path);
    // Closing a file drops this process's locks on it, so one that may be in use is not touched.
    if (path !== ":memory:" && !existsSync(path)) {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      closeSync(openSync(path, "a", 0o600));
    }
    connection = new Connection(path);
    // With WAL, NORMAL keeps every commit through a killed process; only a power cut can lose the last few.
    connection.exec(
      `PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = ${LARGEST_IDLE_WAL_BYTES}`,
    );
    if (format !== STORE_FORMAT) {
      connection.exec(`BEGIN IMMEDIATE;
        CREATE TABLE IF NOT EXISTS formats (owner TEXT PRIMARY KEY, version INTEGER NOT NULL) STRICT;
        PRAGMA user_version = ${STORE_FORMAT}; COMMIT`);
    }
    // The side files appear with the first read, and the caller notes which they are.
    connection.value("SELECT count(*) FROM formats");
    return connection;
  } catch (error) {
    connection?.close();
    throw cannotOpen(error, path);
  }
}
