import { HomieError, quote, WEEKDAYS, type Weekday } from "@homie/core";
import { addDays, isRealDate, weekdayOf } from "./when.js";

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const WEEKEND: readonly Weekday[] = ["saturday", "sunday"];
const WORKDAYS = WEEKDAYS.filter((day) => !WEEKEND.includes(day));

// These are sources for regular expressions, and capture nothing.
const DAY = "(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?\\b";
const KIND = "(?:week ?days?|work(?:ing)? ?days?|school ?days?|week ?nights?|week ?ends?)\\b";
const SOME_DAYS = `(?:${KIND}|${DAY}(?:(?: (?:to|through|thru|until) | ?[-–] ?)${DAY})?)`;
const MONTH = `(?:${MONTHS.flatMap((month) => [month, month.slice(0, 3)]).join("|")}|sept)\\b`;
const NTH = "\\d{1,2}(?:st|nd|rd|th)?\\b";

// Bounded, or a failing match is tried again from each day of a long list.
export const DAY_LIST = `${SOME_DAYS}(?:(?:,? (?:and|&) |, ?| )(?:on )?${SOME_DAYS}){0,13}`;
export const DATE =
  `(?:(?:the )?day after tomorrow|today|tomorrow|tonight|\\d{4}-\\d\\d-\\d\\d` +
  `|(?:${DAY},? )?(?:(?:the )?${NTH} (?:of )?${MONTH}|${MONTH} (?:the )?${NTH}(?![:.]\\d))(?:,? 20\\d\\d)?)\\b`;

const indexOfDay = (word: string): number => WEEKDAYS.findIndex((day) => day.startsWith(word.slice(0, 3)));

/** Reads what `DAY_LIST` matches. */
export function readDayList(text: string): Weekday[] {
  const named = [...text.toLowerCase().matchAll(new RegExp(SOME_DAYS, "g"))].flatMap(([part]) => {
    if (new RegExp(`^${KIND}`).test(part)) return part.includes("end") ? WEEKEND : WORKDAYS;
    const [first = 0, last = first] = (part.match(new RegExp(`\\b${DAY}`, "g")) ?? []).map(indexOfDay);
    return WEEKDAYS.filter((_, index) => (index - first + 7) % 7 <= (last - first + 7) % 7);
  });
  return WEEKDAYS.filter((day) => named.includes(day));
}

/** For files: `weekdays`, `daily`, `mon-fri`, `[sat, sun]`. */
export function parseDays(words: readonly string[]): Weekday[] {
  const text = words.join(", ").trim();
  if (/^(daily|every ?day)$/i.test(text)) return [...WEEKDAYS];
  if (new RegExp(`^${DAY_LIST}$`, "i").test(text)) return readDayList(text);
  throw new HomieError(
    "invalid_days",
    `${quote(text)} names no days. Write it like "weekdays" or "[mon, wed]".`,
  );
}

/** The first such day on or after `date`. */
export const comingDay = (date: string, day: Weekday): string =>
  addDays(date, (WEEKDAYS.indexOf(day) - WEEKDAYS.indexOf(weekdayOf(date)) + 7) % 7);

/** Reads what `DATE` matches. One with no year is the next such day. */
export function readDate(said: string, today: string): string {
  const text = said.toLowerCase();
  if (/today|tonight|tomorrow/.test(text))
    return addDays(today, text.includes("after") ? 2 : Number(text === "tomorrow"));
  const month = MONTHS.findIndex((name) => new RegExp(`\\b${name.slice(0, 3)}`).test(text)) + 1;
  const [day = "", year] = text.match(/\d+/g) ?? [];
  const inYear = (its: number): string => `${its}-${String(month).padStart(2, "0")}-${day.padStart(2, "0")}`;
  const thisYear = Number(today.slice(0, 4));
  const date = month === 0 ? text : inYear(year ? Number(year) : thisYear + Number(inYear(thisYear) < today));
  if (!isRealDate(date)) throw new HomieError("invalid_time", `There is no such day as ${quote(said)}.`);
  return date;
}
