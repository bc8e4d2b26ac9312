import { hours, minutes, seconds } from "@homie/core";
import type { SunEvent } from "./when.js";

/** A time as it was said. `open` is an hour from 1 to 12 that could be in either half of the day. */
export type SaidTime =
  | { minuteOfDay: number; open: boolean /** It cannot be a level or a count. */; definite: boolean }
  | { sun: SunEvent; offsetMs: number };

const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const SUN_WORDS: Readonly<Record<string, SunEvent>> = {
  sunrise: "sunrise",
  sunup: "sunrise",
  sunset: "sunset",
  sundown: "sunset",
  dawn: "dawn",
  daybreak: "dawn",
  dusk: "dusk",
  nightfall: "dusk",
};

// These are sources for regular expressions, and capture nothing.
const DIGIT = SMALL.slice(1, 10).join("|");
const TEN_UP = `(?:${TENS.join("|")})(?:[ -](?:${DIGIT}))?|${SMALL.slice(10).join("|")}`;
const COUNT = `(?:\\d{1,4}(?:\\.\\d+)?|${TEN_UP}|${DIGIT})`;
const HOUR = `(?:\\d{1,2}|${SMALL.slice(1, 13).reverse().join("|")})`;
const HALF_OF_DAY = "(?: ?[ap]\\.?m\\b\\.?)";
const UNIT = "(?:hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)\\b";
const LENGTH_PART = `(?:half an hour|(?:a )?quarter of an hour|(?:an? |${COUNT} ?)(?:and a half )?${UNIT}(?: and a half)?)`;

export const LENGTH = `${LENGTH_PART}(?: (?:and )?${LENGTH_PART})?`;
export const SUN = `(?:${Object.keys(SUN_WORDS).join("|")})\\b`;
export const CLOCK =
  `(?:noon|midday|midnight|(?:(?:half|(?:a )?quarter|${COUNT}(?: minutes)?) (?:past|after|to) |half )${HOUR}\\b` +
  `|\\d{1,2}[:.]\\d\\d(?::00)?|\\d{3,4}|${HOUR}(?: (?:\\d\\d|oh? (?:${DIGIT})|${TEN_UP})\\b)?)` +
  `(?: ?o'? ?clock)?${HALF_OF_DAY}?(?![\\p{L}\\d:]|\\.\\d| ?(?:%|°|per ?cent|degrees?|${UNIT}))`;

function countOf(words: string): number {
  if (/^\d/.test(words)) return Number(words);
  return words
    .split(/[ -]/)
    .reduce(
      (sum, word) =>
        sum + (TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : Math.max(0, SMALL.indexOf(word))),
      0,
    );
}

/** Reads what `LENGTH` matches. */
export function readLengthMs(text: string): number {
  let totalMs = 0;
  for (const [part] of text.toLowerCase().matchAll(new RegExp(LENGTH_PART, "g"))) {
    const [, count = "", unit = ""] =
      new RegExp(`^(an?|${COUNT}) ?(?:and a half )?(${UNIT})`).exec(part) ?? [];
    const unitMs = unit.startsWith("h") ? hours(1) : unit.startsWith("m") ? minutes(1) : seconds(1);
    if (unit)
      totalMs += ((/^an?$/.test(count) ? 1 : countOf(count)) + (part.includes("a half") ? 0.5 : 0)) * unitMs;
    else totalMs += minutes(part.startsWith("half") ? 30 : 15);
  }
  return Math.round(totalMs);
}

export const readSun = (word: string, offsetMs: number): SaidTime | undefined => {
  const sun = SUN_WORDS[word.toLowerCase()];
  return sun && { sun, offsetMs };
};

function hourAndMinute(body: string): [hour: number, minute: number] {
  const [, amount = "", side, named = ""] =
    /^(?:a )?(.+?)(?: minutes)? (past|after|to) (\w+)$/.exec(body) ?? [];
  if (side) {
    const minute = amount === "half" ? 30 : amount === "quarter" ? 15 : countOf(amount);
    return [countOf(named), side === "to" ? -minute : minute];
  }
  if (body.startsWith("half ")) return [countOf(body.slice(5)), 30];
  const [, hour = "", minute = "0"] =
    /^(\d{1,2})[:. ]?(\d\d)\b/.exec(body) ?? /^(\w+)(?: (.+))?$/.exec(body) ?? [];
  return [countOf(hour), countOf(minute)];
}

/** Reads what `CLOCK` matches. Undefined if no clock shows it, as with `25:00` or `13 am`. */
export function readClock(said: string): SaidTime | undefined {
  const text = said.toLowerCase();
  if (/^(noon|mid)/.test(text))
    return { minuteOfDay: text.startsWith("midnight") ? 0 : 720, open: false, definite: true };
  const half = /([ap])\.?m\.?$/.exec(text)?.[1];
  const body = text.replace(/( ?o'? ?clock)?( ?[ap]\.?m\.?)?$/, "");
  const [hour, minute] = hourAndMinute(body);
  if (
    !Number.isInteger(minute) ||
    hour > 23 ||
    Math.abs(minute) > 59 ||
    (half === "a" && hour > 12) ||
    (half === "p" && hour === 0)
  )
    return undefined;
  const open = !half && hour >= 1 && hour <= 12 && !body.startsWith("0");
  const fullHour = half || open ? (hour % 12) + (half === "p" ? 12 : 0) : hour;
  const dayMinutes = open ? 720 : 1440;
  return {
    minuteOfDay: (fullHour * 60 + minute + dayMinutes) % dayMinutes,
    open,
    definite: body !== text || /:|past|half|quarter/.test(body),
  };
}
