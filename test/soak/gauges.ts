import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Emitter, type Store } from "@homie/core";

/** Counts the listeners that are on any feed, in Homie or the simulator, until it is disposed of. */
export function countListeners() {
  const original = Object.getOwnPropertyDescriptor(Emitter.prototype, "on")!;
  const counter = {
    listening: 0,
    [Symbol.dispose]: () => void Object.defineProperty(Emitter.prototype, "on", original),
  };
  Emitter.prototype.on = function (this: Emitter<unknown>, listener, signal) {
    const cancel: () => void = original.value.call(this, listener, signal);
    if (signal?.aborted) return cancel;
    let isCounted = true;
    const end = (): void => {
      if (isCounted) counter.listening -= 1;
      isCounted = false;
      signal?.removeEventListener("abort", end);
      cancel();
    };
    counter.listening += 1;
    signal?.addEventListener("abort", end);
    return end;
  };
  return counter;
}

/** By table. The full-text index counts as one, without its inner tables. */
export const countRows = (store: Store): Record<string, number> =>
  Object.fromEntries(
    store
      .all<{ name: string }>(
        "SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name NOT LIKE 'sqlite_%' ORDER BY name",
      )
      .map(({ name }) => [name, store.get<{ rows: number }>(`SELECT count(*) AS rows FROM ${name}`)!.rows]),
  );

/** The file's size once SQLite's log is folded in, free pages and all. */
export const storeBytes = (store: Store): number =>
  store.get<{ page_count: number }>("PRAGMA page_count")!.page_count *
  store.get<{ page_size: number }>("PRAGMA page_size")!.page_size;

const filesIn = (dir: string): string[] =>
  existsSync(dir)
    ? readdirSync(dir)
        .sort()
        .map((file) => join(dir, file))
    : [];

export const logBytes = (stateDir: string): number =>
  ["history", "switchboard"]
    .flatMap((log) => filesIn(join(stateDir, log)))
    .reduce((sum, path) => sum + statSync(path).size, 0);

export const readHistory = (
  stateDir: string,
): { id: number; table: string; row: Record<string, unknown> }[] =>
  filesIn(join(stateDir, "history"))
    .flatMap((path) => readFileSync(path, "utf8").split("\n"))
    .flatMap((line) => (line ? JSON.parse(line) : []));
