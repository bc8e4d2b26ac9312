import { capitalize, formatDuration, listOf, localTime, quote, WEEKDAYS, type Weekday } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import { describeCondition } from "../../home/conditions.js";
import type { Schedule } from "./schedule.js";
import { addDays, readCron, type TimeOfDay, type When } from "./when.js";

const WEEK: readonly Weekday[] = [...WEEKDAYS.slice(1), "sunday"];
const DAY_FORMAT = { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" } as const;

const two = (count: number): string => String(count).padStart(2, "0");

export const clockText = (minuteOfDay: number): string =>
  `${two(Math.floor(minuteOfDay / 60))}:${two(minuteOfDay % 60)}`;

const andList = (items: readonly string[]): string => new Intl.ListFormat("en-GB").format(items);

/** `Tuesday 5 January` */
export const fullDayText = (date: string): string =>
  new Date(date).toLocaleDateString("en-GB", DAY_FORMAT).replace(",", "");

export function dayText({ clock, home }: Bridge, date: string): string {
  const today = localTime(clock.now(), home.timeZone).date;
  if (date === today) return "today";
  if (date === addDays(today, 1)) return "tomorrow";
  return `on ${fullDayText(date)}${date > addDays(today, 300) ? ` ${date.slice(0, 4)}` : ""}`;
}

/** `tomorrow at 06:45` */
export function momentText(bridge: Bridge, atMs: number): string {
  const { date, minuteOfDay } = localTime(atMs, bridge.home.timeZone);
  return `${dayText(bridge, date)} at ${clockText(minuteOfDay)}`;
}

function daysText(days: readonly Weekday[]): string {
  const ordered = WEEK.filter((day) => days.includes(day));
  if (ordered.length === 7) return "every day";
  if (ordered.join() === WEEK.slice(0, 5).join()) return "on weekdays";
  if (ordered.join() === WEEK.slice(5).join()) return "at weekends";
  return `on ${andList(ordered.map((day) => `${capitalize(day)}s`))}`;
}

function timeText(time: TimeOfDay, finishes: boolean): string {
  const exact = "minuteOfDay" in time ? clockText(time.minuteOfDay) : time.offsetMs === 0 && time.sun;
  if (exact || "minuteOfDay" in time) return `${finishes ? "by" : "at"} ${exact}`;
  const side = time.offsetMs < 0 ? "before" : "after";
  return `${finishes ? "by " : ""}${formatDuration(Math.abs(time.offsetMs))} ${side} ${time.sun}`;
}

function timesText(bridge: Bridge, when: When, finishes: boolean): string {
  switch (when.type) {
    case "weekly":
      return `${timeText(when.time, finishes)} ${daysText(when.days)}`;
    case "date":
      return `${timeText(when.time, finishes)} ${dayText(bridge, when.date)}`;
    case "moment": {
      const { date, minuteOfDay } = localTime(when.atMs, bridge.home.timeZone);
      return timesText(bridge, { type: "date", date, time: { minuteOfDay } }, finishes);
    }
    case "cron": {
      const words = readCron(when.cron).describe() ?? when.cron;
      return words
        .replace(/\.$/, "")
        .replace(/^At |^./, (first) => (finishes && first === "At " ? "by " : first.toLowerCase()));
    }
  }
}

/** `at 06:45 on weekdays`, or `finished by 07:00 tomorrow` */
export const whenText = (bridge: Bridge, { when, finishes }: Schedule): string =>
  `${finishes ? "finished " : ""}${timesText(bridge, when, finishes)}`;

const conditionsText = (bridge: Bridge, { conditions }: Schedule): string =>
  conditions.length > 0
    ? `only when ${andList(conditions.map((each) => describeCondition(bridge, each)))}`
    : "";

/** `Good Morning in Bedroom`, or the request in its own words. */
export function whatText({ title, say, rooms }: Schedule): string {
  if (!title) return quote(say);
  return rooms.length > 0 ? `${title} in ${listOf(rooms)}` : title;
}

export const scheduleText = (bridge: Bridge, schedule: Schedule): string =>
  [whatText(schedule), whenText(bridge, schedule), conditionsText(bridge, schedule)]
    .filter(Boolean)
    .join(", ");
