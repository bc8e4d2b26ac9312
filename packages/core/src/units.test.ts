import fc from "fast-check";
import { expect, it } from "vitest";
import { localTime, parseLocalTime } from "./local-time.js";
import { formatDuration, parseDurationMs, parsePercent, parseTimeOfDay } from "./units.js";

it.each([
  "10 min",
  "10m",
  "10 Minutes",
  "00:10:00",
  "0:10:00",
  "600s",
  "9 min and 60 s",
  "10\u00a0min.",
  "１０ min",
])("reads %s as ten minutes", (text) => {
  expect(parseDurationMs(text)).toBe(600_000);
});

it.each([
  [10, /no unit/],
  ["10:00", /hours and minutes, or minutes and seconds/],
  ["1,000 s", /not a length/],
  ["-5 min", /not a length/],
  ["10 mins later", /not a length/],
  ["", /not a length/],
])("refuses the length %s", (text, cause) => {
  expect(() => parseDurationMs(text)).toThrow(cause);
});

it("reads back every length that it writes", () => {
  fc.assert(
    fc.property(fc.nat(200_000), (count) => parseDurationMs(formatDuration(count * 1000)) === count * 1000),
    { seed: 1 },
  );
});

it("reads percentages, and refuses what may be a fraction", () => {
  expect([40, "40", "40%", "40 %", "40,0 percent"].map(parsePercent)).toEqual([40, 40, 40, 40, 40]);
  expect(() => parsePercent(0.4)).toThrow("could mean 40% or 0.4%");
  expect(() => parsePercent("500")).toThrow("from 0 to 100");
});

it("reads times of day", () => {
  expect(["22:30", "10:30 PM", "22.30", "12am", "12 pm", "07:05:00"].map(parseTimeOfDay)).toEqual([
    1350, 1350, 1350, 0, 720, 425,
  ]);
  for (const text of ["7", "25:00", "13 pm"]) expect(() => parseTimeOfDay(text)).toThrow("not a time of day");
});

it("gives and reads local time on both sides of a clock change", () => {
  for (const iso of ["2027-03-28T01:59:00+01:00", "2027-03-28T03:00:00+02:00"]) {
    expect(localTime(Date.parse(iso), "Europe/Berlin")).toMatchObject({ iso, weekday: "sunday" });
    expect(parseLocalTime(iso.slice(0, 19), "Europe/Berlin")).toBe(Date.parse(iso));
  }
  expect(localTime(0, "America/St_Johns").iso).toBe("1969-12-31T20:30:00-03:30");
});
