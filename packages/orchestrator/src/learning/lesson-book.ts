import { type Clock, localTime, type Store } from "@homie/core";
import { type Habit, habitOf } from "./habit.js";
import type { Day, Lesson } from "./lesson.js";

const MIGRATIONS = [
  `CREATE TABLE lessons (
     run TEXT NOT NULL, person TEXT NOT NULL, experience TEXT NOT NULL, room TEXT NOT NULL, title TEXT NOT NULL,
     day TEXT NOT NULL, at INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (run, person)
   ) STRICT;
   CREATE INDEX lessons_by_habit ON lessons (person, experience, room, at);
   CREATE INDEX lessons_by_age ON lessons (at)`,
];

const MOST_PER_KIND_OF_DAY = 40;
const OF_HABIT = "person = ? AND experience = ? AND room = ?";

/** Whose habit, and of what. */
export interface HabitKey {
  person: string;
  experience: string;
  room: string;
}

export interface KeptHabit extends HabitKey {
  title: string;
  lastAt: number;
}

export function dayAt(epochMs: number, timeZone: string): Day {
  return ["saturday", "sunday"].includes(localTime(epochMs, timeZone).weekday) ? "weekend" : "weekday";
}

const fieldsOf = ({ person, experience, room }: HabitKey): string[] => [person, experience, room];

/** A lesson for each person and run. Habits are worked out from these, so to delete one is to unlearn it. */
export class LessonBook {
  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly keepMs: number,
  ) {
    store.migrate("learning", MIGRATIONS);
  }

  /** Oldest first. */
  lessons(key: HabitKey): Lesson[] {
    return this.store
      .all<{ body: string }>(
        `SELECT body FROM lessons WHERE ${OF_HABIT} AND at >= ? ORDER BY at, rowid`,
        ...fieldsOf(key),
        this.clock.now() - this.keepMs,
      )
      .map(({ body }) => JSON.parse(body) as Lesson);
  }

  habit(key: HabitKey): Habit {
    return habitOf(this.lessons(key));
  }

  kept(): KeptHabit[] {
    this.expire();
    return this.store.all<KeptHabit>(
      "SELECT person, experience, room, title, MAX(at) AS lastAt FROM lessons GROUP BY 2, 3, 1 ORDER BY 2, 3, 1",
    );
  }

  ofRun(run: string): (HabitKey & { lesson: Lesson })[] {
    return this.store
      .all<HabitKey & { body: string }>(
        "SELECT person, experience, room, body FROM lessons WHERE run = ?",
        run,
      )
      .map(({ body, ...key }) => ({ ...key, lesson: JSON.parse(body) as Lesson }));
  }

  put(run: { id: string; title: string; startedAt: number }, key: HabitKey, lesson: Lesson): void {
    const fields = fieldsOf(key);
    this.store.run(
      "INSERT INTO lessons VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body",
      run.id,
      ...fields,
      run.title,
      lesson.day,
      Math.round(run.startedAt),
      JSON.stringify(lesson),
    );
    this.store.run(
      `DELETE FROM lessons WHERE rowid IN
         (SELECT rowid FROM lessons WHERE ${OF_HABIT} AND day = ? ORDER BY at DESC, rowid DESC LIMIT -1 OFFSET ?)`,
      ...fields,
      lesson.day,
      MOST_PER_KIND_OF_DAY,
    );
  }

  forgetRun(run: string): void {
    this.store.run("DELETE FROM lessons WHERE run = ?", run);
  }

  forget(key: HabitKey): void {
    this.store.run(`DELETE FROM lessons WHERE ${OF_HABIT}`, ...fieldsOf(key));
  }

  expire(): void {
    this.store.run("DELETE FROM lessons WHERE at < ?", this.clock.now() - this.keepMs);
  }
}
