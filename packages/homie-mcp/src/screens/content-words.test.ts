import { SCENES } from "@homie/core";
import { expect, it } from "vitest";
import { readContentWords } from "./content-words.js";

it.each([
  ["weather_full", { kinds: ["weather"], style: "full" }],
  ["Minimal weather forecast", { kinds: ["weather"], style: "minimal" }],
  ["Today’s calendar", { kinds: ["calendar"] }],
  ["live scores", { kinds: ["score"] }],
  ["task_board + agenda", { kinds: ["board", "calendar"] }],
  ["rain on glass", { kinds: [], scene: "rain" }],
  ["the clock over a starry night", { kinds: ["clock"], scene: "stars" }],
  ["timer 40 s", { kinds: ["timer"], lengthMs: 40_000 }],
  ["a 5-minute countdown over stars", { kinds: ["timer"], lengthMs: 300_000, scene: "stars" }],
  ["Timer for 1 min 30 s over 1980s", { kinds: ["timer"], lengthMs: 90_000, scene: "1980s" }],
  ["80's", { kinds: [], scene: "1980s" }],
  ["Turn off the screen", { kinds: [] }],
  ["https://photos.example/Cat.png", { kinds: ["image"], image: "https://photos.example/Cat.png" }],
  ...SCENES.map((scene): [string, object] => [scene, { kinds: [], scene }]),
])("reads %s", (text, words) => {
  expect(readContentWords(text)).toEqual(words);
});

it.each(["", "the", "tomorrow's calendar", "no weather", "<b>hello</b>", "constructor"])(
  "refuses %j, and lists the choices",
  (text) => {
    expect(() => readContentWords(text)).toThrow(/weather, calendar, clock, score, off/);
  },
);
