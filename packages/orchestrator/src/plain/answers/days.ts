import { days, localTime, WEEKDAYS } from "@homie/core";
import type { Inquiry } from "../grammar/meaning.js";
import type { Scene } from "../scene.js";

/** The dates in the home's time zone that a day word covers, in order. */
export function datesOf({ bridge }: Scene, day: Inquiry["day"]): string[] {
  const { date, weekday } = localTime(bridge.clock.now(), bridge.home.timeZone);
  const until = (name: string): number =>
    (WEEKDAYS.findIndex((each) => each === name) - WEEKDAYS.indexOf(weekday) + 7) % 7;
  const span = (first: number, count = 1): string[] =>
    Array.from({ length: count }, (_, index) =>
      new Date(Date.parse(date) + days(first + index)).toISOString().slice(0, 10),
    );
  if (day === undefined || day === "now" || day === "today") return span(0);
  if (day === "tomorrow") return span(1);
  if (day === "week" || day === "next") return span(0, 7);
  if (day === "weekend") return weekday === "sunday" ? span(0) : span(until("saturday"), 2);
  return span(until(day));
}
