import {
  appendFileSync,
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  statSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import { type Cancel, messageOf, seconds } from "@homie/core";
import { type Base, readMark, writeMark } from "../base.js";
import { LIMITS } from "../config.js";

const CURRENT_FILE = "switchboard.jsonl";
const ROTATED_FILE = /^switchboard-(\d+)\.jsonl$/;
const WRITE_AFTER_MS = 50;
const RETRY_AFTER_MS = seconds(30);
const BATCH_ROWS = 200;
const TAIL_BYTES = 256 * 1024;

/** A folder's log files, oldest first. */
export const logFilesIn = (dir: string): string[] =>
  readdirSync(dir)
    .filter((file) => file === CURRENT_FILE || ROTATED_FILE.test(file))
    .sort()
    .map((file) => join(dir, file));

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** One character a byte, so that a length is also an offset. */
function tailOf(path: string): string {
  const size = sizeOf(path);
  if (size === 0) return "";
  const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
  const file = openSync(path, "r");
  try {
    readSync(file, tail, 0, tail.length, size - tail.length);
  } finally {
    closeSync(file);
  }
  return tail.toString("latin1");
}

/** Copies the journal to JSONL, a row an event. A full file is renamed and kept; none is ever deleted. */
export class Mirror {
  readonly #path: string;
  #cancelWrite: Cancel | undefined;
  #mayBeTorn = true;

  constructor(
    private readonly base: Base,
    private readonly dir: string,
  ) {
    this.#path = join(dir, CURRENT_FILE);
    base.journal.on(() => this.#writeAfter(WRITE_AFTER_MS));
    this.flush();
  }

  /** A log that cannot be written stops nothing: the store has the rows, and they follow later. */
  flush(): void {
    this.#cancelWrite?.();
    this.#cancelWrite = undefined;
    try {
      mkdirSync(this.dir, { recursive: true, mode: 0o700 });
      if (this.#mayBeTorn) this.#recover();
      this.#mayBeTorn = false;
      while (this.#writeBatch());
    } catch (error) {
      this.#mayBeTorn = true;
      this.base.logger.warn("The switchboard's log cannot be written", {
        path: this.#path,
        error: messageOf(error),
      });
      this.#writeAfter(RETRY_AFTER_MS);
    }
  }

  #writeAfter(ms: number): void {
    if (!this.base.journal.closed) this.#cancelWrite ??= this.base.clock.after(ms, () => this.flush());
  }

  /** A kill can fall between a write and its mark, or inside a row. */
  #recover(): void {
    const { store, journal } = this.base;
    const lines = tailOf(this.#path).split("\n");
    // The torn row is written again whole; left in, it would stop jq.
    const torn = lines.pop();
    if (torn) truncateSync(this.#path, sizeOf(this.#path) - torn.length);
    const last = Buffer.from(lines.at(-1) ?? "", "latin1").toString();
    const id = Number(/^\{"id":(\d+),/.exec(last)?.[1] ?? 0);
    const isOurs = id > readMark(store, "logged") && JSON.stringify(journal.after(id - 1, 1)[0]) === last;
    if (isOurs) writeMark(store, "logged", id);
  }

  #writeBatch(): boolean {
    const { store, journal, config } = this.base;
    const events = journal.after(readMark(store, "logged"), BATCH_ROWS);
    const last = events.at(-1);
    if (!last) return false;
    if (sizeOf(this.#path) >= config.logFileBytes) this.#rotate();
    appendFileSync(this.#path, events.map((event) => `${JSON.stringify(event)}\n`).join(""), { mode: 0o600 });
    store.transaction(() => {
      writeMark(store, "logged", last.id);
      journal.forgetUpTo(last.id - LIMITS.eventsKept);
    });
    return events.length === BATCH_ROWS;
  }

  #rotate(): void {
    const numbers = readdirSync(this.dir).map((file) => Number(ROTATED_FILE.exec(file)?.[1] ?? 0));
    const next = String(Math.max(0, ...numbers) + 1).padStart(6, "0");
    renameSync(this.#path, join(this.dir, `switchboard-${next}.jsonl`));
  }
}
