import { homeTime } from "./live.js";

const formats = new Map<string, Intl.DateTimeFormat>();

function inHomeZone(atMs: number, options: Intl.DateTimeFormatOptions): string {
  const zoned = { ...options, timeZone: homeTime.timeZone };
  const key = JSON.stringify(zoned);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(undefined, zoned);
  formats.set(key, format);
  return format.format(atMs);
}

export const timeOfDay = (atMs: number): string => inHomeZone(atMs, { timeStyle: "short" });
export const dayAndTime = (atMs: number): string =>
  `${inHomeZone(atMs, { weekday: "short", day: "numeric", month: "short" })}, ${timeOfDay(atMs)}`;

/** `7:05`, or `1:07:05`. */
export function stopwatch(ms: number): string {
  const total = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  const two = (value: number): string => String(value).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(total % 60)}`;
}

export const count = (amount: number, noun: string): string =>
  `${amount.toLocaleString()} ${noun}${amount === 1 ? "" : "s"}`;

export const sentenceCase = (key: string): string =>
  key.charAt(0).toUpperCase() + key.slice(1).replace(/_/g, " ");

/** "Ceiling" for "Bedroom Ceiling", where the room goes without saying. */
export const withoutRoom = (name: string, room: string): string =>
  name.startsWith(`${room} `) ? name.slice(room.length + 1) : name;
