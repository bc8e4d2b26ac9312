import {
  codeOf,
  days,
  defineTool,
  localTime,
  messageOf,
  parseLocalTime,
  shorten,
  type Tool,
} from "@homie/core";
import { z } from "zod";
import { type CalendarEvent, readCalendar } from "../../home/calendar.js";
import type { Entity } from "../../home/entity.js";
import { plainLine } from "../../home/policy/describe.js";
import { maskLinks } from "../../home/policy/secrets.js";
import type { ToolContext } from "../context.js";
import { defaultSources, READS, readTime } from "./reading.js";

const MOST_EVENTS = 50;

/** By the calendar and not in steps of 24 hours, which the clocks' changing would put an hour out. */
function midnightAfter(atMs: number, dayCount: number, timeZone: string): number {
  const date = new Date(Date.parse(localTime(atMs, timeZone).date) + days(dayCount));
  return parseLocalTime(date.toISOString().slice(0, 10), timeZone);
}

function toRow(
  { summary, startMs, endMs, allDay, location }: CalendarEvent,
  calendar: Entity,
  timeZone: string,
) {
  return {
    summary: shorten(maskLinks(summary), 200),
    start: localTime(startMs, timeZone).iso,
    end: localTime(endMs, timeZone).iso,
    all_day: allDay,
    ...(location && { location: shorten(maskLinks(location), 200) }),
    calendar: calendar.name,
    entity_id: calendar.id,
  };
}

// Anyone who can send an invitation writes these titles, so they are quoted.
function toLine({ summary, start, end, all_day, location, calendar }: ReturnType<typeof toRow>): string {
  const isOneDay = Date.parse(end.slice(0, 10)) - Date.parse(start.slice(0, 10)) <= days(1);
  const when = all_day && isOneDay ? `${start.slice(0, 10)} all day` : `${start} to ${end}`;
  return `${when}: ${JSON.stringify(summary)}${location ? ` at ${JSON.stringify(location)}` : ""} (${calendar})`;
}

export const getCalendar = (context: ToolContext): Tool =>
  defineTool({
    name: "get_calendar",
    description: "Calendar events. Default: today, every calendar.",
    input: z.strictObject({
      name: z.string().optional(),
      start: z.string().optional().describe("ISO date or time"),
      days: z.int().min(1).max(92).optional(),
    }),
    annotations: READS,
    async run({ name, start, days: dayCount = 1 }, { caller }) {
      const { home, clock, config, targets } = context;
      const calendars = name
        ? targets.find(name, { caller, noun: "calendar", fits: ({ domain }) => domain === "calendar" })
            .entities
        : defaultSources(context, "calendar", config.context.calendars, caller);
      const { timeZone } = home;
      const fromMs = start ? readTime("start", start, timeZone) : midnightAfter(clock.now(), 0, timeZone);
      const toMs = midnightAfter(fromMs, dayCount, timeZone);

      const failures: { calendar: Entity; error: unknown }[] = [];
      const lists = await Promise.all(
        calendars.map(async (calendar) => {
          const events = await readCalendar(context, calendar, fromMs, toMs).catch((error: unknown) => {
            failures.push({ calendar, error });
            return [];
          });
          return events.map((event) => ({ event, calendar }));
        }),
      );
      if (failures.length === calendars.length) throw failures[0]?.error;

      const all = lists.flat().sort((a, b) => a.event.startMs - b.event.startMs);
      const events = all.slice(0, MOST_EVENTS).map(({ event, calendar }) => toRow(event, calendar, timeZone));
      const span = { start: localTime(fromMs, timeZone).iso, end: localTime(toMs, timeZone).iso };
      const failed = failures.map(({ calendar, error }) => ({
        entity_id: calendar.id,
        code: codeOf(error),
        note: messageOf(error),
      }));
      const lines = [
        `${all.length || "No"} event${all.length === 1 ? "" : "s"} from ${span.start} to ${span.end}.`,
        ...events.map(toLine),
        ...(all.length > MOST_EVENTS
          ? [`These are the first ${MOST_EVENTS}. For more, pass a later start.`]
          : []),
        ...failed.map(({ entity_id, code, note }) => `Could not read ${entity_id} (${code}): ${note}`),
      ];
      return {
        text: lines.map(plainLine).join("\n"),
        data: { ...span, events, total: all.length, ...(failed.length > 0 && { failed }) },
      };
    },
  });
