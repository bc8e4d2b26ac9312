import { type Cancel, type Clock, Emitter, type Feed, type Logger, messageOf, type Store } from "@homie/core";
import type { Group, Message, Note, Receipt, Seat, Task, TranscriptEntry } from "./records.js";

export type Presence = "active" | "idle" | "cold";
export type TaskChange = Receipt | "created" | "updated";

export type Change =
  | { topic: "messages"; type: "message.sent" | "message.updated"; message: Message }
  | { topic: "inbox"; type: "inbox.consumed"; agent: string; messageIds: string[] }
  | { topic: "tasks"; type: `task.${TaskChange}`; task: Task }
  | { topic: "seats"; type: "seat.saved"; seat: Seat }
  | { topic: "seats"; type: "seat.presence"; agent: string; presence: Presence }
  | { topic: "seats"; type: "group.saved"; group: Group }
  | { topic: "memory"; type: "note.saved"; note: Note }
  | { topic: "transcripts"; type: "transcript.appended"; entry: TranscriptEntry };

/** `audience` is the seats that it concerns. The owner sees every event. */
export type BoardEvent = Change & { id: number; at: string; audience: string[] };

export const TOPICS = ["messages", "inbox", "tasks", "seats", "memory", "transcripts"] as const;

/** Every change, stored with the change itself and told to listeners only once it is committed. */
export class Journal implements Feed<BoardEvent> {
  readonly #emitter = new Emitter<BoardEvent>();
  readonly #untold: BoardEvent[] = [];
  #closed = false;
  readonly #waits = new Set<() => void>();
  #depth = 0;
  #telling = false;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {}

  get closed(): boolean {
    return this.#closed;
  }

  on(listener: (event: BoardEvent) => void, signal?: AbortSignal): Cancel {
    return this.#emitter.on((event) => {
      try {
        listener(event);
      } catch (error) {
        this.logger.error("A switchboard listener failed", { event: event.type, error: messageOf(error) });
      }
    }, signal);
  }

  /** A transaction. Calls may nest. */
  commit<T>(work: () => T): T {
    const untoldBefore = this.#untold.length;
    this.#depth += 1;
    try {
      return this.store.transaction(work);
    } catch (error) {
      this.#untold.length = untoldBefore;
      throw error;
    } finally {
      this.#depth -= 1;
      if (this.#depth === 0) this.#tell();
    }
  }

  record(change: Change, seats: readonly (string | undefined)[]): void {
    const audience = [...new Set(seats)].filter((seat) => seat !== undefined);
    const body = { at: new Date(this.clock.now()).toISOString(), ...change };
    const { lastId } = this.store.run(
      "INSERT INTO board_events (topic, audience, body) VALUES (?, ?, ?)",
      change.topic,
      JSON.stringify(audience),
      JSON.stringify(body),
    );
    this.#untold.push({ id: lastId, ...body, audience });
    if (this.#depth === 0) this.#tell();
  }

  after(id: number, limit: number): BoardEvent[] {
    return this.store
      .all<{ id: number; audience: string; body: string }>(
        "SELECT id, audience, body FROM board_events WHERE id > ? ORDER BY id LIMIT ?",
        id,
        limit,
      )
      .map((row) => ({
        id: row.id,
        ...(JSON.parse(row.body) as Change & { at: string }),
        audience: JSON.parse(row.audience) as string[],
      }));
  }

  lastId(): number {
    return this.store.get<{ id: number | null }>("SELECT max(id) AS id FROM board_events")?.id ?? 0;
  }

  /** The records themselves and the log stay. */
  forgetUpTo(id: number): void {
    this.store.run("DELETE FROM board_events WHERE id <= ?", id);
  }

  /** The next matching event. Undefined after `ms`, on abort, and when the switchboard closes. */
  next(
    matches: (event: BoardEvent) => boolean,
    { ms, signal }: { ms?: number; signal?: AbortSignal },
  ): Promise<BoardEvent | undefined> {
    return new Promise((resolve) => {
      if (this.closed || signal?.aborted) return resolve(undefined);
      const finish = (event?: BoardEvent): void => {
        stopListening();
        cancelTimer?.();
        signal?.removeEventListener("abort", giveUp);
        this.#waits.delete(giveUp);
        resolve(event);
      };
      const giveUp = (): void => finish();
      const stopListening = this.on((event) => matches(event) && finish(event));
      const cancelTimer = ms === undefined ? undefined : this.clock.after(ms, giveUp);
      signal?.addEventListener("abort", giveUp);
      this.#waits.add(giveUp);
    });
  }

  close(): void {
    this.#closed = true;
    for (const giveUp of this.#waits) giveUp();
  }

  // A listener may itself write. Its events queue behind the rest, so that all hear one order.
  #tell(): void {
    if (this.#telling) return;
    this.#telling = true;
    for (let event = this.#untold.shift(); event; event = this.#untold.shift()) this.#emitter.emit(event);
    this.#telling = false;
  }
}
