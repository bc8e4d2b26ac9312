import { createHash } from "node:crypto";
import { type Caller, type Feed, foldName, HomieError, messageOf, newId, OWNER, quote } from "@homie/core";
import { whyUntellable } from "../../home/conditions.js";
import { roomNamed } from "../../home/rooms.js";
import type { WayIn } from "../way-in.js";
import { MOST_SCHEDULES } from "./config.js";
import { beat } from "./heartbeat.js";
import { draftOf, isOfflineNote, outlookOf, refreshOutlook } from "./outlook.js";
import { reportOf, type ScheduleReport } from "./report.js";
import { assertMayChange, assertMayDelete, maySee } from "./rights.js";
import { leadMs, type Schedule, type Span, type Wish } from "./schedule.js";
import { ScheduleBook } from "./schedule-book.js";
import { Scheduler } from "./scheduler.js";
import { whatText } from "./wording.js";

export const MOST_EACH = 25;
export const MOST_SKIPS = 100;

const essenceOf = ({ say, room, when, finishes, conditions }: Wish): string =>
  JSON.stringify([foldName(say), room && foldName(room), when, finishes, conditions]);

/** Schedules as people deal with them. Each call is held to its caller's scope. */
export class Schedules {
  /** Something in `list` may have changed. */
  readonly changed: Feed<void>;
  readonly #book: ScheduleBook;

  constructor(private readonly way: WayIn) {
    this.#book = new ScheduleBook(way.desk.bridge);
    this.changed = this.#book.changed;
  }

  /** Call it once the home is loaded, as times are in its zone. */
  start(): void {
    this.#followConfig();
    new Scheduler(this.way, this.#book).start();
    if (this.way.desk.config.house.heartbeat) beat(this.way, this.#book);
  }

  /** Those with a time still to come, soonest first. */
  visible(caller: Caller): Schedule[] {
    return this.#book
      .all()
      .filter((schedule) => schedule.dueMs !== undefined && maySee(this.way.desk.bridge, caller, schedule))
      .map((schedule) => ({ schedule, atMs: this.nextStart(schedule) ?? Number.MAX_SAFE_INTEGER }))
      .sort((a, b) => a.atMs - b.atMs)
      .map(({ schedule }) => schedule);
  }

  list(caller: Caller): ScheduleReport[] {
    return this.visible(caller).map((schedule) => this.report(schedule, caller));
  }

  report(schedule: Schedule, caller: Caller): ScheduleReport {
    return reportOf(this.way.desk.bridge, this.#book, schedule, caller);
  }

  /** By id or name. */
  find(key: string, caller: Caller): Schedule {
    const found = this.visible(caller).filter(
      ({ id, name }) => id === key || (name && foldName(name) === foldName(key)),
    );
    if (found.length > 1)
      throw new HomieError("ambiguous", `Several schedules are called ${quote(key)}. Give an id.`);
    if (found[0]) return found[0];
    throw new HomieError(
      "not_found",
      `There is no schedule ${quote(key)}. "homie schedule list" lists them.`,
    );
  }

  nextStart(schedule: Schedule): number | undefined {
    const [dueMs] = schedule.paused ? [] : this.#book.upcoming(schedule, 1);
    return dueMs === undefined ? undefined : dueMs - leadMs(schedule);
  }

  /** Its first time in the span that is still to come, skipped or not. */
  dueWithin(schedule: Schedule, { fromMs, toMs }: Span): number | undefined {
    const { dueMs } = schedule;
    const first = dueMs === undefined || dueMs >= fromMs ? dueMs : this.#book.timeAfter(schedule, fromMs - 1);
    return first !== undefined && first < toMs ? first : undefined;
  }

  /** Asking twice gives the same schedule, and not two. */
  add(wish: Wish, caller: Caller, sender: string): Schedule {
    const { bridge } = this.way.desk;
    assertMayChange(caller);
    const schedule = this.#blank(newId("schedule"), wish, caller, sender);
    this.#vet(schedule);
    if (this.#book.timeAfter(schedule, bridge.clock.now()) === undefined)
      throw new HomieError(
        "invalid_time",
        "That time has passed, or never comes. Give one that is still ahead.",
      );

    this.#book.removeSpent();
    const live = this.#book.all().filter(({ dueMs }) => dueMs !== undefined);
    const own = live.filter((other) => other.caller.name === caller.name);
    const twin = own.find((other) => essenceOf(other) === essenceOf(schedule));
    if (twin) return this.resume(this.unskip(twin, caller), caller);
    if (live.length >= MOST_SCHEDULES || (caller.kind !== "owner" && own.length >= MOST_EACH))
      throw new HomieError(
        "too_many",
        `There can be ${MOST_SCHEDULES} schedules, and ${MOST_EACH} for each token but the owner's. Delete one first.`,
      );
    this.#book.reckon(schedule, bridge.clock.now());
    return schedule;
  }

  pause(schedule: Schedule, caller: Caller): Schedule {
    return this.#change(schedule, caller, { paused: true });
  }

  resume(schedule: Schedule, caller: Caller): Schedule {
    return this.#change(schedule, caller, { paused: false });
  }

  /** Its times in the span, or else its next time. */
  skip(schedule: Schedule, caller: Caller, span?: Span): Schedule {
    const dueMs = span ? this.dueWithin(schedule, span) : this.#book.upcoming(schedule, 1)[0];
    if (dueMs === undefined)
      throw new HomieError(
        "nothing_to_change",
        `${whatText(schedule)} is not due then, so there is nothing to skip.`,
      );
    if (schedule.skips.length >= MOST_SKIPS)
      throw new HomieError("too_many", `A schedule can have ${MOST_SKIPS} skips. Pause it instead.`);
    return this.#change(schedule, caller, {
      skips: [...schedule.skips, span ?? { fromMs: dueMs, toMs: dueMs + 1000 }],
    });
  }

  /** Takes back the skips in the span, or else all of them. */
  unskip(schedule: Schedule, caller: Caller, span?: Span): Schedule {
    const outside = ({ fromMs, toMs }: Span, hole: Span): Span[] =>
      [
        { fromMs, toMs: Math.min(toMs, hole.fromMs) },
        { fromMs: Math.max(fromMs, hole.toMs), toMs },
      ].filter((part) => part.fromMs < part.toMs);
    return this.#change(schedule, caller, {
      skips: span ? schedule.skips.flatMap((skip) => outside(skip, span)) : [],
    });
  }

  delete(schedule: Schedule, caller: Caller): void {
    assertMayDelete(caller, schedule);
    this.#book.remove(schedule);
  }

  /** The names of the callers who have asked for one. */
  makers(): string[] {
    return [...new Set(this.#book.all().map(({ caller }) => caller.name))];
  }

  /** From now on, what this caller has scheduled runs with this scope. */
  rescope(caller: Caller): void {
    for (const schedule of this.#madeBy(caller.name))
      if (JSON.stringify(schedule.caller) !== JSON.stringify(caller))
        this.#book.save(Object.assign(schedule, { caller }));
  }

  /** Deletes what a caller has scheduled, and gives those that had a time still to come. */
  endAllOf(maker: string): Schedule[] {
    const made = this.#madeBy(maker);
    for (const schedule of made) this.#book.remove(schedule);
    return made.filter(({ dueMs }) => dueMs !== undefined);
  }

  #madeBy(maker: string): Schedule[] {
    return this.#book.all().filter(({ caller }) => caller.name === maker);
  }

  #change(schedule: Schedule, caller: Caller, change: Partial<Schedule>): Schedule {
    assertMayChange(caller);
    if (!this.#book.has(schedule))
      throw new HomieError("not_found", `${whatText(schedule)} is no longer scheduled.`);
    this.#book.save(Object.assign(schedule, change));
    return schedule;
  }

  #blank(id: string, wish: Wish, caller: Caller, sender: string): Schedule {
    const createdAt = Math.floor(this.way.desk.bridge.clock.now());
    return {
      ...wish,
      ...outlookOf(undefined, wish.room),
      id,
      source: "request",
      caller: { name: caller.name, kind: caller.kind, scope: caller.scope },
      sender,
      createdAt,
      paused: false,
      skips: [],
      reckoned: { atMs: createdAt, place: "" },
      knownLacks: [],
    };
  }

  /** Fills in what it comes to in this home, or throws why it cannot work. */
  #vet(schedule: Schedule): void {
    const { desk } = this.way;
    const { caller, finishes, conditions } = schedule;
    if (schedule.room) schedule.room = roomNamed(desk.bridge, schedule.room, caller);
    const plan = draftOf(desk, schedule);
    Object.assign(schedule, outlookOf(plan, schedule.room), { knownLacks: plan?.leftOut ?? [] });
    // Kept, so that a second bedroom next year does not turn the wake-up into a question.
    schedule.room ??= plan?.rooms[0];
    if (plan?.briefs.length === 0 && !plan.leftOut.some(isOfflineNote))
      throw new HomieError(
        "nothing_to_play",
        `${whatText(schedule)} has nothing to play on. ${plan.leftOut.join(" ")}`,
      );
    if (finishes && schedule.lengthMs === 0)
      throw new HomieError(
        "invalid_input",
        `${whatText(schedule)} has no length to finish in. Give a time to start at.`,
      );
    const untellable = whyUntellable(desk.bridge, conditions, caller);
    if (untellable) throw new HomieError("unknown_target", untellable);
  }

  /** An entry that has not been edited keeps its pause, its skips and its place in time. */
  #followConfig(): void {
    const { desk, tell } = this.way;
    const idOf = (wish: Wish): string =>
      `schedule_${createHash("sha256")
        .update(wish.name?.toLowerCase() ?? essenceOf(wish))
        .digest("hex")
        .slice(0, 10)}`;
    const wishes = new Map(desk.config.schedules.map((wish) => [idOf(wish), wish]));
    for (const schedule of this.#book.all()) {
      if (schedule.source === "request") refreshOutlook(desk, schedule);
      else if (!wishes.has(schedule.id)) this.#book.remove(schedule);
    }
    for (const [id, wish] of wishes) {
      const known = this.#book.all().find((schedule) => schedule.id === id);
      const isRetimed = JSON.stringify(known?.when) !== JSON.stringify(wish.when);
      const schedule: Schedule = {
        ...(known ?? this.#blank(id, wish, OWNER, OWNER.name)),
        ...wish,
        room: wish.room,
        source: "homie.yaml",
      };
      try {
        this.#vet(schedule);
      } catch (error) {
        tell(`The schedule ${quote(wish.name ?? wish.say)} in homie.yaml may not work. ${messageOf(error)}`);
      }
      if (isRetimed) this.#book.reckon(schedule, desk.bridge.clock.now());
      else this.#book.save(schedule);
    }
  }
}
