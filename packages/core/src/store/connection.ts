import { DatabaseSync } from "@photostructure/sqlite";

export type SqlValue = string | number | bigint | null | Uint8Array;

/** A change, as it can be made again. With no values it is a script, which may hold several statements. */
export interface Write {
  sql: string;
  values?: SqlValue[];
}

type Database = InstanceType<typeof DatabaseSync>;
type Statement = ReturnType<Database["prepare"]>;

const BUSY_WAIT = "PRAGMA busy_timeout = 5000";

/**
 * One SQLite connection. It throws SQLite's own errors. The library cannot finalize a prepared statement, so after
 * `run` or `all` a closed connection holds its file and its memory until the garbage collector comes.
 */
export class Connection {
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();
  #kept: unknown;

  constructor(location: string, { readOnly = false } = {}) {
    this.#database = new DatabaseSync(location, { readOnly });
    this.#database.function("keep_value", { directOnly: true }, (value: unknown) => {
      this.#kept = value;
      return null;
    });
    // Scratch space is in memory, so that reading and rolling back need no room on the disk.
    this.exec(`${BUSY_WAIT}; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY`);
  }

  get isOpen(): boolean {
    return this.#database.isOpen;
  }

  get inTransaction(): boolean {
    return this.isOpen && this.#database.isTransaction;
  }

  exec(script: string): void {
    this.#database.exec(script);
  }

  run(sql: string, values: readonly SqlValue[] = []): { changes: number; lastId: number } {
    const result = this.#prepared(sql).run(...values);
    return { changes: Number(result.changes), lastId: Number(result.lastInsertRowid) };
  }

  all<Row>(sql: string, values: readonly SqlValue[] = []): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** The one value that a query gives, with no prepared statement left behind. */
  value(sql: string): unknown {
    this.exec(`SELECT keep_value((${sql}))`);
    return this.#kept;
  }

  /** Moves SQLite's log into the file, as far as the disk and other connections allow just now. */
  checkpoint(mode: "PASSIVE" | "TRUNCATE"): void {
    try {
      this.withoutWaiting(() => this.exec(`PRAGMA wal_checkpoint(${mode})`));
    } catch {
      // The log is as safe a place as the file.
    }
  }

  withoutWaiting(work: () => void): void {
    this.exec("PRAGMA busy_timeout = 0");
    try {
      work();
    } finally {
      this.exec(BUSY_WAIT);
    }
  }

  repeat({ sql, values }: Write): void {
    if (values) this.all(sql, values);
    else this.exec(sql);
  }

  /** SQLite has already rolled back after some errors, such as a full disk. */
  rollBack(): void {
    if (this.inTransaction) this.exec("ROLLBACK");
  }

  /** Everything committed, as of one moment, into an empty database. Row ids stay as they are. */
  copyInto(location: string): void {
    this.exec(`VACUUM INTO '${location.replaceAll("'", "''")}'`);
  }

  close(): void {
    this.#statements.clear();
    if (this.isOpen) this.#database.close();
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
