import { type Aspect, asPlanned, isNear, median, type Side, sideOf, valueIn } from "./aspects.js";
import type { Day, Lesson } from "./lesson.js";

const LIKE_CORRECTIONS = 3;
const AMONG_LAST = 5;
// One correction the other way is an odd evening. Two are someone who disagrees, and whom Homie cannot tell apart.
const DISPUTED_BY = 2;

/** One aspect on one kind of day. */
export interface Track {
  value: number;
  /** The runs since it last moved. */
  since: Lesson[];
  movedBy?: { side: Side; lessons: Lesson[] };
}

/** Runs that ask for a move, and the runs that they are among. */
interface Case {
  alike: Lesson[];
  among: Lesson[];
}

/** Which way a lesson would move the value. Brightening someone else's dim room is no wish for a dim one. */
function pull({ given, wanted }: Lesson, aspect: Aspect, value: number): Side {
  const to = wanted[aspect];
  if (to === undefined) return 0;
  const side = sideOf(aspect, valueIn(given, aspect), to);
  return side === sideOf(aspect, value, to) ? side : 0;
}

const endedAt = ({ given, wanted }: Lesson, aspect: Aspect): number =>
  wanted[aspect] ?? valueIn(given, aspect);

/**
 * The mean of the runs that ended near the middle correction. Those that were left alone count too: people correct
 * only on the evenings when they are furthest off, so corrections alone overshoot.
 */
function settle(aspect: Aspect, { alike, among }: Case): number {
  const middle = median(alike.map((lesson) => endedAt(lesson, aspect)));
  const near = among
    .map((lesson) => endedAt(lesson, aspect))
    .filter((level) => isNear(aspect, middle, level));
  const mean = near.length > 0 ? near.reduce((sum, level) => sum + level) / near.length : middle;
  return sideOf(aspect, asPlanned(aspect), mean) ? Math.round(mean * 100) / 100 : asPlanned(aspect);
}

/** Replays the lessons that speak of one aspect, oldest first. */
export function follow(aspect: Aspect, lessons: readonly Lesson[]): Record<Day, Track> {
  const opening = valueIn(lessons[0]?.habit ?? {}, aspect);
  const tracks: Record<Day, Track> = {
    weekday: { value: opening, since: [] },
    weekend: { value: opening, since: [] },
  };
  const met = new Set<Day>();
  let anyDay: Lesson[] = [];
  for (const lesson of lessons) {
    const [own, other] = [tracks[lesson.day], tracks[lesson.day === "weekday" ? "weekend" : "weekday"]];
    if (!met.has(lesson.day)) own.value = valueIn(lesson.habit, aspect);
    met.add(lesson.day);
    own.since.push(lesson);
    anyDay.push(lesson);

    const { value } = own;
    const side = pull(lesson, aspect, value);
    if (side === 0) continue;
    const agrees = (its: Lesson): boolean => pull(its, aspect, value) === side;
    const caseIn = (runs: readonly Lesson[], last: number): Case => {
      const recent = runs.slice(-last);
      const isDisputed = recent.filter((its) => pull(its, aspect, value) === -side).length >= DISPUTED_BY;
      return {
        alike: isDisputed ? [] : recent.filter(agrees),
        among: recent.slice(recent.findIndex(agrees)),
      };
    };
    const move = (moving: readonly Track[], reason: Case): void => {
      const moved = { value: settle(aspect, reason), movedBy: { side, lessons: reason.alike } };
      for (const track of moving) Object.assign(track, moved, { since: [] });
      if (moving.length > 0) anyDay = [];
    };

    // Until they part, the two kinds of day learn from each other, unless one has lately been content.
    const areOne = own.value === other.value;
    const willing = [own, other].filter(
      ({ since }) => areOne && since.slice(-3).filter((its) => !agrees(its)).length < 2,
    );
    const [alone, pooled, lately] = [
      caseIn(own.since, AMONG_LAST),
      caseIn(anyDay, AMONG_LAST),
      caseIn(own.since, 3),
    ];
    const isBorrowed = own.since.length <= 3 && own.movedBy?.lessons.every(({ day }) => day !== lesson.day);
    const isVouchedFor =
      !areOne && lately.alike.every((its) => isNear(aspect, other.value, endedAt(its, aspect)));
    if (alone.alike.length >= LIKE_CORRECTIONS) move([...new Set([own, ...willing])], alone);
    else if (areOne && pooled.alike.length >= LIKE_CORRECTIONS) move(willing, pooled);
    // Two will do against a start that only the other kind of day asked for, or towards where that one now is.
    else if (
      lately.alike.length >= 2 &&
      (isBorrowed || (isVouchedFor && sideOf(aspect, value, other.value) === side))
    )
      move([own], lately);
  }
  return tracks;
}
