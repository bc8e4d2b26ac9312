import {
  days,
  HomieError,
  localTime,
  minutes,
  parseLocalTime,
  quote,
  WEEKDAYS,
  type Weekday,
} from "@homie/core";
import type { Home } from "@homie/mcp";
import { Cron } from "croner";
import { getTimes } from "suncalc";

export type SunEvent = "sunrise" | "sunset" | "dawn" | "dusk";
export type TimeOfDay = { minuteOfDay: number } | { sun: SunEvent; offsetMs: number };

/** Dates and times of day are the home's own. */
export type When =
  | { type: "cron"; cron: string }
  | { type: "weekly"; time: TimeOfDay; days: readonly Weekday[] }
  | { type: "date"; time: TimeOfDay; date: string }
  | { type: "moment"; atMs: number };

export interface Place {
  timeZone: string;
  latitude?: number;
  longitude?: number;
}

// A polar night is over within a year.
const SUN_SEARCH_DAYS = 370;

export const placeOf = ({ timeZone, config: { latitude, longitude } }: Home): Place => ({
  timeZone,
  latitude,
  longitude,
});

export const addDays = (date: string, count: number): string =>
  new Date(Date.parse(date) + days(count)).toISOString().slice(0, 10);

export const weekdayOf = (date: string): Weekday => localTime(Date.parse(date), "UTC").weekday;

export const isRealDate = (date: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(date) && !Number.isNaN(Date.parse(date)) && addDays(date, 0) === date;

export const repeats = ({ type }: When): boolean => type === "cron" || type === "weekly";

/** Throws `invalid_cron`. The pattern only reckons times: it is given nothing to run. */
export function readCron(cron: string, timezone = "UTC"): Cron {
  try {
    return new Cron(cron, { timezone, mode: "5-part" });
  } catch {
    throw new HomieError(
      "invalid_cron",
      `${quote(cron)} is not a cron pattern. Give minute, hour, day, month and weekday, like "45 6 * * 1-5".`,
    );
  }
}

const nextByCron = (cron: string, afterMs: number, { timeZone }: Place): number | undefined =>
  readCron(cron, timeZone).nextRun(new Date(afterMs))?.getTime();

const cronOf = (minuteOfDay: number, weekdays: readonly Weekday[]): string =>
  `${minuteOfDay % 60} ${Math.floor(minuteOfDay / 60)} * * ${weekdays.map((day) => WEEKDAYS.indexOf(day)).join()}`;

/** To the minute. Undefined on a day when the sun does not rise or set. */
export function timeOn(date: string, time: TimeOfDay, place: Place): number | undefined {
  const { timeZone, latitude, longitude } = place;
  if ("minuteOfDay" in time)
    return nextByCron(cronOf(time.minuteOfDay, WEEKDAYS), parseLocalTime(date, timeZone) - 1000, place);
  if (latitude === undefined || longitude === undefined) return undefined;
  const moment = getTimes(new Date(parseLocalTime(`${date}T12:00`, timeZone)), latitude, longitude)[time.sun];
  return moment ? Math.round((moment.getTime() + time.offsetMs) / minutes(1)) * minutes(1) : undefined;
}

/**
 * The first time later than `afterMs`. A time that the clocks jump over comes as they jump, and one
 * that they repeat comes only the first time.
 */
export function nextTime(when: When, afterMs: number, place: Place): number | undefined {
  if (when.type === "cron") return nextByCron(when.cron, afterMs, place);
  if (when.type !== "weekly") {
    const atMs = when.type === "moment" ? when.atMs : timeOn(when.date, when.time, place);
    return atMs !== undefined && atMs > afterMs ? atMs : undefined;
  }
  if ("minuteOfDay" in when.time) return nextByCron(cronOf(when.time.minuteOfDay, when.days), afterMs, place);
  const today = localTime(afterMs, place.timeZone).date;
  // Yesterday's sunset with an offset can fall after midnight.
  for (let ahead = -1; ahead < SUN_SEARCH_DAYS; ahead += 1) {
    const date = addDays(today, ahead);
    const atMs = when.days.includes(weekdayOf(date)) ? timeOn(date, when.time, place) : undefined;
    if (atMs !== undefined && atMs > afterMs) return atMs;
  }
  return undefined;
}
