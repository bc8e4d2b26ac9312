import { type Aspect, deviceOf, entriesOf, sideOf, type Values, valueIn } from "./aspects.js";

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

export const speaksOf = ({ asked, given }: Lesson, aspect: Aspect): boolean =>
  aspect in given || (asked && deviceOf(aspect) !== undefined);

export const isCorrected = ({ given, wanted }: Lesson): boolean =>
  entriesOf(wanted).some(([aspect, to]) => sideOf(aspect, valueIn(given, aspect), to) !== 0);
