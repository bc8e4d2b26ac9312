import { days, HomieError, hours, localTime, parseLocalTime, quote } from "@homie/core";
import { z } from "zod";
import { hasFeature } from "../../home/entity.js";
import { text } from "../fields.js";
import { type DeviceKind, relays, serviceCall, writes } from "../kind.js";

const CREATE_EVENT = 1;
const moment = text.describe("ISO date or time");
const isDate = (typed: string): boolean => typed.trim().length === "2027-01-04".length;

/** An event with dates alone lasts all day, to the end of its last day. Otherwise it lasts an hour by default. */
function span(start: string, end: string | undefined, homeZone: string): Record<string, string> {
  const allDay = isDate(start) && isDate(end ?? start);
  const zone = allDay ? "UTC" : homeZone;
  const startMs = parseLocalTime(start, zone);
  const givenEndMs = parseLocalTime(end ?? start, zone);
  const endMs = givenEndMs + (allDay ? days(1) : end === undefined ? hours(1) : 0);
  if (!(endMs > startMs))
    throw new HomieError(
      "invalid_input",
      "Write start and end as 2027-01-04 or 2027-01-04T18:30, with the end after the start.",
    );
  const [from, to] = [localTime(startMs, zone), localTime(endMs, zone)];
  // Home Assistant refuses two offsets in one event, as there would be across a change of the clocks.
  return allDay
    ? { start_date: from.date, end_date: to.date }
    : { start_date_time: from.iso.slice(0, 19), end_date_time: to.iso.slice(0, 19) };
}

export default {
  domains: ["calendar"],
  actions: (calendar, { home }) => [
    relays(
      "get_events",
      "get_calendar",
      { start: moment.optional(), days: z.int().min(1).optional() },
      (args) => ({
        name: calendar.id,
        start: args.start,
        days: args.days,
      }),
    ),
    hasFeature(calendar, CREATE_EVENT) &&
      writes(
        "create_event",
        { summary: text, start: moment, end: moment.optional(), location: text.optional() },
        ({ start, end, ...details }) =>
          serviceCall(calendar, "create_event", `add ${quote(details.summary)}`, {
            data: { ...details, ...span(start, end, home.timeZone) },
          }),
      ),
  ],
} satisfies DeviceKind;
