import { createHash } from "node:crypto";
import {
  type Caller,
  type Cancel,
  callerName,
  codeOf,
  Emitter,
  type Feed,
  HomieError,
  isRecord,
  messageOf,
  minutes,
  newId,
  quote,
  type ToolResult,
} from "@homie/core";
import type { Parts } from "../../parts.js";
import type { CueGroupRef, CueRequest } from "../../timeline/cue.js";
import type { Audit } from "./audit.js";

export const APPROVAL_LASTS_MS = minutes(10);
export const MOST_WAITING_PER_CALLER = 20;

// `call` may hold an alarm's code, so it is erased as soon as the approval is decided.
const MIGRATIONS = [
  `CREATE TABLE approvals (
     id TEXT PRIMARY KEY, fingerprint TEXT NOT NULL UNIQUE, expires_at INTEGER NOT NULL,
     status TEXT NOT NULL, approval TEXT NOT NULL, call TEXT, result TEXT
   ) STRICT`,
];

export interface HeldCall {
  caller: Caller;
  requests: readonly CueRequest[];
  group?: CueGroupRef;
}

/** What a person is shown. It holds no secret. */
export interface Approval {
  id: string;
  caller: Pick<Caller, "name" | "kind">;
  /** The exact call, a line for each device. */
  actions: string[];
  /** Each completes "It …". */
  reasons: string[];
  askedAt: number;
  expiresAt: number;
}

export type ApprovalEvent =
  | { type: "approval_requested" | "approval_expired"; approval: Approval }
  | { type: "approval_declined"; approval: Approval; by: string }
  | { type: "approval_granted"; approval: Approval; by: string; result: ToolResult };

export interface ApprovalRecord {
  approval: Approval;
  status: "waiting" | "approved" | "declined";
  /** Of an approved call, once it has played. */
  result?: ToolResult;
}

interface Row {
  status: ApprovalRecord["status"];
  approval: string;
  call: string | null;
  result: string | null;
}

const sortKeys = (_key: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
const fingerprintOf = (call: HeldCall): string =>
  createHash("sha256").update(JSON.stringify(call, sortKeys)).digest("hex");
const toRecord = ({ approval, status, result }: Row): ApprovalRecord => ({
  approval: JSON.parse(approval) as Approval,
  status,
  result: result === null ? undefined : (JSON.parse(result) as ToolResult),
});

/** Calls that wait for a person. Approving one plays it, once. Whoever calls `grant` has checked that a person asked. */
export class Approvals {
  readonly #events = new Emitter<ApprovalEvent>();
  readonly events: Feed<ApprovalEvent> = this.#events;
  #cancelExpiry: Cancel | undefined;
  #closed = false;

  constructor(
    private readonly parts: Pick<Parts, "store" | "clock" | "logger">,
    private readonly audit: Audit,
    private readonly play: (call: HeldCall, askedAt: number) => Promise<ToolResult>,
  ) {
    parts.store.migrate("approvals", MIGRATIONS);
    this.#expire();
  }

  waiting(): Approval[] {
    this.#expire();
    const rows = this.parts.store.all<Row>("SELECT * FROM approvals WHERE status = 'waiting' ORDER BY rowid");
    return rows.map((row) => toRecord(row).approval);
  }

  /** What became of exactly this call, if it was held within the last minutes. */
  find(call: HeldCall): ApprovalRecord | undefined {
    this.#expire();
    const row = this.parts.store.get<Row>(
      "SELECT * FROM approvals WHERE fingerprint = ?",
      fingerprintOf(call),
    );
    return row && toRecord(row);
  }

  /** After this the same call is a new request. */
  forget(id: string): void {
    this.parts.store.run("DELETE FROM approvals WHERE id = ?", id);
  }

  hold(call: HeldCall, actions: string[], reasons: string[]): Approval {
    const { store, clock, logger } = this.parts;
    const caller = { name: callerName(call.caller), kind: call.caller.kind };
    if (this.waiting().filter((other) => other.caller.name === caller.name).length >= MOST_WAITING_PER_CALLER)
      throw new HomieError(
        "too_many",
        `${MOST_WAITING_PER_CALLER} of your calls already wait for approval. Ask a person to run "homie approve" first.`,
      );
    const askedAt = Math.round(clock.now());
    const approval = {
      id: newId("approval"),
      caller,
      actions,
      reasons,
      askedAt,
      expiresAt: askedAt + APPROVAL_LASTS_MS,
    };
    store.run(
      "INSERT INTO approvals VALUES (?, ?, ?, 'waiting', ?, ?, NULL)",
      approval.id,
      fingerprintOf(call),
      approval.expiresAt,
      JSON.stringify(approval),
      JSON.stringify(call),
    );
    this.audit.record(caller, actions.join("; "), "held", approval.id);
    logger.warn(`${caller.name} waits for approval: ${actions.join("; ")}. Run "homie approve" to decide.`);
    this.#expire();
    this.#events.emit({ type: "approval_requested", approval });
    return approval;
  }

  /** `by` says who and where, for the audit log. A call that policy has refused since gives an error result. */
  async grant(id: string, by: string): Promise<ToolResult> {
    const { approval, call } = this.#decide(id, "approved", by);
    const result = await this.play(call, approval.askedAt).catch((failure: unknown): ToolResult => {
      const error = { code: codeOf(failure), message: messageOf(failure) };
      return { isError: true, text: `${error.code}: ${error.message}`, data: { error } };
    });
    if (!this.#closed)
      this.parts.store.run("UPDATE approvals SET result = ? WHERE id = ?", JSON.stringify(result), id);
    this.#events.emit({ type: "approval_granted", approval, by, result });
    return result;
  }

  decline(id: string, by: string): void {
    this.#events.emit({ type: "approval_declined", approval: this.#decide(id, "declined", by).approval, by });
  }

  close(): void {
    this.#closed = true;
    this.#cancelExpiry?.();
  }

  /** The decision is stored before anything plays, so neither a second answer nor a crash can play it twice. */
  #decide(id: string, status: "approved" | "declined", by: string): { approval: Approval; call: HeldCall } {
    const { store, clock } = this.parts;
    this.#expire();
    const row = store.get<Row>("SELECT * FROM approvals WHERE id = ?", id);
    if (!row?.call) {
      const fate = row ? `was already ${row.status}` : "has expired, or never existed";
      throw new HomieError("not_found", `The approval ${quote(id)} ${fate}. Ask for the action again.`);
    }
    const { approval } = toRecord(row);
    const sql = "UPDATE approvals SET status = ?, call = NULL, expires_at = ? WHERE id = ?";
    store.run(sql, status, Math.round(clock.now()) + APPROVAL_LASTS_MS, id);
    this.audit.record(approval.caller, approval.actions.join("; "), status, `${id}, by ${by}`);
    return { approval, call: JSON.parse(row.call) as HeldCall };
  }

  /** Runs before every read as well as on a timer, because the wall clock can jump. */
  #expire(): void {
    const { store, clock } = this.parts;
    const lapsed = store.all<Row>("DELETE FROM approvals WHERE expires_at <= ? RETURNING *", clock.now());
    const next = store.get<{ at: number | null }>("SELECT min(expires_at) AS at FROM approvals")?.at;
    this.#cancelExpiry?.();
    if (next && !this.#closed) this.#cancelExpiry = clock.after(next - clock.now(), () => this.#expire());
    for (const { approval, status } of lapsed.map(toRecord)) {
      if (status !== "waiting") continue;
      this.audit.record(approval.caller, approval.actions.join("; "), "expired", approval.id);
      this.#events.emit({ type: "approval_expired", approval });
    }
  }
}
