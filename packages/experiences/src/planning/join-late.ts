import { type Color, mixBrightness, mixColors, seconds } from "@homie/core";
import { type ActionStep, hasLevels, type LightStep, type SoundStep, type Step } from "../plan.js";

// Lamps take this long to catch up, so that joining late dazzles nobody.
const CATCH_UP_MS = seconds(10);

export interface PlannedLevels {
  brightness?: number;
  color?: Color;
  volume?: number;
}

const evenly = (from: number, to: number, share: number): number => from + (to - from) * share;

const between = (
  from: number | undefined,
  to: number | undefined,
  share: number,
  mix = evenly,
): number | undefined => (to === undefined ? from : Math.round(mix(from ?? to, to, share)));

export const endOf = (step: Step): number => step.atMs + (hasLevels(step) ? (step.overMs ?? 0) : 0);

/** Where one device's steps have brought it at a moment. */
export function levelsAt(steps: readonly Step[], momentMs: number): PlannedLevels {
  let levels: PlannedLevels = {};
  for (const step of steps) {
    if (step.atMs > momentMs || !hasLevels(step)) continue;
    if (step.effect && (step.sense === "sound" || step.overMs)) continue;
    const share = step.overMs ? Math.min(1, (momentMs - step.atMs) / step.overMs) : 1;
    if (step.sense === "sound") {
      levels = { volume: between(levels.volume, step.volume, share) };
      continue;
    }
    const wanted = step.color ?? step.colors?.[0];
    const color = wanted && levels.color ? mixColors(levels.color, wanted, share) : (wanted ?? levels.color);
    levels = { brightness: between(levels.brightness, step.brightness, share, mixBrightness), color };
  }
  return levels;
}

function isReplacedBy(step: LightStep, later: LightStep): boolean {
  if (later.effect) return !later.overMs;
  return Boolean(
    step.effect ||
      (step.brightness !== undefined && later.brightness !== undefined) ||
      (step.color && later.color),
  );
}

function joinLight(steps: readonly LightStep[], joinMs: number, catchUpMs: number): Step[] {
  if (steps.every((step) => step.switches)) {
    const last = steps.findLast((step) => step.atMs <= joinMs);
    return [...(last ? [{ ...last, atMs: joinMs }] : []), ...steps.filter((step) => step.atMs > joinMs)];
  }
  const caughtUpMs = joinMs + catchUpMs;
  const begun = steps.filter((step) => step.atMs < caughtUpMs);
  if (!begun[0] || begun[0].atMs >= joinMs) return [...steps];
  const goingOn = begun
    .filter((step) => endOf(step) > caughtUpMs || (step.effect && !step.overMs))
    .filter((step) => !begun.slice(begun.indexOf(step) + 1).some((later) => isReplacedBy(step, later)))
    .map((step) => ({ ...step, atMs: caughtUpMs, overMs: step.overMs && endOf(step) - caughtUpMs }));
  const catchUp: LightStep = {
    sense: "light",
    targets: begun[0].targets,
    atMs: joinMs,
    overMs: catchUpMs,
    ...levelsAt(begun, caughtUpMs),
  };
  return [
    ...(catchUp.brightness !== undefined || catchUp.color ? [catchUp] : []),
    ...goingOn,
    ...steps.slice(begun.length),
  ];
}

function joinSound(steps: readonly SoundStep[], joinMs: number): Step[] {
  const begun = steps.filter((step) => step.atMs < joinMs || (step.atMs === joinMs && step.play));
  const { volume } = levelsAt(begun, joinMs);
  const { play, targets = [] } = begun.findLast((step) => step.play ?? step.stop) ?? {};
  const grouping = begun.filter((step) => step.join).map((step) => ({ ...step, atMs: joinMs }));
  // A joined speaker has only a volume.
  const isJoined = begun[0] && steps.every((step) => !(step.play ?? step.say ?? step.effect));
  const opening: SoundStep[] =
    play || (isJoined && volume !== undefined)
      ? [{ sense: "sound", targets: play ? targets : (begun[0]?.targets ?? []), atMs: joinMs, play, volume }]
      : [];
  const last = begun.findLast((step) => step.volume !== undefined && !step.effect);
  const goingOn: SoundStep[] =
    last && endOf(last) > joinMs
      ? [
          {
            sense: "sound",
            targets: last.targets,
            atMs: joinMs,
            volume: last.volume,
            overMs: endOf(last) - joinMs,
          },
        ]
      : [];
  return [...grouping, ...opening, ...goingOn, ...steps.filter((step) => !begun.includes(step))];
}

/** Of the actions that were missed, the latest of each kind is still made. */
function joinActions(steps: readonly ActionStep[], joinMs: number): ActionStep[] {
  const missed = steps.filter((step) => step.atMs <= joinMs);
  const latest = missed.filter((step) => step === missed.findLast(({ action }) => action === step.action));
  return [...latest.map((step) => ({ ...step, atMs: joinMs })), ...steps.slice(missed.length)];
}

function joinDevice(steps: readonly Step[], joinMs: number, catchUpMs: number): Step[] {
  const screens = steps.filter((step) => step.sense === "screen");
  const showing = screens.findLast((step) => step.atMs <= joinMs);
  return [
    ...joinLight(
      steps.filter((step) => step.sense === "light"),
      joinMs,
      catchUpMs,
    ),
    ...joinSound(
      steps.filter((step) => step.sense === "sound"),
      joinMs,
    ),
    ...(showing ? [{ ...showing, atMs: joinMs }] : []),
    ...screens.filter((step) => step.atMs > joinMs),
    ...joinActions(
      steps.filter((step) => step.sense === "further"),
      joinMs,
    ),
  ];
}

export const stepsOf = (steps: readonly Step[], target: string): Step[] =>
  steps.filter((step) => step.targets.includes(target));

/** The steps for the devices that `keeps`. One with none left is dropped. */
export function narrowSteps(steps: readonly Step[], keeps: (target: string) => boolean): Step[] {
  return steps
    .map((step): Step => {
      const narrowed = { ...step, targets: step.targets.filter(keeps) };
      return narrowed.sense === "sound" && narrowed.join
        ? { ...narrowed, join: narrowed.join.filter(keeps) }
        : narrowed;
    })
    .filter((step) => step.targets.length > 0 && !(step.sense === "sound" && step.join?.length === 0));
}

/** Steps that differ only in their targets become one, and all are put in order of time. */
export function mergeSteps(steps: readonly Step[]): Step[] {
  const merged: Step[] = [];
  const keyOf = (step: Step): string => JSON.stringify({ ...step, targets: undefined });
  for (const step of steps.toSorted((a, b) => a.atMs - b.atMs)) {
    const place = merged.findLastIndex((other) => other.atMs === step.atMs && keyOf(other) === keyOf(step));
    const twin = merged[place];
    // Merging must not move a step ahead of another for the same device.
    const overtakes = merged
      .slice(place)
      .some((other) => other.targets.some((target) => step.targets.includes(target)));
    if (twin && !overtakes) merged[place] = { ...twin, targets: [...twin.targets, ...step.targets] };
    else merged.push(step);
  }
  return merged;
}

export const shiftSteps = (steps: readonly Step[], byMs: number): Step[] =>
  steps.map((step) => ({ ...step, atMs: step.atMs + byMs }));

/** The same steps, begun part-way: what was missed collapses into an opening, and time starts again at 0. */
export function joinLate(steps: readonly Step[], joinMs: number, catchUpMs = CATCH_UP_MS): Step[] {
  if (joinMs <= 0) return [...steps];
  const targets = [...new Set(steps.flatMap((step) => step.targets))];
  const joined = targets.flatMap((target) =>
    joinDevice(stepsOf(steps, target), joinMs, catchUpMs).map((step) => ({ ...step, targets: [target] })),
  );
  return mergeSteps(shiftSteps(joined, -joinMs));
}
