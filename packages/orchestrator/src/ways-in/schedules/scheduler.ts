import { type Cancel, formatDuration, messageOf, minutes, seconds } from "@homie/core";
import { describeCondition, holds } from "../../home/conditions.js";
import { findMatch } from "../../kai/starting.js";
import { cameToNothing } from "../notices.js";
import type { WayIn } from "../way-in.js";
import { refreshOutlook, requestOf } from "./outlook.js";
import { isSkipped, leadMs, type Schedule, senderOf, type Turn } from "./schedule.js";
import type { ScheduleBook } from "./schedule-book.js";
import { wakeUpTroubles } from "./wake-check.js";
import { momentText, whatText } from "./wording.js";

const GRACE_MS = minutes(10);
const CHECK_AHEAD_MS = minutes(10);
// A timer does not follow the wall clock when that jumps, so none runs longer than this.
const LONGEST_WAIT_MS = seconds(15);
const ON_TIME_MS = seconds(3);
// Nothing has been changed after these, and devices may be back in a moment.
const WORTH_RETRYING = ["nothing_to_play", "disconnected"];

/** What must be finished by a time is worth joining until then. */
const graceOf = (schedule: Schedule): number => Math.max(GRACE_MS, leadMs(schedule));

/** Makes each schedule's request when it is due, once. A turn is stored before it is taken. */
export class Scheduler {
  readonly #starting = new Set<Schedule>();
  /** Why a start that is being tried again has failed so far. */
  readonly #setbacks = new Map<string, { why: string; atMs: number }>();
  #cancelTimer: Cancel | undefined;

  constructor(
    private readonly way: WayIn,
    private readonly book: ScheduleBook,
  ) {}

  start(): void {
    const { bridge, closing } = this.way.desk;
    bridge.home.events.on(({ type }) => type === "connected" && this.#wait(0), closing);
    this.book.changed.on(() => this.#wait(0), closing);
    closing.addEventListener("abort", () => this.#cancelTimer?.());
    this.#tick();
  }

  #wait(ms: number): void {
    this.#cancelTimer?.();
    this.#cancelTimer = this.way.desk.bridge.clock.after(ms, () => this.#tick());
  }

  #tick(): void {
    const { clock, logger } = this.way.desk.bridge;
    let waitMs = LONGEST_WAIT_MS;
    const guarded = (work: () => void): void => {
      try {
        work();
      } catch (error) {
        logger.error(`A schedule could not be attended to: ${messageOf(error)}`);
      }
    };
    guarded(() => {
      for (const schedule of this.book.all()) {
        guarded(() => this.#attend(schedule));
        const untilMs = (schedule.dueMs ?? Infinity) - leadMs(schedule) - clock.now();
        waitMs = Math.min(waitMs, ...[untilMs, untilMs - CHECK_AHEAD_MS].filter((ms) => ms > 0));
      }
    });
    this.#wait(waitMs);
  }

  #attend(schedule: Schedule): void {
    const { book } = this;
    const nowMs = this.way.desk.bridge.clock.now();
    if (this.#starting.has(schedule)) return;
    const { atMs, place } = schedule.reckoned;
    if (place !== JSON.stringify(book.place) || nowMs < atMs - minutes(1)) book.reckon(schedule, nowMs);

    for (let { dueMs } = schedule; dueMs !== undefined; { dueMs } = schedule) {
      const lateMs = nowMs - (dueMs - leadMs(schedule));
      if (lateMs >= 0) this.#take(schedule, dueMs, lateMs);
      else if (lateMs >= -CHECK_AHEAD_MS) this.#check(schedule, dueMs);
      if (schedule.dueMs === dueMs) return;
    }
  }

  #take(schedule: Schedule, dueMs: number, lateMs: number): void {
    const { book } = this;
    const { bridge } = this.way.desk;
    const turn = book.turn(schedule, dueMs);
    if (turn && turn.outcome !== "missed" && turn.outcome !== "starting") return book.reckon(schedule, dueMs);
    if (turn?.outcome === "starting" && !this.#setbacks.has(schedule.id) && this.#recover(schedule, turn))
      return;
    if (lateMs > graceOf(schedule)) return this.#miss(schedule, dueMs, lateMs);
    if (schedule.paused || isSkipped(schedule, dueMs)) return this.#close(schedule, dueMs, "skipped");
    // After an outage, only the newest of several times is worth taking.
    if ((book.timeAfter(schedule, dueMs) ?? Infinity) <= dueMs + lateMs)
      return this.#close(schedule, dueMs, "missed", "Its next time had come.");
    const triedAtMs = this.#setbacks.get(schedule.id)?.atMs ?? -Infinity;
    if (bridge.home.trouble || bridge.clock.elapsed() - triedAtMs < LONGEST_WAIT_MS) return;

    const unmet = this.#unmetCondition(schedule);
    if (unmet) return this.#close(schedule, dueMs, "condition_unmet", unmet);
    book.record(schedule, dueMs, "starting");
    this.#starting.add(schedule);
    void this.#begin(schedule, dueMs, lateMs)
      .catch((error: unknown) => bridge.logger.error(`A schedule could not be started: ${messageOf(error)}`))
      .finally(() => this.#starting.delete(schedule));
  }

  async #begin(schedule: Schedule, dueMs: number, lateMs: number): Promise<void> {
    const { desk, ask } = this.way;
    const reply = await ask({ ...requestOf(schedule), lateMs: lateMs > ON_TIME_MS ? lateMs : undefined });
    if (desk.closing.aborted || !this.book.has(schedule)) return;
    if (schedule.title && WORTH_RETRYING.includes(reply.code ?? ""))
      return void this.#setbacks.set(schedule.id, { why: reply.reply, atMs: desk.bridge.clock.elapsed() });
    if (cameToNothing(reply)) return this.#fail(schedule, dueMs, "failed", reply.reply);
    const note = lateMs > ON_TIME_MS ? `${formatDuration(lateMs)} late.` : undefined;
    this.#close(schedule, dueMs, "started", note);
  }

  /** Homie ended while it took this turn. False if it is certain that nothing came of it. */
  #recover(schedule: Schedule, { dueMs, atMs }: Turn): boolean {
    const { desk } = this.way;
    const hasRun = desk.book
      .recent(50)
      .some(({ sender, startedAt }) => sender === senderOf(schedule) && startedAt >= atMs);
    if (hasRun) this.#close(schedule, dueMs, "started");
    else if (findMatch(desk, requestOf(schedule))) return false;
    else
      this.#fail(
        schedule,
        dueMs,
        "failed",
        "Homie stopped just then. It may have been done, so it is not repeated.",
      );
    return true;
  }

  #miss(schedule: Schedule, firstMs: number, lateMs: number): void {
    const { book } = this;
    const { trouble } = this.way.desk.bridge.home;
    const tooLateMs = firstMs + lateMs - graceOf(schedule) - 1;
    // A clock that was set back and then put right passes times from before the schedule was made.
    const since = {
      ...schedule,
      dueMs: firstMs < schedule.createdAt ? book.timeAfter(schedule, schedule.createdAt) : firstMs,
    };
    const missed = schedule.paused ? [] : book.upcoming(since, 2).filter((dueMs) => dueMs <= tooLateMs);
    const [dueMs] = missed;
    if (dueMs === undefined) return book.reckon(schedule, tooLateMs);
    const why =
      this.#setbacks.get(schedule.id)?.why ??
      (trouble
        ? "Home Assistant could not be reached."
        : "Homie was not running or could not reach Home Assistant, or the clock jumped.");
    this.#fail(
      schedule,
      dueMs,
      "missed",
      `${why}${missed.length > 1 ? " Later times were missed too." : ""}`,
      tooLateMs,
    );
  }

  /** If the home cannot tell, a wake-up goes ahead: oversleeping costs more than an empty sunrise. */
  #unmetCondition({ conditions, caller, wakeUp }: Schedule): string | undefined {
    const { bridge } = this.way.desk;
    for (const wanted of conditions) {
      const held = holds(bridge, wanted, caller);
      if (held === false) return `It runs only when ${describeCondition(bridge, wanted)}.`;
      if (!held && !wakeUp) return `Homie could not tell whether ${describeCondition(bridge, wanted)}.`;
    }
    return undefined;
  }

  #check(schedule: Schedule, dueMs: number): void {
    const { desk } = this.way;
    if (!schedule.wakeUp || schedule.checkedMs === dueMs || schedule.paused || isSkipped(schedule, dueMs))
      return;
    if (this.#unmetCondition(schedule)) return;
    const troubles = wakeUpTroubles(desk, schedule);
    schedule.checkedMs = dueMs;
    this.book.save(schedule);
    if (troubles.length === 0) return;
    const startsAt = momentText(desk.bridge, dueMs - leadMs(schedule));
    void desk.board.notify(
      `${whatText(schedule)} starts ${startsAt}, and there is trouble. ${troubles.join(" ")}`,
    );
  }

  #fail(schedule: Schedule, dueMs: number, outcome: "missed" | "failed", why: string, afterMs = dueMs): void {
    const { desk, tell } = this.way;
    const what = `${whatText(schedule)} ${outcome === "missed" ? "was missed" : "did not work"}`;
    const startsAt = momentText(desk.bridge, dueMs - leadMs(schedule));
    const isFrequent = (this.book.timeAfter(schedule, dueMs) ?? Infinity) - dueMs < minutes(12 * 60);
    if (isFrequent) tell(`${what} on its schedule. ${why}`);
    else void desk.board.notify(`${what} ${startsAt}. ${why}`);
    this.#close(schedule, dueMs, outcome, why, afterMs);
  }

  #close(schedule: Schedule, dueMs: number, outcome: Turn["outcome"], note?: string, afterMs = dueMs): void {
    this.#setbacks.delete(schedule.id);
    this.book.record(schedule, dueMs, outcome, note);
    refreshOutlook(this.way.desk, schedule);
    this.book.reckon(schedule, afterMs);
  }
}
