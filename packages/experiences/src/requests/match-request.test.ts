import { expect, it } from "vitest";
import { readDirection } from "../direction/read-direction.js";
import { Library } from "../library.js";
import { matchRequest } from "./match-request.js";

const { experiences } = new Library("none").read();
const match = (text: string) => matchRequest(text, experiences, ["Green Room", "Kitchen", "Hall"]);

it.each([
  ["☀️ GOOD MORNING, Kai!", "good_morning", [], {}],
  ["hey homie, please start movie mode", "movie_mode", [], {}],
  ["Cosy Sunday in the kitchen and the hall", "cozy_sunday", ["kitchen", "hall"], {}],
  ["game day in the green room", "game_day", ["green room"], {}],
  ["Game Day for sky blue and white in the hall", "game_day", ["hall"], { team_colors: "sky blue, white" }],
  ["take me back to the 50s", "time_machine", [], { era: "1950s" }],
])("%s starts %s", (text, id, rooms, parameters) => {
  expect(match(text)).toMatchObject({ experience: { id }, rooms, parameters });
});

it.each([
  "good morning everyone",
  "good morning everyone, has the post come?",
  "not a good morning",
  "don't start movie mode",
  "is it game day?",
  "she said good morning",
  "good mornings",
  "what a thunderstorm",
])("%s starts nothing", (text) => {
  expect(match(text)).toBeUndefined();
});

it.each([
  ["Stop!", { type: "stop" }],
  ["stop in the kitchen", { type: "stop", room: "kitchen" }],
  ["it's way too bright in here", { type: "adjust", word: "dimmer" }],
  ["another 10 minutes", { type: "extend", byMs: 600_000 }],
  ["leave the hall alone", { type: "leave_out", what: "hall" }],
  ['Save this as "Café Noir"', { type: "save", name: "Café Noir" }],
])("%s is a direction", (text, direction) => {
  expect(readDirection(text)).toMatchObject(direction);
});

it.each([
  "don't stop",
  "stop the vacuum",
  "ten minutes",
  "is it brighter?",
  "pause the dishwasher",
  "the future looks brighter",
])("%s is no direction", (text) => {
  expect(readDirection(text)).toBeUndefined();
});
