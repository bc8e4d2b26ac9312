import { type Clock, days, type Store } from "@homie/core";
import type { LearningConfig } from "./config.js";

const MIGRATIONS = [
  `CREATE TABLE failures (
     entity TEXT NOT NULL, source TEXT NOT NULL, count INTEGER NOT NULL, last_at INTEGER NOT NULL,
     PRIMARY KEY (entity, source)
   ) STRICT`,
];

const FAILURES_IN_A_ROW = 3;
// What is always tried last never gets to show that it works again.
const TRIED_LAST_MS = days(3);

export interface Failing {
  entityId: string;
  /** A music source on that speaker. Empty for the device itself. */
  source: string;
  count: number;
  /** When it gets its usual place back, for one more try. */
  retryAt: number;
}

/** Which devices, and which music sources on them, keep failing. One success clears the record. */
export class TrackRecord {
  constructor(private readonly parts: { store: Store; clock: Clock; config: { learning: LearningConfig } }) {
    parts.store.migrate("failures", MIGRATIONS);
    this.expire();
  }

  failed(entityId: string, source = ""): void {
    const { store, clock, config } = this.parts;
    if (!config.learning.enabled) return;
    this.expire();
    store.run(
      "INSERT INTO failures VALUES (?, ?, 1, ?) ON CONFLICT DO UPDATE SET count = count + 1, last_at = excluded.last_at",
      entityId,
      source,
      Math.round(clock.now()),
    );
  }

  clear(entityId: string, source = ""): void {
    this.parts.store.run("DELETE FROM failures WHERE entity = ? AND source = ?", entityId, source);
  }

  /** Whether others should be tried before it. */
  isTriedLast(entityId: string, source = ""): boolean {
    const { clock, config } = this.parts;
    const [failing] = config.learning.enabled
      ? this.#select("entity = ? AND source = ?", entityId, source)
      : [];
    return failing !== undefined && failing.count >= FAILURES_IN_A_ROW && clock.now() < failing.retryAt;
  }

  /** Every run of failures, however short. */
  all(): Failing[] {
    this.expire();
    return this.#select("1 ORDER BY entity, source");
  }

  expire(): void {
    const { store, clock, config } = this.parts;
    store.run("DELETE FROM failures WHERE last_at < ?", clock.now() - config.learning.keep);
  }

  #select(where: string, ...values: string[]): Failing[] {
    return this.parts.store.all<Failing>(
      `SELECT entity AS entityId, source, count, last_at + ${TRIED_LAST_MS} AS retryAt FROM failures WHERE ${where}`,
      ...values,
    );
  }
}
