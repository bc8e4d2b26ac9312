import { type Cancel, messageOf, RotatingLog, seconds } from "@homie/core";
import { type Base, readMark, writeMark } from "../base.js";
import { LIMITS } from "../config.js";

const LOG_NAME = "switchboard";
const WRITE_AFTER_MS = 50;
const RETRY_AFTER_MS = seconds(30);
const BATCH_ROWS = 200;

/** A folder's log files, oldest first. */
export const logFilesIn = (dir: string): string[] => new RotatingLog(dir, LOG_NAME).files();

/** Copies the journal to JSONL, a row an event. */
export class Mirror {
  readonly #log: RotatingLog;
  #cancelWrite: Cancel | undefined;
  #mayBeTorn = true;
  #failing = false;

  constructor(
    private readonly base: Base,
    dir: string,
  ) {
    this.#log = new RotatingLog(dir, LOG_NAME, base.config.log);
    base.journal.on(() => this.#writeAfter(WRITE_AFTER_MS));
    this.flush();
  }

  /** A log that cannot be written stops nothing: the store has the rows, and they follow later. */
  flush(): void {
    this.#cancelWrite?.();
    this.#cancelWrite = undefined;
    try {
      if (this.#mayBeTorn) this.#recover();
      this.#mayBeTorn = false;
      while (this.#writeBatch());
      this.#failing = false;
    } catch (error) {
      if (!this.#failing)
        this.base.logger.warn(
          `Cannot write ${this.#log.path}: ${messageOf(error)}. Its rows wait in the store, and Homie tries again. Check the free space.`,
        );
      this.#mayBeTorn = true;
      this.#failing = true;
      this.#writeAfter(RETRY_AFTER_MS);
    }
  }

  #writeAfter(ms: number): void {
    if (!this.base.journal.closed) this.#cancelWrite ??= this.base.clock.after(ms, () => this.flush());
  }

  /** A kill can fall between a write and its mark, or inside a row. */
  #recover(): void {
    const { store, journal } = this.base;
    const last = this.#log.lastLine();
    const id = Number(/^\{"id":(\d+),/.exec(last)?.[1] ?? 0);
    const isOurs = id > readMark(store, "logged") && JSON.stringify(journal.after(id - 1, 1)[0]) === last;
    if (isOurs) writeMark(store, "logged", id);
  }

  #writeBatch(): boolean {
    const { store, journal } = this.base;
    const events = journal.after(readMark(store, "logged"), BATCH_ROWS);
    const last = events.at(-1);
    if (!last) return false;
    this.#log.append(events.map((event) => JSON.stringify(event)));
    store.transaction(() => {
      writeMark(store, "logged", last.id);
      journal.forgetUpTo(last.id - LIMITS.eventsKept);
    });
    return events.length === BATCH_ROWS;
  }
}
