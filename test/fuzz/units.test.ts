import {
  assertModest,
  assertModestJson,
  colorDistance,
  colorToHex,
  colorToRgb,
  describeColor,
  foldName,
  formatDuration,
  localTime,
  parseColor,
  parseDurationMs,
  parseLocalTime,
  parsePercent,
  parseTimeOfDay,
} from "@homie/core";
import fc from "fast-check";
import { expect } from "vitest";
import { attempt, fuzz } from "./fuzz.js";
import { awkward, mutated, phrase, pick, soup } from "./generators.js";

const UNIT_MS = { ms: 1, s: 1000, sec: 1000, min: 60_000, Minutes: 60_000, h: 3_600_000, days: 86_400_000 };
const lengths = fc
  .array(fc.tuple(fc.nat(999), pick("| "), fc.constantFrom(...Object.entries(UNIT_MS)), pick(" |, | and ")), {
    minLength: 1,
    maxLength: 4,
  })
  .map((parts) => ({
    text: parts.map(([count, gap, [unit], link], at) => `${at ? link : ""}${count}${gap}${unit}`).join(""),
    ms: parts.reduce((sum, [count, , [, ms]]) => sum + count * ms, 0),
  }));

fuzz("a length is the sum of its parts", 300, lengths, ({ text, ms }) => {
  expect(parseDurationMs(text)).toBe(ms);
});

fuzz(
  "a damaged length is refused, or is whole milliseconds that can be written back",
  1000,
  mutated(lengths.map(({ text }) => text)),
  (text) => {
    const ms = attempt(() => parseDurationMs(text), text);
    if (ms === undefined) return;
    expect(Number.isSafeInteger(ms) && ms >= 0).toBe(true);
    expect(Math.abs(parseDurationMs(formatDuration(ms)) - ms)).toBeLessThanOrEqual(500);
  },
);

fuzz(
  "no value is read from the start of a text whose end is nonsense",
  200,
  fc.tuple(
    fc.constantFrom(
      [parseDurationMs, "5 min"] as const,
      [parsePercent, "40"] as const,
      [parseTimeOfDay, "7:30"] as const,
      [parseColor, "red"] as const,
    ),
    fc.nat(200),
  ),
  ([[parse, good], gap]) =>
    expect(attempt<unknown>(() => parse(`${good}${" ".repeat(gap)}qz`))).toBeUndefined(),
);

fuzz(
  "a percentage is from 0 to 100",
  500,
  mutated(
    phrase(
      fc.nat(1200).map((count) => count / 10),
      "|%|percent",
    ),
  ),
  (text) => {
    const percent = attempt(() => parsePercent(text), text) ?? 0;
    expect(percent >= 0 && percent <= 100).toBe(true);
  },
);

fuzz(
  "a time of day is a minute of the day",
  500,
  mutated(phrase("7:00|07:05:00|12|0:00|23.59|24:00|13", "|am|p.m.")),
  (text) => {
    const minute = attempt(() => parseTimeOfDay(text), text) ?? 0;
    expect(Number.isInteger(minute) && minute >= 0 && minute < 1440).toBe(true);
  },
);

const channel = pick("0|1|0.5|50%|255|360|-20|none|1e3|1e999|90deg|/ 0.5");
const colors = fc.oneof(
  pick("warm white|Deep-Orange|rebeccapurple|#f80|#ff880080|ff8800|2700K|2,700 kelvin|transparent"),
  phrase(
    "rgb(|hsl(|hwb(|lab(|oklch(|oklab(|color(srgb|color(display-p3|color(xyz|color(--hsv",
    channel,
    channel,
    channel,
    ")",
  ),
);

fuzz(
  "a colour has whole channels, and its description reads back as it",
  1500,
  mutated(colors, 2),
  (text) => {
    const color = attempt(() => parseColor(text), text);
    if (!color) return;
    expect(
      colorToRgb(color).filter((byte) => Number.isInteger(byte) && byte >= 0 && byte <= 255),
    ).toHaveLength(3);
    expect(colorToHex(color)).toMatch(/^#[\da-f]{6}$/);
    expect(colorDistance(parseColor(describeColor(color)), color)).toBeLessThan(0.03);
  },
);

const two = (most: number) => fc.nat(most).map((count) => String(count).padStart(2, "0"));
const zones = pick("UTC|Europe/Berlin|America/St_Johns|Australia/Lord_Howe|Pacific/Kiritimati");

fuzz(
  "a date is that very day, or no date",
  500,
  fc.tuple(pick("2027|2028|2100"), two(13), two(32), zones),
  ([year, month, day, zone]) => {
    const ms = parseLocalTime(`${year}-${month}-${day}T12:00`, zone);
    if (!Number.isNaN(ms)) expect(localTime(ms, zone).date).toBe(`${year}-${month}-${day}`);
  },
);

fuzz(
  "a moment reads back from how it is written",
  300,
  fc.tuple(fc.integer({ min: 1e9, max: 4e9 }), zones),
  ([second, zone]) => {
    expect(parseLocalTime(localTime(second * 1000, zone).iso, zone)).toBe(second * 1000);
  },
);

fuzz(
  "a folded name folds to itself, whatever its form",
  1000,
  soup(fc.oneof(awkward, fc.string({ unit: "grapheme" })), 3),
  (name) => {
    expect(foldName(foldName(name))).toBe(foldName(name));
    expect(foldName(name.normalize("NFD"))).toBe(foldName(name));
  },
);

fuzz(
  "JSON is too deep as text exactly when it is as a value",
  300,
  fc.tuple(fc.jsonValue({ stringUnit: awkward }), fc.integer({ min: 26, max: 34 })),
  ([inner, depth]) => {
    const text = `${"[".repeat(depth)}${JSON.stringify(inner)}${"]".repeat(depth)}`;
    const passes = (check: () => void) => attempt(() => (check(), true));
    expect(passes(() => assertModestJson(text, "It"))).toBe(
      passes(() => assertModest(JSON.parse(text), "It")),
    );
  },
);
