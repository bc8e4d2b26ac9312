import { type Clock, days, Emitter, type Feed, revokedSince } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import { isSkipped, type Schedule, type Turn } from "./schedule.js";
import { nextTime, type Place, placeOf } from "./when.js";

const MIGRATIONS = [
  `CREATE TABLE schedules (id TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;
   CREATE TABLE schedule_turns (
     schedule TEXT NOT NULL REFERENCES schedules ON DELETE CASCADE,
     due_at INTEGER NOT NULL, at INTEGER NOT NULL, outcome TEXT NOT NULL, note TEXT,
     PRIMARY KEY (schedule, due_at)
   ) STRICT`,
];

// A day of a schedule that is due every minute: how far back a clock can jump without a repeat.
const MOST_TURNS = 1500;
const SPENT_KEPT_MS = days(7);
const TURN_COLUMNS = "due_at AS dueMs, at AS atMs, outcome, note";

type TurnRow = Omit<Turn, "note"> & { note: string | null };
const toTurn = (row: TurnRow | undefined): Turn | undefined => row && { ...row, note: row.note ?? undefined };

/** Every schedule, and what became of its times. Schedules are live objects: change one, then `save` it. */
export class ScheduleBook {
  readonly #changed = new Emitter<void>();
  readonly changed: Feed<void> = this.#changed;
  readonly #schedules = new Map<string, Schedule>();
  readonly #clock: Clock;

  constructor(private readonly bridge: Pick<Bridge, "store" | "clock" | "home">) {
    this.#clock = bridge.clock;
    bridge.store.migrate("schedules", MIGRATIONS);
    const { history } = bridge.store;
    const isOld =
      "max(at, due_at) < ? AND rowid NOT IN (SELECT max(rowid) FROM schedule_turns GROUP BY schedule)";
    history.rule("schedules", (beforeMs) => history.retire("schedule_turns", isOld, beforeMs));
    for (const { id, body } of bridge.store.all<{ id: string; body: string }>(
      "SELECT id, body FROM schedules ORDER BY rowid",
    ))
      this.#schedules.set(id, JSON.parse(body) as Schedule);
  }

  get place(): Place {
    return placeOf(this.bridge.home);
  }

  /** Oldest first. One whose maker's token was revoked is deleted on sight. */
  all(): Schedule[] {
    for (const schedule of this.#schedules.values()) {
      const { caller, createdAt } = schedule;
      if (caller.kind !== "owner" && revokedSince(this.bridge.store, caller.name, createdAt))
        this.remove(schedule);
    }
    return [...this.#schedules.values()];
  }

  has(schedule: Schedule): boolean {
    return this.#schedules.get(schedule.id) === schedule;
  }

  save(schedule: Schedule): void {
    this.bridge.store.run(
      "INSERT INTO schedules VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET body = excluded.body",
      schedule.id,
      JSON.stringify(schedule),
    );
    this.#schedules.set(schedule.id, schedule);
    this.#changed.emit();
  }

  remove({ id }: Schedule): void {
    const { store } = this.bridge;
    store.transaction(() => {
      store.history.retire("schedule_turns", "schedule = ?", id);
      store.history.retire("schedules", "id = ?", id);
    });
    if (this.#schedules.delete(id)) this.#changed.emit();
  }

  /** A one-off is kept for a while after its time, in case the clock was wrong. */
  removeSpent(): void {
    for (const schedule of this.#schedules.values()) {
      const isOld = this.#clock.now() - schedule.reckoned.atMs > SPENT_KEPT_MS;
      if (schedule.source === "request" && schedule.dueMs === undefined && isOld) this.remove(schedule);
    }
  }

  /** Moves the schedule on to its first time after `afterMs`, and saves it. */
  reckon(schedule: Schedule, afterMs: number): void {
    schedule.dueMs = this.timeAfter(schedule, afterMs);
    schedule.reckoned = { atMs: this.#clock.now(), place: JSON.stringify(this.place) };
    schedule.skips = schedule.skips.filter(({ toMs }) => toMs > afterMs - SPENT_KEPT_MS);
    this.save(schedule);
  }

  /** A time that has had its turn never comes again, whatever the clock does. One that was missed may. */
  timeAfter(schedule: Schedule, afterMs: number): number | undefined {
    for (let dueMs: number | undefined = afterMs; ; ) {
      dueMs = nextTime(schedule.when, dueMs, this.place);
      if (dueMs === undefined || (this.turn(schedule, dueMs)?.outcome ?? "missed") === "missed") return dueMs;
    }
  }

  /** The times at which it will run, if it is not paused. */
  upcoming(schedule: Schedule, most: number): number[] {
    const times: number[] = [];
    for (let { dueMs } = schedule; dueMs !== undefined; ) {
      const atMs: number = dueMs;
      if (!isSkipped(schedule, atMs) && times.push(atMs) >= most) break;
      const skip = schedule.skips.find(({ fromMs, toMs }) => atMs >= fromMs && atMs < toMs);
      dueMs = this.timeAfter(schedule, skip ? skip.toMs - 1 : atMs);
    }
    return times;
  }

  turn({ id }: Schedule, dueMs: number): Turn | undefined {
    const sql = `SELECT ${TURN_COLUMNS} FROM schedule_turns WHERE schedule = ? AND due_at = ?`;
    return toTurn(this.bridge.store.get<TurnRow>(sql, id, dueMs));
  }

  lastTurn({ id }: Schedule): Turn | undefined {
    const sql = `SELECT ${TURN_COLUMNS} FROM schedule_turns WHERE schedule = ? ORDER BY rowid DESC LIMIT 1`;
    return toTurn(this.bridge.store.get<TurnRow>(sql, id));
  }

  record({ id }: Schedule, dueMs: number, outcome: Turn["outcome"], note?: string): void {
    const { store } = this.bridge;
    const atMs = Math.floor(this.#clock.now());
    store.run(
      "INSERT OR REPLACE INTO schedule_turns VALUES (?, ?, ?, ?, ?)",
      id,
      dueMs,
      atMs,
      outcome,
      note ?? null,
    );
    store.history.retire(
      "schedule_turns",
      "rowid IN (SELECT rowid FROM schedule_turns WHERE schedule = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
      id,
      MOST_TURNS,
    );
  }
}
