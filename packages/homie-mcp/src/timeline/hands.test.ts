import { expect, test } from "vitest";
import type { Levels } from "./cue.js";
import type { Echo } from "./echoes.js";
import { type Evidence, judgeLevels } from "./hands.js";

const step = (from: number, to: number, more: Partial<Echo> = {}): Echo => ({
  from: { brightness: from },
  levels: { brightness: to },
  lights: to > 0,
  vague: false,
  silences: false,
  ...more,
});
const SEEN = { confirmedAt: 0 };

function judge(before: number, seen: number, echoes: Echo[], more: Partial<Evidence> = {}) {
  const aim: Levels = echoes.at(-1)?.levels ?? {};
  return judgeLevels({
    before: { brightness: before },
    seen: { brightness: seen },
    echoes,
    aim,
    foreign: false,
    tolerance: 0,
    jumps: false,
    ...more,
  });
}

test.each([
  ["a rounded target", judge(20, 48, [step(20, 50)]), "ours"],
  ["the way to a target", judge(20, 35, [step(20, 50)]), "ours"],
  ["an earlier target, out of order", judge(80, 50, [step(20, 50), step(50, 80, SEEN)]), "ours"],
  ["a bulb's floor", judge(40, 10, [step(40, 2)]), "ours"],
  ["our own off, reported after our on was sent", judge(40, 0, [step(40, 0), step(0, 60)]), "ours"],
  ["a second off after one of ours", judge(60, 0, [step(40, 0, SEEN), step(0, 60, SEEN)]), "hand"],
  ["off just after we lit it", judge(5, 0, [step(0, 5, SEEN)]), "hand"],
  ["on just after our off", judge(0, 40, [step(40, 0, SEEN)]), "hand"],
  ["a lamp that lights at its last level", judge(0, 100, [step(0, 5)]), "doubt"],
  ["a fall back from the target", judge(80, 40, [step(20, 80, SEEN)]), "doubt"],
  ["a level beyond the target", judge(50, 70, [step(20, 50, SEEN)]), "hand"],
  ["a wobble with no command", judge(50, 52, []), "drift"],
  ["the same wobble by another user", judge(50, 52, [], { foreign: true }), "hand"],
])("%s", (_, verdict, wanted) => {
  expect(verdict).toBe(wanted);
});
