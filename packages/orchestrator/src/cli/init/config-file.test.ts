import { parseYaml } from "@homie/core";
import { expect, test } from "vitest";
import { homieConfig } from "../../config.js";
import { amendConfig } from "./config-file.js";

const calendar = { path: ["context", "calendars"], items: ["calendar.new"] };
const read = (text: string) => parseYaml(text, homieConfig, "homie.yaml");

test.each([
  ["", []],
  ["# only a comment\n", []],
  ["---\n# only a comment\n", []],
  ["context: # soon\n", []],
  ["context:\n  calendars: # none yet\n  # people: later\n", []],
  ["Context:\n  Calendars: calendar.old # the one\n", ["calendar.old"]],
  ["context: {calendars: [calendar.old]} # flow\n", ["calendar.old"]],
  ["context:\n    calendars:\n    # first\n    - calendar.old # ours\n", ["calendar.old"]],
])("a list grows, and every comment stays, in %j", (text, before) => {
  const amended = amendConfig(text, [calendar]);
  expect(read(amended).context.calendars).toEqual([...before, "calendar.new"]);
  for (const comment of text.match(/#.*/g) ?? []) expect(amended).toContain(comment);
});

test("other sections stay as they were typed", () => {
  const text = `# Ours
discord:
  users: [123456789012345678] # too long for a number
experiences:
  game_day:
    parameters:
      color: #ff8800
      peak: 070
policy: {approvals: false}
`;
  const amended = amendConfig(text, [calendar]);
  expect(amended.startsWith(text)).toBe(true);
  expect(read(amended)).toEqual({ ...read(text), context: { calendars: ["calendar.new"], people: [] } });
});

test("a value that is replaced stays as a comment", () => {
  const amended = amendConfig("context:\n  Sleep Sensor: sensor.old # watch\n", [
    { path: ["context", "sleep_sensor"], value: "sensor.new" },
  ]);
  expect(amended).toBe("context:\n  Sleep Sensor: sensor.new # watch # Before homie init: sensor.old\n");
});

test("a list that another key shares is not changed behind its back", () => {
  const text = "context:\n  calendars: &ours [calendar.old]\npolicy:\n  guard: {entities: *ours}\n";
  expect(() => amendConfig(text, [calendar])).toThrow("context.calendars in homie.yaml is shared");
});
