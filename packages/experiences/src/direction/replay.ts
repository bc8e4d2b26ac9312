import { hasLevels, type SoundStep, type Step } from "../plan.js";
import { endOf, joinLate, levelsAt, mergeSteps, stepsOf } from "../planning/join-late.js";

const isRamp = (step: Step): boolean => hasLevels(step) && !step.effect && Boolean(step.overMs);

/** Holds everything as it is at `nowMs` for a while. Ramps stand still, then go on. */
export function holdSteps(steps: readonly Step[], nowMs: number, holdMs: number): Step[] {
  const held = steps.flatMap((step): Step[] => {
    if (step.atMs > nowMs) return [{ ...step, atMs: step.atMs + holdMs }];
    if (!hasLevels(step) || !isRamp(step) || endOf(step) <= nowMs) return [step];
    const { atMs, targets } = step;
    const rest = { atMs: nowMs + holdMs, overMs: endOf(step) - nowMs };
    const soFar = targets.map((target) => ({
      ...step,
      targets: [target],
      overMs: nowMs - atMs,
      ...levelsAt(stepsOf(steps, target), nowMs),
    }));
    return [
      ...soFar,
      step.sense === "light"
        ? { ...step, ...rest }
        : { sense: "sound", targets, volume: step.volume, ...rest },
    ];
  });
  return mergeSteps(held);
}

/** The volume eases to where it should be, and music that is already playing is not started again. */
function easeSound(
  steps: readonly Step[],
  joined: readonly Step[],
  playedUpToMs: number,
  nowMs: number,
  easeMs: number,
): Step[] {
  const sounds = steps.filter((step) => step.sense === "sound");
  const easing = [...new Set(sounds.flatMap((step) => step.targets))].flatMap((target): SoundStep[] => {
    const its = stepsOf(sounds, target) as SoundStep[];
    const { volume } = levelsAt(its, nowMs + easeMs);
    const current = its.findLast((step) => step.atMs <= nowMs && (step.play ?? step.stop));
    const base = { sense: "sound", targets: [target], atMs: 0 } as const;
    const switched =
      current && current.atMs > playedUpToMs ? [{ ...base, play: current.play, stop: current.stop }] : [];
    return [
      ...switched,
      ...(volume === undefined || current?.stop ? [] : [{ ...base, volume, overMs: easeMs }]),
    ];
  });
  const later = joined.flatMap((step): Step[] => {
    if (step.sense !== "sound" || (step.atMs === 0 && !isRamp(step))) return [];
    return step.atMs > 0
      ? [step]
      : endOf(step) > easeMs
        ? [{ ...step, atMs: easeMs, overMs: endOf(step) - easeMs }]
        : [];
  });
  return [...easing, ...later];
}

/**
 * What is left to play from `nowMs`, counted from 0, for devices that have played up to `playedUpToMs`.
 * Levels ease to their place in `easeMs`; music and pictures change only if a newer one is due.
 */
export function stepsFromNow(
  steps: readonly Step[],
  playedUpToMs: number,
  nowMs: number,
  easeMs: number,
): Step[] {
  const isMade = (step: Step): boolean => step.sense === "further" && step.atMs <= playedUpToMs;
  const joined = joinLate(
    steps.filter((step) => !isMade(step)),
    nowMs,
    easeMs,
  );
  const isNewPicture = (target: string): boolean =>
    stepsOf(steps, target).some(
      (step) => step.sense === "screen" && step.atMs > playedUpToMs && step.atMs <= nowMs,
    );
  return mergeSteps([
    ...joined.filter(
      (step) =>
        step.sense === "light" ||
        step.sense === "further" ||
        (step.sense === "screen" && (step.atMs > 0 || step.targets.some(isNewPicture))),
    ),
    ...easeSound(steps, joined, playedUpToMs, nowMs, easeMs),
  ]);
}
