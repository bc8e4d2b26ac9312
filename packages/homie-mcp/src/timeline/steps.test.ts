import { OWNER } from "@homie/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { abilitiesOf } from "./abilities.js";
import { absent } from "./absence.js";
import { levelsAt } from "./curve.js";
import type { LiveCue } from "./live-cue.js";
import { QuirkBook } from "./quirks.js";
import { planStep } from "./steps.js";

const quirks = new QuirkBook({ stale_after: 0, allow_effects: [], quirks: [] });

function lampWith(features: number) {
  const lamp = {
    ...absent("light.a"),
    attributes: { supported_color_modes: ["brightness"], supported_features: features },
  };
  return abilitiesOf(lamp, quirks.of(lamp));
}

const ramp = (from: number, to: number, durationMs: number): LiveCue => ({
  id: "cue",
  entityId: "light.a",
  change: { type: "ramp", to: { brightness: to }, durationMs },
  from: { brightness: from },
  channels: ["brightness"],
  startsAt: 0,
  endsAt: durationMs,
  status: "playing",
  caller: OWNER,
  speed: 1,
  order: 1,
  direct: true,
  seed: 0,
});

test("however late its steps are, a ramp keeps to its curve, moves one way, and is looked at every 10 s", () => {
  const level = fc.integer({ min: 1, max: 100 });
  const inputs = [
    level,
    level,
    fc.integer({ min: 500, max: 900_000 }),
    fc.constantFrom(0, 32),
    fc.integer({ min: 0, max: 150 }),
  ] as const;
  const property = fc.property(...inputs, (from, to, durationMs, features, lateMs) => {
    const [cue, abilities] = [ramp(from, to, durationMs), lampWith(features)];
    const sent = [from];
    for (let atMs = 0; atMs < durationMs; ) {
      const { move, nextAt } = planStep([cue], atMs, { brightness: sent.at(-1) }, abilities);
      const wanted = levelsAt(cue, atMs + (move?.fadeMs ?? 0)).brightness!;
      expect(Math.abs((move?.levels.brightness ?? wanted) - wanted)).toBeLessThan(0.2);
      expect(nextAt - atMs).toBeLessThanOrEqual(10_000);
      if (move) sent.push(move.levels.brightness!);
      atMs = nextAt + lateMs;
    }
    expect(sent.slice(1)).toEqual(sent.slice(1).toSorted((a, b) => (a - b) * (to - from)));
  });
  fc.assert(property, { seed: 5, numRuns: 40 });
});

test("a lamp that is far off the curve is brought to it in a second", () => {
  const { move, nextAt } = planStep([ramp(1, 80, 600_000)], 0, { brightness: 100 }, lampWith(32));
  expect([move?.fadeMs, nextAt]).toEqual([1000, 1000]);
});
