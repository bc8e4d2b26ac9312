import { dirname } from "node:path";
import { codeOf, HomieError, messageOf } from "../errors.js";

// https://sqlite.org/rescode.html
const [BUSY, READONLY, IOERR, CORRUPT, FULL, CANTOPEN, NOTADB] = [5, 8, 10, 11, 13, 14, 26];
const IOERR_SHMSIZE = 4874;

// The library gives no code with an error from preparing a statement, only SQLite's words.
const CODES_BY_WORDS: [RegExp, number][] = [
  [/malformed database schema|image is malformed/, CORRUPT],
  [/file is not a database/, NOTADB],
  [/disk I\/O error/, IOERR],
];

function extendedCodeOf(error: unknown): number {
  if (!(error instanceof Error) || codeOf(error) !== "ERR_SQLITE_ERROR") return 0;
  if ("errcode" in error) return Number(error.errcode);
  return CODES_BY_WORDS.find(([words]) => words.test(error.message))?.[1] ?? 0;
}

export const damagedStore = (path: string, cause: string): HomieError =>
  new HomieError(
    "store_damaged",
    `The store at ${path} is damaged: ${cause}. With Homie stopped, run "homie restore FOLDER" to put a backup in its place, or move it away, with any -wal file beside it, to start afresh.`,
  );

/** Why the disk would not take a write, or undefined if the error is about something else. */
export function writeFailure(error: unknown, path: string): HomieError | undefined {
  const extended = extendedCodeOf(error);
  const code = extended & 0xff;
  const failure = (name: string, message: string): HomieError =>
    new HomieError(name, `Cannot write the store at ${path}: ${message}`, { cause: error });
  if (code === FULL || extended === IOERR_SHMSIZE || ["ENOSPC", "EDQUOT"].includes(codeOf(error)))
    return failure("disk_full", "its disk is full. Free some space there.");
  if (code === BUSY) return failure("store_busy", "another program keeps it locked. Close that program.");
  if (![READONLY, IOERR, CANTOPEN].includes(code)) return undefined;
  return failure(
    "store_unwritable",
    `${messageOf(error)}. Check the disk, its free space, and the permissions of ${dirname(path)}.`,
  );
}

/** A fault of the file or its disk, in words. Undefined for any other error, such as a broken constraint. */
export function storeFailure(error: unknown, path: string): HomieError | undefined {
  const isDamage = [CORRUPT, NOTADB].includes(extendedCodeOf(error) & 0xff);
  return isDamage ? damagedStore(path, messageOf(error)) : writeFailure(error, path);
}
