import { type Caller, type Clock, days, type Store, shorten } from "@homie/core";
import { plainLine } from "./describe.js";

const MIGRATIONS = [
  `CREATE TABLE audit (
     id INTEGER PRIMARY KEY, at INTEGER NOT NULL, caller TEXT NOT NULL, kind TEXT NOT NULL,
     action TEXT NOT NULL, outcome TEXT NOT NULL, detail TEXT NOT NULL
   ) STRICT`,
];

const KEPT = { entries: 50_000, forMs: days(90), actionCharacters: 4000, detailCharacters: 1000 };
const PRUNE_EVERY_ENTRIES = 500;

export type AuditOutcome =
  /** Handed to the timeline. It stays so only if Homie died before the result came. */
  | "started"
  | "done"
  | "pending"
  | "unchanged"
  | "scheduled"
  | "failed"
  | "partly_failed"
  | "refused"
  | "held"
  | "approved"
  | "declined"
  | "expired"
  | "dropped"
  | "cancelled"
  | "restored";

export interface AuditEntry {
  id: number;
  /** In epoch milliseconds. */
  at: number;
  caller: string;
  kind: string;
  action: string;
  outcome: AuditOutcome;
  detail: string;
}

export interface AuditQuery {
  caller?: string;
  /** Text to find in the action, such as an entity id. */
  about?: string;
  sinceMs?: number;
  limit: number;
}

/** Every write and refusal, with its caller. Whoever records an entry keeps secrets out of it. */
export class Audit {
  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {
    store.migrate("audit", MIGRATIONS);
    this.#prune();
  }

  /** Returns the entry's id, for `settle`. */
  record(by: Pick<Caller, "name" | "kind">, action: string, outcome: AuditOutcome, detail = ""): number {
    const { lastId } = this.store.run(
      "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)",
      Math.round(this.clock.now()),
      by.name,
      by.kind,
      plainLine(shorten(action, KEPT.actionCharacters)),
      outcome,
      plainLine(shorten(detail, KEPT.detailCharacters)),
    );
    if (lastId % PRUNE_EVERY_ENTRIES === 0) this.#prune();
    return lastId;
  }

  settle(id: number, outcome: AuditOutcome, detail: string): void {
    const sql = "UPDATE audit SET outcome = ?, detail = ? WHERE id = ?";
    this.store.run(sql, outcome, plainLine(shorten(detail, KEPT.detailCharacters)), id);
  }

  /** The newest entries that match, oldest first. */
  read({ caller = "", about = "", sinceMs = 0, limit }: AuditQuery): AuditEntry[] {
    const sql = `SELECT * FROM audit
      WHERE at >= ? AND (? = '' OR caller = ? COLLATE NOCASE) AND instr(lower(action), lower(?)) > 0
      ORDER BY id DESC LIMIT ?`;
    return this.store.all<AuditEntry>(sql, sinceMs, caller, caller, about, limit).reverse();
  }

  #prune(): void {
    const run = this.store.run.bind(this.store);
    run("DELETE FROM audit WHERE id <= (SELECT max(id) FROM audit) - ?", KEPT.entries);
    // Ids rise with time, so this finds the first entry to keep without reading the rest.
    run(
      "DELETE FROM audit WHERE id < coalesce((SELECT id FROM audit WHERE at >= ? ORDER BY id LIMIT 1), 1e18)",
      this.clock.now() - KEPT.forMs,
    );
  }
}
