import { type Aspect, asPlanned, entriesOf, LEVELS, type Side, type Values } from "./aspects.js";
import { follow } from "./follow.js";
import { DAYS, type Day, type Lesson, speaksOf } from "./lesson.js";

/** The corrections that last moved an aspect. */
export interface Move {
  side: Side;
  count: number;
  /** They were the very last runs. */
  areLatest: boolean;
}

export interface Leaning {
  value: number;
  move?: Move;
}

export type Habit = Record<Day, Map<Aspect, Leaning>>;

/** Replays one person's lessons for one experience and room, oldest first. */
export function habitOf(lessons: readonly Lesson[]): Habit {
  const habit: Habit = { weekday: new Map(), weekend: new Map() };
  const aspects = lessons.flatMap((its) =>
    entriesOf({ ...its.habit, ...its.wanted }).map(([aspect]) => aspect),
  );
  for (const aspect of new Set([...LEVELS, ...aspects])) {
    const telling = lessons.filter((lesson) => speaksOf(lesson, aspect));
    const tracks = follow(aspect, telling);
    for (const day of DAYS) {
      const { value, movedBy } = tracks[day];
      const move = movedBy && {
        side: movedBy.side,
        count: movedBy.lessons.length,
        areLatest: telling.slice(-movedBy.lessons.length).every((lesson) => movedBy.lessons.includes(lesson)),
      };
      if (value !== asPlanned(aspect) || move?.areLatest) habit[day].set(aspect, { value, move });
    }
  }
  return habit;
}

export const valuesOf = (leanings: Habit[Day]): Values =>
  Object.fromEntries(
    [...leanings].flatMap(([aspect, { value }]) => (value === asPlanned(aspect) ? [] : [[aspect, value]])),
  );
