import {
  type Aspect,
  asPlanned,
  deviceOf,
  entriesOf,
  LEVELS,
  median,
  type Side,
  sideOf,
  type Values,
  valueIn,
} from "./aspects.js";

export const DAYS = ["weekday", "weekend"] as const;
export type Day = (typeof DAYS)[number];

/** What one run showed of one person's taste. */
export interface Lesson {
  day: Day;
  /** They asked for the run, so what they left alone suited them. */
  asked: boolean;
  /** Their habit at the time. It carries the habit on once the lessons that made it have expired. */
  habit: Values;
  /** What they were given, and what they turned it to. */
  given: Values;
  wanted: Values;
}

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

const LIKE_CORRECTIONS = 3;
const AMONG_LAST = 5;

interface Track {
  value: number;
  /** The runs since it last moved. */
  since: Lesson[];
  movedBy?: { side: Side; lessons: Lesson[] };
}

const speaksOf = ({ asked, given }: Lesson, aspect: Aspect): boolean =>
  aspect in given || (asked && deviceOf(aspect) !== undefined);

/** Which way a lesson would move the value. Brightening someone else's dim room is no wish for a dim one. */
function pull({ given, wanted }: Lesson, aspect: Aspect, value: number): Side {
  const to = wanted[aspect];
  if (to === undefined) return 0;
  const side = sideOf(aspect, valueIn(given, aspect), to);
  return side === sideOf(aspect, value, to) ? side : 0;
}

function follow(aspect: Aspect, lessons: readonly Lesson[]): Record<Day, Track> {
  const opening = valueIn(lessons[0]?.habit ?? {}, aspect);
  const tracks: Record<Day, Track> = {
    weekday: { value: opening, since: [] },
    weekend: { value: opening, since: [] },
  };
  const met = new Set<Day>();
  let anyDay: Lesson[] = [];
  for (const lesson of lessons) {
    const own = tracks[lesson.day];
    if (!met.has(lesson.day)) own.value = valueIn(lesson.habit, aspect);
    met.add(lesson.day);
    own.since.push(lesson);
    anyDay.push(lesson);

    const { value } = own;
    const side = pull(lesson, aspect, value);
    if (side === 0) continue;
    const agrees = (other: Lesson): boolean => pull(other, aspect, value) === side;
    // Until they part, the two kinds of day learn from each other, unless one has lately been content.
    const areOne = tracks.weekday.value === tracks.weekend.value;
    const isWilling = ({ since }: Track): boolean => since.slice(-3).filter((its) => !agrees(its)).length < 2;
    const alone = own.since.slice(-AMONG_LAST).filter(agrees);
    const standsAlone = alone.length >= LIKE_CORRECTIONS;
    const alike = standsAlone || !areOne ? alone : anyDay.slice(-AMONG_LAST).filter(agrees);
    if (alike.length < LIKE_CORRECTIONS) continue;

    const middle = median(alike.map(({ wanted }) => valueIn(wanted, aspect)));
    const moved = sideOf(aspect, asPlanned(aspect), middle)
      ? Math.round(middle * 100) / 100
      : asPlanned(aspect);
    for (const track of Object.values(tracks)) {
      if (!((track === own && standsAlone) || (areOne && isWilling(track)))) continue;
      Object.assign(track, { value: moved, since: [], movedBy: { side, lessons: alike } } satisfies Track);
      anyDay = [];
    }
  }
  return tracks;
}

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

export const isCorrected = ({ given, wanted }: Lesson): boolean =>
  entriesOf(wanted).some(([aspect, to]) => sideOf(aspect, valueIn(given, aspect), to) !== 0);
