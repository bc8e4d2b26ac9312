import { SCENES, WEEKDAYS } from "@homie/core";
import { Library, matchRequest, readDirection } from "@homie/experiences";
import fc from "fast-check";
import { expect } from "vitest";
import { readLine } from "../../packages/experiences/src/story/read-line.js";
import { readContentWords } from "../../packages/homie-mcp/src/screens/content-words.js";
import { parseDays } from "../../packages/orchestrator/src/ways-in/schedules/read-days.js";
import { readOrder } from "../../packages/orchestrator/src/ways-in/schedules/read-order.js";
import { readTiming } from "../../packages/orchestrator/src/ways-in/schedules/read-timing.js";
import { attempt, fuzz } from "./fuzz.js";
import { awkward, mutated, phrase, pick, soup } from "./generators.js";
import { directions, scheduling, starts, storyLines, timings } from "./sentences.js";

const { experiences } = new Library("no-such-folder").read();
const ROOMS = ["Kitchen", "Bedroom", "Guest Bedroom", "Living Room"];
const loudly = (text: string): string => `  ${text.toUpperCase()}! `;

fuzz("a direction has amounts that can be applied", 1000, mutated(directions), (text) => {
  const direction = attempt(() => readDirection(text), text);
  if (direction?.type === "extend") expect(direction.byMs).toBeGreaterThan(0);
  if (direction?.type === "adjust")
    expect(Math.min(direction.by.brightness ?? 1, direction.by.volume ?? 1)).toBeGreaterThan(0);
});

fuzz(
  "case, outer spaces and a last mark change no direction and no match",
  300,
  fc.oneof(directions, starts),
  (text) => {
    expect(readDirection(loudly(text))?.type).toBe(readDirection(text)?.type);
    expect(matchRequest(loudly(text), experiences, ROOMS)?.experience).toBe(
      matchRequest(text, experiences, ROOMS)?.experience,
    );
  },
);

fuzz("a match sets only parameters that its experience has", 500, mutated(starts), (text) => {
  const match = attempt(() => matchRequest(text, experiences, ROOMS), text);
  expect(Object.keys(match?.experience.parameters ?? {})).toEqual(
    expect.arrayContaining(Object.keys(match?.parameters ?? {})),
  );
});

fuzz("a strange word in front makes talk of any request", 200, fc.oneof(directions, starts), (text) => {
  expect(
    readDirection(`grandma ${text}`) ?? matchRequest(`grandma ${text}`, experiences, ROOMS),
  ).toBeUndefined();
});

fuzz(
  "two sentences of a story read as each does alone",
  300,
  fc.tuple(mutated(storyLines), mutated(storyLines)),
  ([first, second]) => {
    expect(readLine(`${first}. ${second}`)).toEqual([...readLine(first), ...readLine(second)]);
  },
);

const contentWord = fc.oneof(
  pick("weather|calendar|clock|score board|off|and|the|minimal|night sky|over"),
  fc.constantFrom(...SCENES),
);

fuzz(
  "screen content is made of known words, and one unknown word refuses it",
  500,
  mutated(soup(contentWord, 4), 1),
  (text) => {
    const content = attempt(() => readContentWords(text), text);
    expect([undefined, ...SCENES]).toContain(content?.scene);
    expect(attempt(() => readContentWords(`${text} qzx`), text)).toBeUndefined();
  },
);

fuzz(
  "a timing has a time that a clock shows",
  1500,
  fc.tuple(mutated(phrase("|wake me|Cozy Sunday", timings)), awkward),
  ([text, name]) => {
    const timing = attempt(() => readTiming(text, ["Cozy Sunday", `a${name}`]), text);
    const minute = timing?.time && "minuteOfDay" in timing.time ? timing.time.minuteOfDay : 0;
    expect(Number.isInteger(minute) && minute >= 0 && minute < 1440).toBe(true);
    expect(timing?.inMs ?? 0).toBeGreaterThanOrEqual(0);
  },
);

fuzz(
  "a time and days are read back as they were said",
  300,
  fc.tuple(fc.nat(1439), fc.subarray([...WEEKDAYS], { minLength: 1 }), pick(", | and | ")),
  ([minuteOfDay, days, link]) => {
    const hour = Math.floor(minuteOfDay / 60);
    const time = `${hour % 12 || 12}:${String(minuteOfDay % 60).padStart(2, "0")} ${hour < 12 ? "am" : "pm"}`;
    const timing = readTiming(`Cozy Sunday at ${time} every ${days.join(link)}`, ["Cozy Sunday"]);
    expect(timing).toMatchObject({ rest: "Cozy Sunday", time: { minuteOfDay }, days });
    expect(parseDays(days)).toEqual(days);
  },
);

fuzz(
  "days in a file are some days, or are refused",
  300,
  mutated(pick("mon-fri|weekends|sat, sun|daily|tues to thurs")),
  (text) => {
    expect(attempt(() => parseDays([text]), text)).not.toEqual([]);
  },
);

fuzz("an order about schedules has no empty word", 500, mutated(scheduling), (text) => {
  expect(attempt(() => readOrder(text, ["Cozy Sunday"]), text)?.words ?? []).not.toContain("");
});
