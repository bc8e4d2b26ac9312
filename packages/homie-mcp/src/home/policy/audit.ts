import { type Caller, type Clock, callerName, localTime, type Store, shorten, validate } from "@homie/core";
import { z } from "zod";
import { plainLine } from "./describe.js";

const MIGRATIONS = [
  `CREATE TABLE audit (
     id INTEGER PRIMARY KEY, at INTEGER NOT NULL, caller TEXT NOT NULL, kind TEXT NOT NULL,
     action TEXT NOT NULL, outcome TEXT NOT NULL, detail TEXT NOT NULL
   ) STRICT`,
];

const KEPT = { entries: 50_000, actionCharacters: 4000, detailCharacters: 1000 };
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

export type AuditRow = Omit<AuditEntry, "at"> & { at: string };

const auditQuery = z.strictObject({
  caller: z.string().optional(),
  about: z.string().optional(),
  last_seconds: z.number().positive().optional(),
  limit: z.int().min(1).max(5000).default(50),
});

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
    // Ids rise with time, so this finds the first entry to keep without reading the rest.
    const isOld = "id < coalesce((SELECT id FROM audit WHERE at >= ? ORDER BY id LIMIT 1), 1e18)";
    store.history.rule("audit", (beforeMs) => store.history.retire("audit", isOld, beforeMs));
  }

  /** Returns the entry's id, for `settle`. */
  record(by: Omit<Caller, "scope">, action: string, outcome: AuditOutcome, detail = ""): number {
    const { lastId } = this.store.run(
      "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)",
      Math.round(this.clock.now()),
      callerName(by),
      by.kind,
      plainLine(shorten(action, KEPT.actionCharacters)),
      outcome,
      plainLine(shorten(detail, KEPT.detailCharacters)),
    );
    if (lastId % PRUNE_EVERY_ENTRIES === 0)
      this.store.history.retire("audit", "id <= ?", lastId - KEPT.entries);
    return lastId;
  }

  settle(id: number, outcome: AuditOutcome, detail: string): void {
    const sql = "UPDATE audit SET outcome = ?, detail = ? WHERE id = ?";
    this.store.run(sql, outcome, plainLine(shorten(detail, KEPT.detailCharacters)), id);
  }

  /** The newest entries that match, oldest first. */
  read({ caller = "", about = "", sinceMs = 0, limit }: AuditQuery): AuditEntry[] {
    // "lux for kids" is found by either name, and "owner (desktop)" as the owner.
    const sql = `SELECT * FROM audit
      WHERE at >= ? AND (? = '' OR instr(lower(' for ' || caller || ' for '), lower(' for ' || ? || ' for '))
        OR instr(lower(' for ' || caller), lower(' for ' || ? || ' (')))
      AND instr(lower(action), lower(?)) > 0
      ORDER BY id DESC LIMIT ?`;
    return this.store.all<AuditEntry>(sql, sinceMs, caller, caller, caller, about, limit).reverse();
  }

  /** As `read`, for a URL's query, with times as people read them. */
  rows(query: Record<string, string>, timeZone: string): AuditRow[] {
    const { last_seconds, ...filters } = validate(auditQuery, query);
    const sinceMs = last_seconds && this.clock.now() - last_seconds * 1000;
    return this.read({ ...filters, sinceMs }).map((entry) => ({
      ...entry,
      at: localTime(entry.at, timeZone).iso,
    }));
  }
}
