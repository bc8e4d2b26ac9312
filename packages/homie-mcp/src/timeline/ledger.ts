import { type Clock, Emitter, type Feed, type Logger, messageOf, type Store } from "@homie/core";
import type { CueEvent, CueStatus, DeviceReport, Outcome } from "./cue.js";
import { RETENTION } from "./limits.js";
import { byStart, isLive, type LiveCue } from "./live-cue.js";

const MIGRATIONS = [
  `CREATE TABLE cues (
     seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, entity_id TEXT NOT NULL, cue_group TEXT, ended_at INTEGER,
     cue TEXT NOT NULL
   ) STRICT`,
];

type EndStatus = Exclude<CueStatus, "waiting" | "playing">;

const END_EVENTS: Record<EndStatus, CueEvent["type"]> = {
  done: "cue_ended",
  failed: "cue_failed",
  dropped: "cue_dropped",
  cancelled: "cue_cancelled",
  released: "cue_cancelled",
};

export interface CueFilter {
  group?: string;
  entityId?: string;
  /** Cues that have ended, newest first, in place of those that wait or play, soonest first. */
  ended?: boolean;
}

/** Every cue, in memory while it lives and in the store until it is pruned, and the news of each. */
export class Ledger {
  readonly #events = new Emitter<CueEvent>();
  readonly events: Feed<CueEvent> = this.#events;
  readonly #live = new Map<string, LiveCue>();
  readonly #awaited = new Map<string, (report: DeviceReport) => void>();
  #lastOrder: number;
  #closed = false;
  #isTogether = false;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {
    store.migrate("cues", MIGRATIONS);
    for (const cue of this.#read("ended_at IS NULL")) this.#live.set(cue.id, cue);
    this.#lastOrder = store.get<{ last: number | null }>("SELECT max(seq) AS last FROM cues")?.last ?? 0;
  }

  get size(): number {
    return this.#live.size;
  }

  nextOrder(): number {
    return ++this.#lastOrder;
  }

  get(id: string): LiveCue | undefined {
    return this.#live.get(id);
  }

  /** Live or ended. */
  find(id: string): LiveCue | undefined {
    return this.#live.get(id) ?? this.#read("id = ?", id)[0];
  }

  list({ group, entityId, ended }: CueFilter = {}): LiveCue[] {
    if (ended) {
      const where =
        "ended_at IS NOT NULL AND (?1 IS NULL OR cue_group = ?1) AND (?2 IS NULL OR entity_id = ?2)";
      return this.#read(`${where} ORDER BY ended_at DESC, seq DESC`, group ?? null, entityId ?? null);
    }
    return [...this.#live.values()]
      .filter((cue) => (group ?? cue.group) === cue.group && (entityId ?? cue.entityId) === cue.entityId)
      .sort(byStart);
  }

  /** Stores all of them, and whatever `alongside` writes, or throws and stores nothing. */
  add(cues: readonly LiveCue[], alongside: () => void): void {
    this.store.transaction(() => {
      for (const cue of cues) this.#write(cue);
      alongside();
    });
    for (const cue of cues) {
      this.#live.set(cue.id, cue);
      this.tell("cue_scheduled", cue, { status: "scheduled" });
    }
  }

  /** Whether it was written. A full disk must not stop a wake-up that is already playing. */
  save(cue: LiveCue): boolean {
    return this.safely(() => this.#write(cue));
  }

  safely(write: () => void): boolean {
    try {
      if (!this.#closed) write();
      return !this.#closed;
    } catch (error) {
      this.logger.error(`The timeline cannot write to the store: ${messageOf(error)}. Check the free space.`);
      return false;
    }
  }

  /** Makes many writes one, so that a kill leaves all or none. The work is done even if the store refuses. */
  together(work: () => void): void {
    if (this.#isTogether) return work();
    let isDone = false;
    this.#isTogether = true;
    this.safely(() =>
      this.store.transaction(() => {
        isDone = true;
        work();
      }),
    );
    this.#isTogether = false;
    if (!isDone) work();
  }

  start(cue: LiveCue): void {
    if (cue.status !== "waiting") return;
    cue.status = "playing";
    this.tell("cue_started", cue, { status: "pending" });
  }

  /** Does nothing to a cue that has already ended. */
  end(cue: LiveCue, status: EndStatus, outcome: Outcome): void {
    if (isLive(cue)) this.conclude(cue, status, outcome);
  }

  /** Ends a cue as its outcome says. */
  settle(cue: LiveCue, outcome: Outcome): void {
    this.end(cue, outcome.status === "failed" ? "failed" : "done", outcome);
  }

  conclude(cue: LiveCue, status: EndStatus, outcome: Outcome): void {
    if (this.#closed) return;
    cue.status = status;
    cue.report = reportOf(cue, outcome);
    this.#live.delete(cue.id);
    this.save(cue);
    this.answer(cue, outcome);
    this.tell(END_EVENTS[status], cue, outcome);
  }

  /** Gives whoever waits for the cue their answer, though it may play on. */
  answer(cue: LiveCue, outcome: Outcome): void {
    this.#awaited.get(cue.id)?.(reportOf(cue, outcome));
  }

  /** The cue's answer, or `otherwise` if there is none within the limit. */
  answerOf(cue: LiveCue, limitMs: number, otherwise: () => Outcome): Promise<DeviceReport> {
    return new Promise((resolve) => {
      const cancel = this.clock.after(limitMs, () => this.answer(cue, otherwise()));
      this.#awaited.set(cue.id, (report) => {
        cancel();
        this.#awaited.delete(cue.id);
        resolve(report);
      });
    });
  }

  /** Listeners hear of it once the timeline is at rest, so that they may call back into it. */
  tell(type: CueEvent["type"], cue: LiveCue, outcome: Outcome): void {
    const event = { type, cue: { ...cue }, report: reportOf(cue, outcome) };
    queueMicrotask(() => {
      try {
        if (!this.#closed) this.#events.emit(event);
      } catch (error) {
        this.logger.error(`A listener failed on ${type}: ${messageOf(error)}`);
      }
    });
  }

  prune(): void {
    this.store.history.retire(
      "cues",
      `ended_at < ? OR seq IN
         (SELECT seq FROM cues WHERE ended_at IS NOT NULL ORDER BY ended_at DESC, seq DESC LIMIT -1 OFFSET ?)`,
      this.clock.now() - RETENTION.endedCuesMs,
      RETENTION.endedCues,
    );
  }

  /** Live cues stay in the store as they are, for the next start. */
  close(): void {
    const note = "Homie is stopping. The cue goes on when it starts again.";
    for (const cue of this.#live.values()) this.answer(cue, { status: "pending", note });
    this.#closed = true;
  }

  #write(cue: LiveCue): void {
    const endedAt = isLive(cue) ? null : Math.round(this.clock.now());
    // A call's data can hold an alarm's code, which is not kept for longer than it is needed.
    const isSpent = endedAt !== null && cue.change.type === "call";
    const json = JSON.stringify(
      cue,
      isSpent ? (key, value: unknown) => (key === "data" ? undefined : value) : undefined,
    );
    this.store.run(
      "INSERT INTO cues VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (seq) DO UPDATE SET ended_at = ?5, cue = ?6",
      cue.order,
      cue.id,
      cue.entityId,
      cue.group ?? null,
      endedAt,
      json,
    );
  }

  #read(where: string, ...values: (string | null)[]): LiveCue[] {
    return this.store
      .all<{ cue: string }>(`SELECT cue FROM cues WHERE ${where}`, ...values)
      .map((row) => JSON.parse(row.cue) as LiveCue);
  }
}

export function reportOf(cue: LiveCue, { status, code, note }: Outcome): DeviceReport {
  const isRelevant = status !== "failed" && !code && !note?.includes(cue.note ?? "");
  const notes = [note, isRelevant && cue.note].filter(Boolean).join(" ");
  return {
    entityId: cue.entityId,
    status,
    cueId: cue.id,
    ...(code && { code }),
    ...(notes && { note: notes }),
    ...(status === "scheduled" && { startsAt: cue.startsAt }),
  };
}

export function addNote(cue: LiveCue, note: string | undefined): void {
  if (note && !cue.note?.includes(note)) cue.note = cue.note ? `${cue.note} ${note}` : note;
}
