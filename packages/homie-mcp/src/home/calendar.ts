import { parseLocalTime } from "@homie/core";
import type { Entity } from "./entity.js";
import { askForList } from "./forecast.js";
import type { Home } from "./home.js";

export interface CalendarEvent {
  summary: string;
  startMs: number;
  /** Exclusive. An all-day event runs from midnight to midnight in the home's time zone. */
  endMs: number;
  allDay: boolean;
  location?: string;
  description?: string;
}

const text = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" ? value : undefined;

/** The events that overlap the span, earliest first. Throws `unavailable`. */
export async function readCalendar(
  { home }: { home: Home },
  calendar: Entity,
  fromMs: number,
  toMs: number,
): Promise<CalendarEvent[]> {
  const data = {
    start_date_time: new Date(fromMs).toISOString(),
    end_date_time: new Date(toMs).toISOString(),
  };
  const events = await askForList(home, calendar, { service: "get_events", data }, "events");
  return events
    .map((event) => ({
      summary: text(event.summary) ?? "Untitled",
      startMs: parseLocalTime(String(event.start), home.timeZone),
      endMs: parseLocalTime(String(event.end), home.timeZone),
      allDay: !String(event.start).includes(":"),
      location: text(event.location),
      description: text(event.description),
    }))
    .filter(
      ({ startMs, endMs }) => startMs < toMs && (endMs > fromMs || (startMs >= fromMs && endMs >= startMs)),
    )
    .sort((a, b) => a.startMs - b.startMs);
}
