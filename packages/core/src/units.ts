import { HomieError } from "./errors.js";
import { quote } from "./text.js";

export const seconds = (count: number): number => count * 1000;
export const minutes = (count: number): number => count * 60_000;
export const hours = (count: number): number => count * 3_600_000;
export const days = (count: number): number => count * 86_400_000;

export const clamp = (value: number, lowest: number, highest: number): number =>
  Math.min(highest, Math.max(lowest, value));

const UNITS: readonly [RegExp, number][] = [
  [/^(ms|msecs?|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?)$/, seconds(1)],
  [/^(m|mins?|minutes?)$/, minutes(1)],
  [/^(h|hrs?|hours?)$/, hours(1)],
  [/^(d|days?)$/, days(1)],
];

// A comma is a decimal mark unless three digits follow, when it could mark thousands.
const NUMBER = String.raw`\d+(?:\.\d+|,\d{1,2})?`;
const toNumber = (text: string): number => Number(text.replace(",", "."));
const LONGEST_VALUE = 80;

/** Too long a value becomes an empty one, which every reader refuses. Its start alone could mean something else. */
export function tidy(value: string | number): string {
  const text = String(value).trim();
  return text.length > LONGEST_VALUE ? "" : text.normalize("NFKC").trim().toLowerCase();
}

/** Reads `10 min`, `10m`, `1h 30m` or `00:10:00`. A bare number other than 0 has no unit and is refused. */
export function parseDurationMs(value: string | number): number {
  const text = tidy(value);
  const refuse = (why: string): never => {
    throw new HomieError("invalid_duration", `${quote(String(value))} ${why}`);
  };
  const whole = (ms: number): number =>
    ms > Number.MAX_SAFE_INTEGER / 2 ? refuse("is too long.") : Math.round(ms);
  if (text === "0") return 0;
  const clockForm = /^(\d+):([0-5]\d):([0-5]\d)$/.exec(text);
  if (clockForm) {
    return whole(hours(Number(clockForm[1])) + minutes(Number(clockForm[2])) + seconds(Number(clockForm[3])));
  }
  if (/^\d+:\d+$/.test(text)) {
    refuse('could be hours and minutes, or minutes and seconds. Write it like "00:10:00" or "10 min".');
  }
  if (new RegExp(`^${NUMBER}$`).test(text)) refuse(`has no unit. Write "${text} s" or "${text} min".`);

  let totalMs = 0;
  const rest = text.replace(
    new RegExp(`(${NUMBER})\\s*([a-z]+)\\.?[\\s,]*(?:and\\s+)?`, "g"),
    (part, count: string, unit: string) => {
      const unitMs = UNITS.find(([pattern]) => pattern.test(unit))?.[1];
      if (unitMs === undefined) return part;
      totalMs += toNumber(count) * unitMs;
      return "";
    },
  );
  if (text === "" || rest !== "")
    refuse('is not a length of time. Write it like "30 s", "10 min" or "00:10:00".');
  return whole(totalMs);
}

/** Reads `40`, `40%` or `40 percent`. */
export function parsePercent(value: string | number): number {
  const match = new RegExp(`^(-?${NUMBER})\\s*(%|per ?cent)?$`).exec(tidy(value));
  const percent = match?.[1] === undefined ? Number.NaN : toNumber(match[1]);
  if (!(percent >= 0 && percent <= 100)) {
    throw new HomieError("invalid_percent", `${quote(String(value))} is not a percentage from 0 to 100.`);
  }
  if (percent > 0 && percent < 1 && !match?.[2]) {
    const meant = Math.round(percent * 100);
    throw new HomieError(
      "invalid_percent",
      `${percent} could mean ${meant}% or ${percent}%. Add the % sign.`,
    );
  }
  return percent;
}

/** Reads `22:30`, `7:00`, `07:00:00` or `10:30 pm` as minutes after midnight. */
export function parseTimeOfDay(value: string | number): number {
  const match = /^(\d{1,2})(?:[:.]([0-5]\d)(?::00)?)?\s*(?:([ap])\.?m\.?)?$/.exec(tidy(value));
  const [, hourText, minuteText, half] = match ?? [];
  const hour = Number(hourText);
  if (half ? !(hour >= 1 && hour <= 12) : !(hour <= 23 && minuteText)) {
    throw new HomieError(
      "invalid_time",
      `${quote(String(value))} is not a time of day. Write it like "22:30".`,
    );
  }
  return (half ? (hour % 12) + (half === "p" ? 12 : 0) : hour) * 60 + Number(minuteText ?? 0);
}

export function formatDuration(ms: number): string {
  if (ms > 0 && ms < 1000) return `${Math.round(ms)} ms`;
  const total = Math.round(ms / 1000);
  const parts: [number, string][] = [
    [Math.floor(total / 3600), "h"],
    [Math.floor(total / 60) % 60, "min"],
    [total % 60, "s"],
  ];
  return parts.flatMap(([count, unit]) => (count > 0 ? `${count} ${unit}` : [])).join(" ") || "0 s";
}
