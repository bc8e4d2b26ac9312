export const WEEKDAYS = [
  "sunday",
  "monday",
  "tuesday",
  "wednesday",
  "thursday",
  "friday",
  "saturday",
] as const;
export type Weekday = (typeof WEEKDAYS)[number];

export interface LocalTime {
  /** `2027-01-04T07:00:00+01:00` */
  iso: string;
  /** `2027-01-04` */
  date: string;
  weekday: Weekday;
  minuteOfDay: number;
}

const offsetFormats = new Map<string, Intl.DateTimeFormat>();

function offsetAt(epochMs: number, timeZone: string): { text: string; ms: number } {
  const format =
    offsetFormats.get(timeZone) ?? new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  offsetFormats.set(timeZone, format);
  const [text = "+00:00", sign = "+", hours = "0", minutes = "0"] =
    /([+-])(\d\d):(\d\d)/.exec(format.format(epochMs)) ?? [];
  return { text, ms: (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000 };
}

/** A moment as a clock on the wall in `timeZone` shows it. */
export function localTime(epochMs: number, timeZone: string): LocalTime {
  const offset = offsetAt(epochMs, timeZone);
  const wall = new Date(epochMs + offset.ms);
  const text = wall.toISOString();
  return {
    iso: text.slice(0, 19) + offset.text,
    date: text.slice(0, 10),
    weekday: WEEKDAYS[wall.getUTCDay()] ?? "sunday",
    minuteOfDay: wall.getUTCHours() * 60 + wall.getUTCMinutes(),
  };
}

/** Reads an ISO date or time; one with no offset is wall time in `timeZone`. NaN if it is neither. */
export function parseLocalTime(text: string, timeZone: string): number {
  const match = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))?(Z|[+-]\d\d:?\d\d)?$/i.exec(
    text.trim(),
  );
  if (!match) return Number.NaN;
  const [, date = "", time = "00:00", offset] = match;
  // Date.parse would take the 30th of February for a day in March.
  if (new Date(date).getUTCDate() !== Number(date.slice(8))) return Number.NaN;
  const wallMs = Date.parse(`${date}T${time}${offset?.toUpperCase() ?? "Z"}`);
  if (offset || Number.isNaN(wallMs)) return wallMs;
  // The second pass corrects a first guess that fell on the other side of a clock change.
  return wallMs - offsetAt(wallMs - offsetAt(wallMs, timeZone).ms, timeZone).ms;
}
