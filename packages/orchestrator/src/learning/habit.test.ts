import fc from "fast-check";
import { expect, test } from "vitest";
import { habitOf, valuesOf } from "./habit.js";
import type { Day, Lesson } from "./lesson.js";

type Evening = [day: Day, wanted?: number];

/** Each run starts where the runs before it have put the habit. */
function live(evenings: readonly Evening[]): Lesson[] {
  const lessons: Lesson[] = [];
  for (const [day, brightness] of evenings) {
    const habit = valuesOf(habitOf(lessons)[day]);
    const given = { brightness: habit.brightness ?? 1 };
    lessons.push({ day, asked: true, habit, given, wanted: brightness ? { brightness } : {} });
  }
  return lessons;
}

function startsOf(lessons: readonly Lesson[]): number[] {
  const { weekday, weekend } = habitOf(lessons);
  return [weekday, weekend].map((leanings) => valuesOf(leanings).brightness ?? 1);
}

const weekdays = (...wanted: (number | undefined)[]): Evening[] => wanted.map((its) => ["weekday", its]);
const weekends = (...wanted: (number | undefined)[]): Evening[] => wanted.map((its) => ["weekend", its]);
const _ = undefined;

test.each<[string, Evening[], number[]]>([
  ["two corrections are not enough", weekdays(0.5, 0.5), [1, 1]],
  ["three move it to their mean, without the odd one", weekdays(0.5, 0.1, 0.6), [0.55, 0.55]],
  ["three of the last five do", weekdays(0.5, _, 0.5, _, 0.5), [0.5, 0.5]],
  ["three in a long while do not", weekdays(0.5, _, _, 0.5, _, _, 0.5), [1, 1]],
  ["corrections both ways do not", weekdays(0.5, 2, 0.5, 2, 0.5, 2, 0.5), [1, 1]],
  ["one the other way does not hold it back", weekdays(0.5, 2, 0.5, 0.5), [0.5, 0.5]],
  ["Thursday, Friday and Saturday are three", [...weekdays(0.5, 0.5), ...weekends(0.5)], [0.5, 0.5]],
  ["a weekend that was content stays", [...weekends(_, _), ...weekdays(0.5, 0.5, 0.5)], [0.5, 1]],
  [
    "an odd Monday does not join the weekend",
    [...weekdays(_, _), ...weekends(0.5, 0.5), ...weekdays(0.5)],
    [1, 0.5],
  ],
  ["weekends part from weekdays", [...weekdays(0.5, 0.5, 0.5, _, _), ...weekends(2, 2, 2)], [0.5, 2]],
  ["a changed habit is followed", weekdays(0.5, 0.5, 0.5, _, _, _, _, _, _, 1.5, 1.5, 1.5), [1.5, 1.5]],
  ["runs left alone temper a small correction", weekdays(0.8, _, 0.8, _, 0.8), [0.88, 0.88]],
  [
    "two undo a start that only weekdays asked for",
    [...weekdays(0.5, 0.5, 0.5), ...weekends(1, 1)],
    [0.5, 1],
  ],
  [
    "two bring weekends to where weekdays are",
    [...weekends(_, _), ...weekdays(0.5, 0.5, 0.5), ...weekends(0.5, 0.5)],
    [0.5, 0.5],
  ],
  ["but not elsewhere", [...weekends(_, _), ...weekdays(0.5, 0.5, 0.5), ...weekends(2, 2)], [0.5, 1]],
  ["nearly the plan is the plan", weekdays(0.5, 0.5, 0.5, 0.95, 0.95, 0.95), [1, 1]],
])("%s", (_name, evenings, starts) => {
  expect(startsOf(live(evenings))).toEqual(starts);
});

test("a habit in use outlives the corrections that made it", () => {
  const lessons = live([...weekends(_, _), ...weekdays(0.5, 0.5, 0.5, _), ...weekends(_)]);
  expect(startsOf(lessons.slice(-2))).toEqual([0.5, 1]);
});

test("after any past and a quiet week, one odd evening changes nothing", () => {
  const day = fc.constantFrom<Day>("weekday", "weekend");
  const level = fc.double({ min: 0.1, max: 3, noNaN: true });
  const past = fc.array(fc.tuple(day, fc.option(level, { nil: undefined })), { maxLength: 20 });
  const property = fc.property(past, day, level, (evenings, oddDay, odd) => {
    const settled = [...evenings, ...weekdays(_, _, _), ...weekends(_, _, _)];
    expect(startsOf(live([...settled, [oddDay, odd]]))).toEqual(startsOf(live(settled)));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
