import {
  type CalendarEntry,
  type Caller,
  hours,
  listOf,
  localTime,
  parseLocalTime,
  shorten,
} from "@homie/core";
import { readCalendar } from "../../home/calendar.js";
import type { ToolContext } from "../../tools/context.js";
import { type CardReading, sift } from "./reader.js";

const MOST_EVENTS = 200;

/** Today's events, from the calendars that homie.yaml names, or else all that the caller may see. */
export async function readToday(context: ToolContext, caller: Caller): Promise<CardReading> {
  const { home, clock, config } = context;
  const named = config.context.calendars;
  const all = home
    .entities()
    .filter(({ id, domain }) => domain === "calendar" && (named.length === 0 || named.includes(id)));
  const { visible, hints } = sift(context, all, caller);
  if (visible.length === 0) {
    const why = hints.join(" ") || "The home has none, or whoever asked may not read calendars.";
    return {
      card: { kind: "calendar" },
      note: `There is no calendar to show, and the screen says so. ${why}`,
    };
  }

  const midnightOf = (atMs: number): number =>
    parseLocalTime(localTime(atMs, home.timeZone).date, home.timeZone);
  const fromMs = midnightOf(clock.now());
  // A day has 23 to 25 hours.
  const toMs = midnightOf(fromMs + hours(36));
  const answers = await Promise.all(
    visible.map((entity) => readCalendar(context, entity, fromMs, toMs).catch(() => undefined)),
  );
  const entries = answers.flatMap((events = []) =>
    events.map(
      ({ summary, startMs, endMs, allDay, location }): CalendarEntry => ({
        title: shorten(summary, 120),
        startMs,
        endMs,
        allDay,
        place: location && shorten(location, 80),
      }),
    ),
  );
  // An invitation turns up in each guest's calendar.
  const distinct = new Map(entries.map((entry) => [`${entry.startMs} ${entry.endMs} ${entry.title}`, entry]));
  const events = [...distinct.values()].sort((a, b) => a.startMs - b.startMs).slice(0, MOST_EVENTS);
  const silent = visible.filter((_, index) => !answers[index]).map(({ name }) => name);
  const notice = silent.length > 0 ? `Cannot read ${listOf(silent, 2)}` : undefined;
  const unreachable = silent.length === visible.length;
  return {
    // With a calendar missing, an empty list would pass for a free day.
    card: { kind: "calendar", events: notice && events.length === 0 ? undefined : events, notice },
    watches: visible.map(({ id }) => id),
    note: [notice && `${notice}, and the screen says so.`, ...hints].filter(Boolean).join(" ") || undefined,
    unreachable,
  };
}
