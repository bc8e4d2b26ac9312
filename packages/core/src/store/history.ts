import type { RotatingLog } from "../rotating-log.js";
import type { Store } from "../store.js";
import type { SqlValue } from "./connection.js";

const MIGRATIONS = [
  "CREATE TABLE retired_rows (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT NOT NULL) STRICT",
];
const LOGGED_AT_ONCE = 500;

/** Retires the rows that are history before this time. */
export type ExpiryRule = (beforeMs: number) => void;

const asJson = (column: string): string =>
  `'${column}', json(iif("${column}" GLOB '[[{]*' AND json_valid("${column}"), "${column}", json_quote("${column}")))`;

/** The way out of the store for old rows. They wait in a table of their own until the log has them, so none is lost. */
export class History {
  readonly #rules = new Map<string, ExpiryRule>();

  constructor(private readonly store: Store) {}

  /** Says how a part's tables are kept short. A second rule for a part takes the place of the first. */
  rule(part: string, rule: ExpiryRule): void {
    this.#rules.set(part, rule);
  }

  expire(beforeMs: number): void {
    for (const rule of this.#rules.values()) this.store.transaction(() => rule(beforeMs));
  }

  /** As `DELETE FROM table WHERE where`, but the rows go on to the history log. */
  retire(table: string, where: string, ...values: SqlValue[]): void {
    const { store } = this;
    if (!store.get(`SELECT 1 FROM ${table} WHERE ${where} LIMIT 1`, ...values)) return;
    store.migrate("history", MIGRATIONS);
    const columns = store.all<{ name: string }>("SELECT name FROM pragma_table_info(?)", table);
    const row = `json_object(${columns.map(({ name }) => asJson(name)).join(", ")})`;
    store.transaction(() => {
      store.run(
        `INSERT INTO retired_rows (body) SELECT json_object('table', '${table}', 'row', ${row}) FROM ${table} WHERE ${where}`,
        ...values,
      );
      store.run(`DELETE FROM ${table} WHERE ${where}`, ...values);
    });
  }

  /** Throws if the log cannot be written. The rows then wait. */
  moveTo(log: RotatingLog): void {
    const { store } = this;
    store.migrate("history", MIGRATIONS);
    const forgetUpTo = (id: number): unknown => store.run("DELETE FROM retired_rows WHERE id <= ?", id);
    for (;;) {
      const rows = store
        .all<{ id: number; body: string }>("SELECT * FROM retired_rows ORDER BY id LIMIT ?", LOGGED_AT_ONCE)
        .map(({ id, body }) => ({ id, line: `{"id":${id},${body.slice(1)}` }));
      const last = rows.at(-1);
      if (!last) return;
      // A kill can fall between a write to the log and the delete that follows it.
      const lastLogged = log.lastLine();
      const unlogged = rows.slice(rows.findIndex(({ line }) => line === lastLogged) + 1);
      log.append(unlogged.map(({ line }) => line));
      forgetUpTo(last.id);
    }
  }
}
