import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { HomieError, messageOf } from "./errors.js";

export type SqlValue = string | number | bigint | null | Uint8Array;

type Database = InstanceType<typeof DatabaseSync>;
type Statement = ReturnType<Database["prepare"]>;

/** The one SQLite file. Each part of Homie owns its tables and declares them with `migrate`. */
export class Store {
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();
  #depth = 0;

  /** `:memory:` opens a store that is not kept. */
  constructor(readonly path: string) {
    try {
      if (path !== ":memory:") {
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        closeSync(openSync(path, "a", 0o600));
      }
      this.#database = new DatabaseSync(path);
      // With WAL, NORMAL keeps every commit through a killed process; only a power cut can lose the last few.
      this.#database.exec(`
        PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;
        CREATE TABLE IF NOT EXISTS formats (owner TEXT PRIMARY KEY, version INTEGER NOT NULL) STRICT`);
    } catch (error) {
      throw new HomieError(
        "store_unreadable",
        `Cannot open the store at ${path}: ${messageOf(error)}. Check its permissions and the free space, or set HOMIE_STATE_DIR to another folder.`,
      );
    }
  }

  /** Runs the steps that this store has not had yet. Released steps never change: append new ones. */
  migrate(owner: string, steps: readonly string[]): void {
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
      for (const step of steps.slice(version)) this.#database.exec(step);
      this.run("INSERT OR REPLACE INTO formats VALUES (?, ?)", owner, steps.length);
    });
  }

  run(sql: string, ...values: SqlValue[]): { changes: number; lastId: number } {
    const result = this.#prepared(sql).run(...values);
    return { changes: Number(result.changes), lastId: Number(result.lastInsertRowid) };
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    // Stepping to the end releases the statement; one left open would hold its transaction.
    return this.all<Row>(sql, ...values)[0];
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** All or nothing. `work` must be synchronous; calls may nest. */
  transaction<T>(work: () => T): T {
    const outermost = this.#depth === 0;
    this.run(outermost ? "BEGIN IMMEDIATE" : "SAVEPOINT nested");
    this.#depth += 1;
    try {
      const result = work();
      this.run(outermost ? "COMMIT" : "RELEASE nested");
      return result;
    } catch (error) {
      // SQLite has already rolled back after some errors, such as a full disk.
      if (this.#database.isTransaction)
        this.#database.exec(outermost ? "ROLLBACK" : "ROLLBACK TO nested; RELEASE nested");
      throw error;
    } finally {
      this.#depth -= 1;
    }
  }

  close(): void {
    this.#statements.clear();
    if (this.#database.isOpen) this.#database.close();
  }

  #prepared(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#database.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}
