import { days, hours, isRecord, localTime, parseLocalTime } from "@homie/core";
import { z } from "zod";
import type { CalendarEvent } from "../homes/home-file.js";
import { type Domain, perEntity, service } from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import { HouseError } from "../hub/errors.js";
import { field } from "../hub/fields.js";

const LONGEST_SPAN_DAYS = 366;

interface Occurrence {
  event: CalendarEvent;
  startMs: number;
  endMs: number;
  allDay: boolean;
}

const eventsOf = perEntity((entity) => [...(entity.spec.events ?? [])]);

/** Events that overlap the span, those already under way included, in order. */
function between(entity: Entity, fromMs: number, toMs: number): Occurrence[] {
  const zone = entity.hub.home.timeZone;
  const dayCount = Math.min(LONGEST_SPAN_DAYS, Math.ceil((toMs - fromMs) / days(1)) + 1);
  const dates = new Set(
    Array.from({ length: dayCount }, (_, day) => localTime(fromMs + days(day), zone).date),
  );
  const on = (event: CalendarEvent, prefix: string): Occurrence => {
    const allDay = !event.start.includes(":");
    const startMs = parseLocalTime(prefix + event.start, zone);
    const endMs = event.end
      ? parseLocalTime(prefix + event.end, zone)
      : startMs + (allDay ? days(1) : hours(1));
    return { event, startMs, endMs, allDay };
  };
  return eventsOf(entity)
    .flatMap((event) =>
      /^\d\d:/.test(event.start) ? [...dates].map((date) => on(event, `${date}T`)) : on(event, ""),
    )
    .filter(({ startMs, endMs }) => startMs < toMs && endMs > fromMs)
    .sort((first, second) => first.startMs - second.startMs);
}

function durationMs(duration: unknown): number {
  const [h, m, s] =
    typeof duration === "string" && duration.includes(":") ? duration.split(":") : [0, 0, duration];
  const parts = isRecord(duration) ? duration : { hours: h, minutes: m, seconds: s };
  const units = Object.entries({ days: days(1), hours: hours(1), minutes: 60_000, seconds: 1000 });
  return units.reduce((sum, [unit, ms]) => sum + Number(parts[unit] ?? 0) * ms, 0);
}

const time = field.text().optional();

export const calendar: Domain = {
  states: ["off", "on"],
  present(entity) {
    const nowMs = entity.hub.clock.now();
    const [next] = between(entity, nowMs, nowMs + days(30));
    if (!next) return { state: entity.state, attributes: entity.attributes };
    const wall = (ms: number): string =>
      localTime(ms, entity.hub.home.timeZone).iso.slice(0, 19).replace("T", " ");
    const { summary: message, location = "", description = "" } = next.event;
    const shown = {
      message,
      all_day: next.allDay,
      start_time: wall(next.startMs),
      end_time: wall(next.endMs),
      location,
      description,
    };
    return { state: next.startMs <= nowMs ? "on" : "off", attributes: { ...entity.attributes, ...shown } };
  },
  services: {
    get_events: service({
      response: "only",
      fields: { start_date_time: time, end_date_time: time, duration: z.unknown().optional() },
      run(entity, { start_date_time: start, end_date_time: end, duration }) {
        const zone = entity.hub.home.timeZone;
        const fromMs = start ? parseLocalTime(start, zone) : entity.hub.clock.now();
        const toMs = end ? parseLocalTime(end, zone) : fromMs + durationMs(duration);
        if ((end === undefined) === (duration === undefined) || !(toMs > fromMs))
          throw new HouseError(
            "invalid_format",
            "must contain one of end_date_time, duration, and end after the start",
          );
        const events = between(entity, fromMs, toMs).map(({ event, startMs, endMs, allDay }) => {
          const write = (ms: number): string => localTime(ms, zone)[allDay ? "date" : "iso"];
          return { ...event, start: write(startMs), end: write(endMs) };
        });
        return { events };
      },
    }),
    create_event: service({
      needs: [1],
      fields: {
        summary: field.text(),
        description: field.text().optional(),
        location: field.text().optional(),
        start_date_time: time,
        end_date_time: time,
        start_date: time,
        end_date: time,
      },
      run(entity, { start_date_time, end_date_time, start_date, end_date, ...event }) {
        const start = start_date_time ?? start_date;
        if (!start)
          throw new HouseError("invalid_format", "must contain at least one of start_date, start_date_time.");
        eventsOf(entity).push({ ...event, start, end: end_date_time ?? end_date });
        entity.report();
      },
    }),
  },
};
