import { expect, it } from "vitest";
import { motifs } from "./motifs.js";
import { narrate } from "./narrate.js";

const STAGE = { lamps: [], spareScreens: [] };
const storyAfter = (...lines: string[]) =>
  lines.reduce<readonly string[]>((story, line) => narrate(line, story, STAGE).story, []);

it.each([
  [
    ["A torchlit crypt", "One by one, the torches go out"],
    ["dungeon", "darkness"],
  ],
  [
    ["A torchlit crypt", "The torches do not go out"],
    ["dungeon", "torches"],
  ],
  [
    ["A cave", "She snuffs the candle", "You light a torch"],
    ["cave", "torches"],
  ],
  [
    ["A rainy forest at night", "The rain stops and dawn breaks"],
    ["forest", "day"],
  ],
  [["A tavern with a roaring fire", "You leave the inn for the marsh"], ["swamp"]],
  [
    ["A sunny forest", "The fire dies down"],
    ["forest", "day"],
  ],
  [
    ["A cave", "Goblins attack", "You kill the goblin"],
    ["cave", "respite"],
  ],
  [["A cave. There is no sign of the dragon"], ["cave"]],
  [
    ["A cave", "A dragon attacks", "Victory!"],
    ["cave", "victory"],
  ],
])("%j leaves %j", (lines, story) => {
  expect(storyAfter(...lines)).toEqual(story);
});

it("finds nothing in a line with no motif, and keeps the story", () => {
  expect(narrate("He hands you a letter.", ["cave"], STAGE)).toEqual({
    story: ["cave"],
    found: [],
    briefs: [],
  });
});

it("has motifs that name only each other, and share no word", () => {
  const names = motifs().map(({ name }) => name);
  expect(
    motifs()
      .flatMap(({ ends, leaves }) => [...ends, ...(leaves ? [leaves] : [])])
      .filter((name) => !names.includes(name)),
  ).toEqual([]);
  const stems = motifs().flatMap((motif) => [...new Set(motif.stems.map((phrase) => phrase.join(" ")))]);
  expect(stems.filter((stem, index) => stems.indexOf(stem) !== index)).toEqual([]);
});
