import { randomUUID } from "node:crypto";
import { HomieError, messageOf } from "../errors.js";
import { Connection, type Write } from "./connection.js";
import { storeFailure } from "./failures.js";

const MOST_UNSAVED_MB = 64;
const SAVED_AT_ONCE = 500;
// A nearly full disk takes some writes and refuses the next, and each new copy costs the store's size in memory.
const CALM_SAVES = 60;

const sizeOf = (writes: readonly Write[]): number =>
  writes
    .flatMap(({ values = [] }) => values)
    .reduce<number>((sum, value) => sum + 16 + (typeof value === "string" ? value.length : 0), 64);

/** Stands in for a file that takes no writes: a copy in memory to work on, and the changes that the file is owed. */
export class Overflow {
  /** Changes that could not be saved because another process had made one that contradicts them. */
  conflicts = 0;
  readonly #owed: (readonly Write[])[] = [];
  #owedBytes = 0;
  #copy: Connection;
  #fileVersion: unknown;
  #calmSaves = 0;

  constructor(
    private readonly file: Connection,
    private readonly path: string,
    /** Undefined while the file takes writes. */
    public cause: HomieError | undefined,
  ) {
    this.#copy = this.#copyFile();
  }

  get unsaved(): number {
    return this.#owed.length;
  }

  /** It follows what other processes do get into the file, such as a revoked token. */
  get connection(): Connection {
    if (!this.#copy.inTransaction && this.#versionOfFile() !== this.#fileVersion) {
      const stale = this.#copy;
      this.#copy = this.#copyFile();
      stale.close();
    }
    return this.#copy;
  }

  assertRoom(): void {
    if (!this.cause || this.#owedBytes < MOST_UNSAVED_MB * 1024 * 1024) return;
    throw new HomieError(
      this.cause.code,
      `${this.cause.message} ${MOST_UNSAVED_MB} MB of changes wait in memory, and Homie takes no more until they are saved.`,
    );
  }

  /** One transaction, committed in the copy. While the file takes writes, it gets this at once. */
  owe(writes: readonly Write[]): void {
    this.#owed.push(writes);
    this.#owedBytes += sizeOf(writes);
    if (!this.cause) this.#pay();
  }

  /** Saves what the file takes. True once it has done so for long enough that the copy is not worth keeping. */
  save(): boolean {
    // SQLite's log can be used again once it is folded in.
    this.file.checkpoint("PASSIVE");
    this.#pay();
    return !this.cause && ++this.#calmSaves >= CALM_SAVES;
  }

  close(): void {
    this.#copy.close();
  }

  /** Oldest first, and never part of a transaction. */
  #pay(): void {
    const { file } = this;
    try {
      while (this.#owed.length > 0) {
        const batch = this.#owed.slice(0, SAVED_AT_ONCE);
        file.withoutWaiting(() => file.exec("BEGIN IMMEDIATE"));
        const conflicts = batch.filter((writes) => !this.#repeat(file, writes)).length;
        file.exec("COMMIT");
        this.conflicts += conflicts;
        for (const writes of this.#owed.splice(0, batch.length)) this.#owedBytes -= sizeOf(writes);
      }
      this.cause = undefined;
    } catch (error) {
      file.rollBack();
      this.cause = storeFailure(error, this.path) ?? new HomieError("store_unwritable", messageOf(error));
      this.#calmSaves = 0;
    }
  }

  #versionOfFile(): unknown {
    return this.file.all<{ data_version: number }>("PRAGMA data_version")[0]?.data_version;
  }

  #copyFile(): Connection {
    const location = `file:/${randomUUID()}?vfs=memdb`;
    const copy = new Connection(location);
    try {
      const version = this.#versionOfFile();
      this.file.copyInto(location);
      for (const writes of this.#owed) this.#repeat(copy, writes);
      this.#fileVersion = version;
      return copy;
    } catch (error) {
      copy.close();
      throw error;
    }
  }

  /** False if the data no longer allows it. */
  #repeat(connection: Connection, writes: readonly Write[]): boolean {
    connection.run("SAVEPOINT owed");
    try {
      for (const write of writes) connection.repeat(write);
      connection.run("RELEASE owed");
      return true;
    } catch (error) {
      if (storeFailure(error, this.path)) throw error;
      connection.exec("ROLLBACK TO owed; RELEASE owed");
      return false;
    }
  }
}
