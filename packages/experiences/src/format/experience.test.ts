import { parseYaml } from "@homie/core";
import { expect, it } from "vitest";
import { Library } from "../library.js";
import { experienceSchema } from "./experience.js";
import { experienceJsonSchema } from "./json-schema.js";

const FILE = `name: Test
intention: A test.
parameters:
  glow: { default: 40% }
variations:
  - { when: { day: weekend }, because: Rest., set: { glow: 20% } }
phases:
  - name: first
    length: 1 min
    light:
      cues:
        - { brightness: $glow, color: amber }
  - name: last
`;

it.each([
  ["color: amber", "color: ambre", /:12: .*"ambre" is not a colour\. Did you mean "amber"/],
  ["$glow,", "$glwo,", /:12: .*no parameter named "glwo"\. Did you mean "glow"/],
  ["color: amber", "at: 2 min", /:12: .*starts after its phase/],
  ["color: amber", "play: jazz", /:12: .*"play" is not known/],
  ["color: amber", "lamps: light.bedside", /:12: .*lamps cannot be "light.bedside"/],
  ["brightness: $glow, color: amber", "over: 1 s", /:12: .*changes nothing/],
  ["glow: 20%", "glow: 200%", /:6: .*"200%" is not a percentage/],
  ["day: weekend", "day: sundy", /:6: .*Did you mean "sunday"/],
  ["    length: 1 min\n", "", /:8: .*needs a length/],
  ["length: 1 min", "length: 1:00", /:9: .*hours and minutes, or minutes and seconds/],
  ["name: last", "name: First", /:13: .*two phases/],
])("%s written as %s is refused with its line", (right, wrong, message) => {
  expect(() => parseYaml(FILE.replace(right, wrong), experienceSchema, "test.yaml")).toThrow(message);
});

it("every built-in experience loads, and names no entity", () => {
  const { experiences, broken } = new Library("none").read();
  expect([experiences.length, broken]).toEqual([12, []]);
  expect(JSON.stringify(experiences)).not.toMatch(/\b(light|media_player|switch|sensor)\.[a-z]/);
});

it("publishes its JSON Schema", async () => {
  await expect(`${JSON.stringify(experienceJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    "../../../../docs/experience.schema.json",
  );
});
