import {
  type Caller,
  days,
  type FailingView,
  foldName,
  type HabitView,
  HomieError,
  listOf,
  type MemoryView,
  quote,
  type StartView,
} from "@homie/core";
import { NO_TRIM } from "@homie/experiences";
import type { TrackRecord } from "@homie/mcp";
import { z } from "zod";
import type { Parts } from "../parts.js";
import { toTrim, type Values } from "./aspects.js";
import { habitOf, valuesOf } from "./habit.js";
import { isCorrected } from "./lesson.js";
import type { KeptHabit, LessonBook } from "./lesson-book.js";
import { isTheirs } from "./people.js";
import { linesFor } from "./wording.js";

const name = z.string().trim().min(1).max(200).optional();

/** What to forget: whatever fits every field that is given. */
export const forgetting = z
  .strictObject({ experience: name, room: name, person: name, device: name, all: z.literal(true).optional() })
  .refine(
    (which) => Object.values(which).some(Boolean),
    "must name an experience, a room, a person or a device, or say all.",
  );
export type Forgetting = z.output<typeof forgetting>;

export interface Forgotten {
  habits: number;
  failing: number;
  reply: string;
}

const fits = (written: string | undefined, ...names: (string | undefined)[]): boolean =>
  written === undefined || names.some((its) => its !== undefined && foldName(its) === foldName(written));

function startOf(values: Values): StartView {
  const { brightness, volume, warmth, lamps = {}, without } = { ...NO_TRIM, ...toTrim(values) };
  return { brightness, volume, warmth, lamps: { ...lamps }, without: [...without] };
}

/** Shows and deletes what is remembered. The owner reaches all of it, and anyone else their own. */
export class Recall {
  constructor(
    private readonly parts: Parts,
    private readonly lessons: LessonBook,
    private readonly record: TrackRecord,
    private readonly onForgotten: () => void,
  ) {}

  view(caller: Caller): MemoryView {
    const { enabled, keep } = this.parts.config.learning;
    return {
      enabled,
      keptDays: Math.round(keep / days(1)),
      habits: this.#habitsFor(caller).flatMap((kept) => this.#describe(kept)),
      failing: this.#failingFor(caller).filter(({ entityId, source }) =>
        this.record.isTriedLast(entityId, source),
      ),
    };
  }

  /** With `ownOnly`, the owner too leaves other people's habits alone. */
  forget(caller: Caller, which: Forgetting, { ownOnly = false } = {}): Forgotten {
    if (caller.scope.readOnly)
      throw new HomieError("read_only", "Your token only reads, so it cannot make Homie forget.");
    const { home } = this.parts.bridge;
    const { experience, room, person, device } = which;
    const isRoom = (its: string | undefined): boolean =>
      fits(room, its, ...(home.rooms.find((other) => other.name === its)?.aliases ?? []));
    const reachable = this.#habitsFor(caller).filter((kept) => !ownOnly || isTheirs(caller, kept.person));
    const habits = reachable.filter(
      (kept) =>
        !device &&
        fits(experience, kept.experience, kept.title) &&
        isRoom(kept.room) &&
        fits(person, kept.person),
    );
    const failing = this.#failingFor(caller).filter(
      (its) =>
        caller.kind === "owner" &&
        !(experience ?? person) &&
        fits(device, its.entityId, its.name) &&
        isRoom(home.entity(its.entityId)?.room?.name),
    );
    const named = [experience, room, person, device].flatMap((text) => (text ? quote(text) : []));
    if (habits.length + failing.length === 0 && named.length > 0) {
      const known = listOf([...new Set(reachable.map(({ title, room: its }) => `${title} in ${its}`))]);
      throw new HomieError(
        "not_found",
        `Nothing of yours to forget fits ${named.join(" and ")}.${known && ` Homie remembers: ${known}.`}`,
      );
    }
    for (const kept of habits) this.lessons.forget(kept);
    for (const { entityId, source } of failing) this.record.clear(entityId, source);
    this.onForgotten();
    const what = new Set([
      ...habits.map(({ title, room: its }) => `${title} in ${its}`),
      ...failing.map((its) => `the failures of ${its.name}`),
    ]);
    const reply = what.size > 0 ? `Forgotten: ${listOf([...what])}.` : "There was nothing to forget.";
    return { habits: habits.length, failing: failing.length, reply };
  }

  #habitsFor(caller: Caller): KeptHabit[] {
    return this.lessons.kept().filter(({ person }) => caller.kind === "owner" || isTheirs(caller, person));
  }

  #failingFor(caller: Caller): FailingView[] {
    const { home, policy } = this.parts.bridge;
    return this.record.all().flatMap(({ entityId, source, count, retryAt }) => {
      const entity = home.entity(entityId);
      if (caller.kind !== "owner" && !(entity && policy.canSee(entity, caller))) return [];
      return {
        entityId,
        name: entity?.name ?? entityId,
        source: source || undefined,
        failures: count,
        retryAt,
      };
    });
  }

  #describe(kept: KeptHabit): HabitView | [] {
    const lessons = this.lessons.lessons(kept);
    const habit = habitOf(lessons);
    const [weekday, weekend] = [valuesOf(habit.weekday), valuesOf(habit.weekend)];
    const corrected = lessons.filter(isCorrected).length;
    // Runs that nobody corrected are remembered too, but alone they are nothing to show.
    if (corrected + Object.keys({ ...weekday, ...weekend }).length === 0) return [];
    const lines = linesFor(weekday, weekend, (id) => this.parts.bridge.home.nameOf(id));
    return {
      ...kept,
      runs: lessons.length,
      corrected,
      weekday: startOf(weekday),
      weekend: startOf(weekend),
      lines,
    };
  }
}
