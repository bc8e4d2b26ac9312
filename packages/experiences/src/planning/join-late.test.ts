import fc from "fast-check";
import { expect, it } from "vitest";
import { holdSteps } from "../direction/replay.js";
import type { LightStep } from "../plan.js";
import { endOf, joinLate, levelsAt } from "./join-late.js";

const chain = fc
  .array(
    fc.record({
      brightness: fc.integer({ min: 1, max: 100 }),
      overMs: fc.integer({ min: 1, max: 300 }),
      gapMs: fc.nat(60),
    }),
    { minLength: 1, maxLength: 6 },
  )
  .map((legs) => {
    const steps: LightStep[] = [{ sense: "light", targets: ["a"], atMs: 0, brightness: 5 }];
    for (const { brightness, overMs, gapMs } of legs)
      steps.push({
        sense: "light",
        targets: ["a"],
        atMs: endOf(steps.at(-1)!) + gapMs * 1000,
        brightness,
        overMs: overMs * 1000,
      });
    return steps;
  });
const moment = fc.integer({ min: 1, max: 900_000 });
const apart = (first?: number, second?: number) => Math.abs(first! - second!);

it("a late joiner is on the same curve once it has caught up", () => {
  const property = fc.property(chain, moment, moment, (steps, joinMs, laterMs) => {
    const atMs = 10_000 + laterMs;
    expect(
      apart(levelsAt(joinLate(steps, joinMs), atMs).brightness, levelsAt(steps, joinMs + atMs).brightness),
    ).toBeLessThanOrEqual(2);
  });
  fc.assert(property, { seed: 7 });
});

it("a hold stands still, and then goes on along the same curve", () => {
  const property = fc.property(chain, moment, moment, moment, (steps, nowMs, holdMs, laterMs) => {
    const held = holdSteps(steps, nowMs, holdMs);
    expect(levelsAt(held, nowMs + holdMs).brightness).toBe(levelsAt(steps, nowMs).brightness);
    expect(
      apart(levelsAt(held, nowMs + holdMs + laterMs).brightness, levelsAt(steps, nowMs + laterMs).brightness),
    ).toBeLessThanOrEqual(2);
  });
  fc.assert(property, { seed: 7 });
});
