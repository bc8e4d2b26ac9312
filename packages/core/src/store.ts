import { renameSync, rmSync, statSync } from "node:fs";
import { HomieError } from "./errors.js";
import type { Connection, SqlValue, Write } from "./store/connection.js";
import { storeFailure, writeFailure } from "./store/failures.js";
import { keptCopyPath, openStoreFile, sideFilesOf, writeCopy } from "./store/files.js";
import { History } from "./store/history.js";
import { Overflow } from "./store/overflow.js";

export type { SqlValue };

/** SQL, or a function for what SQL cannot do. */
export type MigrationStep = string | ((store: Store) => void);

/** Changes are repeated from their SQL after a full disk, so it must take time and chance as values. */
const onlyReads = (sql: string): boolean =>
  /^\s*SELECT\b/i.test(sql) || (/^\s*WITH\b/i.test(sql) && !/\b(INSERT|UPDATE|DELETE)\b/i.test(sql));

const identityOf = (path: string): bigint | undefined =>
  statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

interface OpenedFiles {
  path: string;
  identity: bigint | undefined;
  sideIdentities: string;
}

const filesAt = (path: string): OpenedFiles => ({
  path,
  identity: identityOf(path),
  sideIdentities: sideFilesOf(path).map(identityOf).join(),
});

/** The one SQLite file. Each part of Homie owns its tables and declares them with `migrate`. */
export class Store {
  readonly history = new History(this);
  #file: Connection;
  #opened: OpenedFiles;
  #mayOverflow = false;
  #overflow: Overflow | undefined;
  #damage: HomieError | undefined;
  /** Those of the open transaction. */
  #writes: Write[] = [];
  #depth = 0;

  /** `:memory:` opens a store that is not kept. `thorough` first checks every page for damage. */
  constructor(
    readonly path: string,
    options: { thorough?: boolean } = {},
  ) {
    this.#file = openStoreFile(path, options);
    this.#opened = filesAt(path);
  }

  get isOpen(): boolean {
    return this.#file.isOpen;
  }

  /** Why changes are not reaching the disk, or the damage that a statement has met. */
  get trouble(): HomieError | undefined {
    return this.#damage ?? this.#overflow?.cause;
  }

  /** How many transactions are only in memory. */
  get unsaved(): number {
    return this.#overflow?.unsaved ?? 0;
  }

  /** Runs the steps that this store has not had yet, all or none. Released steps never change: append new ones. */
  migrate(owner: string, steps: readonly MigrationStep[]): void {
    const versionNow = (): number =>
      this.get<{ version: number }>("SELECT version FROM formats WHERE owner = ?", owner)?.version ?? 0;
    if (versionNow() === steps.length) return;
    this.transaction(() => {
      const version = versionNow();
      if (version > steps.length) {
        throw new HomieError(
          "store_too_new",
          `The store at ${this.path} was written by a newer Homie (${owner} format ${version}; this one reads up to ${steps.length}). Upgrade Homie.`,
        );
      }
      for (const step of steps.slice(version)) {
        if (typeof step === "string") this.#write({ sql: step }, (connection) => connection.exec(step));
        else step(this);
      }
      this.run("INSERT OR REPLACE INTO formats VALUES (?, ?)", owner, steps.length);
    });
  }

  run(sql: string, ...values: SqlValue[]): { changes: number; lastId: number } {
    return this.#execute(sql, values, (connection) => connection.run(sql, values));
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    // Stepping to the end releases the statement; one left open would hold its transaction.
    return this.all<Row>(sql, ...values)[0];
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#execute(sql, values, (connection) => connection.all<Row>(sql, values));
  }

  /** All or nothing. `work` must be synchronous; calls may nest. */
  transaction<T>(work: () => T): T {
    const outermost = this.#depth === 0;
    const writesBefore = this.#writes.length;
    if (outermost) this.#attempt((connection) => connection.run("BEGIN IMMEDIATE"));
    else this.run("SAVEPOINT nested");
    this.#depth += 1;
    try {
      const result = work();
      if (outermost) this.#commit();
      else this.run("RELEASE nested");
      return result;
    } catch (error) {
      this.#writes.length = writesBefore;
      if (this.#current.inTransaction)
        this.#current.exec(outermost ? "ROLLBACK" : "ROLLBACK TO nested; RELEASE nested");
      throw error;
    } finally {
      this.#depth -= 1;
    }
  }

  /**
   * From now on a change that the disk refuses is made in memory, until `save` gets it onto the disk. It is for the
   * process that stays: a command that ends at once must fail instead.
   */
  carryOnInMemory(): void {
    this.#mayOverflow = true;
  }

  /** Tries to save what is only in memory. `conflicts` could not be, as another process contradicted them. */
  save(): { saved: boolean; conflicts: number } {
    const overflow = this.#overflow;
    if (!overflow) return { saved: true, conflicts: 0 };
    if (overflow.save()) this.#leaveOverflow();
    const { cause, conflicts } = overflow;
    if (!cause) overflow.conflicts = 0;
    return { saved: !cause, conflicts };
  }

  /**
   * An open file that was deleted can still be read. This writes it back, or under another name if a different file
   * has taken its place, and returns where. Undefined if nothing was amiss.
   */
  writeBackIfDeleted(): string | undefined {
    const { path, identity, sideIdentities } = this.#opened;
    if (path === ":memory:") return undefined;
    const found = filesAt(path);
    if (found.identity === identity && found.sideIdentities === sideIdentities) return undefined;
    // Without the same side files, other processes see an older store than this one does.
    const isOursToWrite = found.identity === undefined || found.identity === identity;
    try {
      return this.#moveTo(isOursToWrite ? path : keptCopyPath(this.path, "rescued"));
    } catch (error) {
      throw this.#explained(error);
    }
  }

  /** Leaves everything in the one file, unless another process has the store open. */
  close(): void {
    if (!this.isOpen) return;
    this.save();
    this.#leaveOverflow();
    if (!this.#damage) this.#file.checkpoint("TRUNCATE");
    this.#file.close();
  }

  get #current(): Connection {
    return this.#overflow?.connection ?? this.#file;
  }

  #execute<T>(sql: string, values: SqlValue[], work: (connection: Connection) => T): T {
    const isPragma = sql.startsWith("PRAGMA");
    if (!isPragma && !onlyReads(sql)) return this.#write({ sql, values }, work);
    try {
      return work(isPragma ? this.#file : this.#current);
    } catch (error) {
      throw this.#explained(error);
    }
  }

  #write<T>(write: Write, work: (connection: Connection) => T): T {
    this.#overflow?.assertRoom();
    // SQLite ends a transaction by itself on some errors. What is left of it must not commit alone.
    if (this.#depth > 0 && !this.#current.inTransaction)
      throw this.trouble ?? new HomieError("store_unwritable", "The change was rolled back. Try again.");
    const result = this.#attempt(work);
    if (this.#depth > 0) this.#writes.push(write);
    else this.#overflow?.owe([write]);
    return result;
  }

  #commit(): void {
    this.#attempt((connection) => connection.run("COMMIT"));
    if (this.#writes.length > 0) this.#overflow?.owe(this.#writes);
    this.#writes = [];
  }

  /** If the disk refuses, the open transaction is made again in memory and `work` goes on there. */
  #attempt<T>(work: (connection: Connection) => T): T {
    try {
      return work(this.#current);
    } catch (error) {
      const refusal = this.#mayOverflow && !this.#overflow && writeFailure(error, this.path);
      if (!refusal) throw this.#explained(error);
      try {
        this.#file.rollBack();
        this.#overflow = new Overflow(this.#file, this.path, refusal);
      } catch {
        throw refusal;
      }
      const copy = this.#current;
      if (this.#depth > 0) copy.run("BEGIN IMMEDIATE");
      for (const write of this.#writes) copy.repeat(write);
      return work(copy);
    }
  }

  #explained(error: unknown): unknown {
    const failure = storeFailure(error, this.path);
    if (failure?.code === "store_damaged") this.#damage ??= failure;
    return failure ?? error;
  }

  #moveTo(path: string): string {
    const whole = `${path}.${process.pid}.whole`;
    writeCopy(this.#current, whole);
    for (const stale of sideFilesOf(path)) rmSync(stale, { force: true });
    renameSync(whole, path);
    const file = openStoreFile(path);
    this.#leaveOverflow();
    this.#file.close();
    [this.#file, this.#opened] = [file, filesAt(path)];
    return path;
  }

  #leaveOverflow(): void {
    this.#overflow?.close();
    this.#overflow = undefined;
  }
}
