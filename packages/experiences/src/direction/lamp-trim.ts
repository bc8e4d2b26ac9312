import type { LightStep, Step } from "../plan.js";

function forLamp(step: LightStep, lamp: string, factor: number): LightStep {
  const { sense, atMs, switches, brightness } = step;
  if (factor === 0) return { sense, atMs, switches, targets: [lamp], brightness: 0 };
  // Left unrounded and uncapped, as the room's own factor is still to come.
  return {
    ...step,
    targets: [lamp],
    brightness: brightness && (switches ? brightness : brightness * factor),
  };
}

/** Scales single lamps by their own factors. A factor of 0 keeps a lamp off. */
export function trimLamps(steps: readonly Step[], lamps: Readonly<Record<string, number>> = {}): Step[] {
  return steps.flatMap((step): Step[] =>
    step.sense === "light" && step.targets.some((lamp) => lamp in lamps)
      ? step.targets.map((lamp) => forLamp(step, lamp, lamps[lamp] ?? 1))
      : [step],
  );
}
