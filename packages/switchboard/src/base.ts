import { type Clock, HomieError, type Logger, newId, type SqlValue, type Store } from "@homie/core";
import { LIMITS, type SwitchboardConfig } from "./config.js";
import type { Journal } from "./journal.js";

/** What every part of the switchboard stands on. */
export interface Base {
  store: Store;
  clock: Clock;
  config: SwitchboardConfig;
  logger: Logger;
  journal: Journal;
}

export const isoNow = (clock: Clock): string => new Date(clock.now()).toISOString();

/** The records in a query's `body` column. */
export const bodies = <Body>(store: Store, sql: string, ...values: SqlValue[]): Body[] =>
  store.all<{ body: string }>(sql, ...values).map(({ body }) => JSON.parse(body) as Body);

/** Ids are short, so that models copy them well; among 100,000 one may come up twice. */
export function unusedId(store: Store, table: string, prefix: string): string {
  const id = newId(prefix);
  return store.get(`SELECT 1 FROM ${table} WHERE id = ?`, id) ? unusedId(store, table, prefix) : id;
}

export function checkText(text: string, field: string, longest: number = LIMITS.contentLength): string {
  if (text.trim() === "") throw new HomieError("invalid_input", `${field} cannot be empty.`);
  if (text.length <= longest) return text;
  throw new HomieError("too_large", `${field} has ${text.length} characters. The limit is ${longest}.`);
}

/** A small number that outlives a restart, such as how far the log is written. */
export const readMark = (store: Store, key: string): number =>
  store.get<{ value: number }>("SELECT value FROM board_marks WHERE key = ?", key)?.value ?? 0;

export function writeMark(store: Store, key: string, value: number): void {
  store.run("INSERT OR REPLACE INTO board_marks VALUES (?, ?)", key, value);
}
