import { expect, it } from "vitest";
import {
  COLOR_WORDS,
  colorDistance,
  colorToRgb,
  describeColor,
  mixColors,
  nearestKelvin,
  parseColor,
} from "./colors.js";

it.each([
  ["Warm White", { kelvin: 2700 }],
  ["2,700 K", { kelvin: 2700 }],
  [3000, { kelvin: 3000 }],
  ["#F80", { rgb: [255, 136, 0] }],
  ["ff8800", { rgb: [255, 136, 0] }],
  ["Royal Blue", { rgb: [65, 105, 225] }],
  ["rgb(1, 2, 3)", { rgb: [1, 2, 3] }],
])("reads %s", (text, color) => {
  expect(parseColor(text)).toEqual(color);
});

it.each([
  ["purpel", 'Did you mean "purple"'],
  ["bed", "not a colour"],
  ["constructor", "not a colour"],
  ["50K", "not a white"],
])("refuses %s", (text, cause) => {
  expect(() => parseColor(text)).toThrow(cause);
});

it("describes each of its words in a form that reads back the same", () => {
  for (const color of Object.values(COLOR_WORDS)) expect(parseColor(describeColor(color))).toEqual(color);
});

it("mixes whites in mireds", () => {
  expect(mixColors({ kelvin: 2000 }, { kelvin: 6000 }, 0.5)).toEqual({ kelvin: 3000 });
});

it("places whites on the way from orange to blue, and finds them again", () => {
  expect(colorDistance({ kelvin: 6500 }, { rgb: [255, 255, 255] })).toBeLessThan(0.02);
  expect(Math.abs(nearestKelvin({ rgb: colorToRgb({ kelvin: 3000 }) }, 2000, 6500) - 3000)).toBeLessThan(60);
  expect(nearestKelvin(parseColor("red"), 2700, 5000)).toBe(2700);
});
