import { type Color, mixColors, seconds } from "@homie/core";
import type { LightStep, SoundStep, Step } from "../plan.js";

// Lamps take this long to catch up, so that joining late dazzles nobody.
const CATCH_UP_MS = seconds(10);

interface Levels {
  brightness?: number;
  color?: Color;
  volume?: number;
}

const between = (from: number | undefined, to: number | undefined, share: number): number | undefined =>
  to === undefined ? from : Math.round((from ?? 0) + (to - (from ?? 0)) * share);

/** Where one device's steps have brought it at a moment. */
export function levelsAt(steps: readonly Step[], momentMs: number): Levels {
  let levels: Levels = {};
  for (const step of steps) {
    if (step.atMs > momentMs || step.sense === "screen") continue;
    const share = step.overMs && !step.effect ? Math.min(1, (momentMs - step.atMs) / step.overMs) : 1;
    if (step.sense === "sound") {
      levels = { volume: between(levels.volume, step.volume, share) };
      continue;
    }
    if (step.effect && step.overMs && step.atMs + step.overMs <= momentMs) continue;
    const wanted = step.color ?? step.colors?.[0];
    const color = wanted && levels.color ? mixColors(levels.color, wanted, share) : (wanted ?? levels.color);
    levels = { brightness: between(levels.brightness, step.brightness, share), color };
  }
  return levels;
}

const endOf = (step: LightStep | SoundStep): number => step.atMs + (step.overMs ?? 0);

function joinLight(steps: readonly LightStep[], joinMs: number): Step[] {
  const caughtUpMs = joinMs + CATCH_UP_MS;
  const begun = steps.filter((step) => step.atMs < caughtUpMs);
  const last = begun.at(-1);
  if (!last || steps.every((step) => step.atMs >= joinMs)) return [...steps];
  const catchUp: LightStep = {
    sense: "light",
    targets: last.targets,
    atMs: joinMs,
    overMs: CATCH_UP_MS,
    ...levelsAt(begun, caughtUpMs),
  };
  const goingOn = begun.filter(
    (step) => endOf(step) > caughtUpMs || (step === last && step.effect && !step.overMs),
  );
  const rest = goingOn.map((step) => ({
    ...step,
    atMs: caughtUpMs,
    overMs: step.overMs && endOf(step) - caughtUpMs,
  }));
  return [catchUp, ...rest, ...steps.slice(begun.length)];
}

function joinSound(steps: readonly SoundStep[], joinMs: number): Step[] {
  const begun = steps.filter((step) => step.atMs < joinMs || (step.atMs === joinMs && step.play));
  const playing = begun.findLast((step) => step.play);
  const { volume } = levelsAt(begun, joinMs);
  const opening: SoundStep[] = playing
    ? [{ sense: "sound", targets: playing.targets, atMs: joinMs, play: playing.play, volume }]
    : [];
  const rest = begun
    .filter((step) => endOf(step) > joinMs && step.volume !== undefined)
    .map(
      (step): SoundStep => ({
        sense: "sound",
        targets: step.targets,
        atMs: joinMs,
        volume: step.volume,
        overMs: endOf(step) - joinMs,
      }),
    );
  return [...opening, ...rest, ...steps.filter((step) => !begun.includes(step))];
}

function joinDevice(steps: readonly Step[], joinMs: number): Step[] {
  const screens = steps.filter((step) => step.sense === "screen");
  const showing = screens.findLast((step) => step.atMs <= joinMs);
  return [
    ...joinLight(
      steps.filter((step) => step.sense === "light"),
      joinMs,
    ),
    ...joinSound(
      steps.filter((step) => step.sense === "sound"),
      joinMs,
    ),
    ...(showing ? [{ ...showing, atMs: joinMs }] : []),
    ...screens.filter((step) => step.atMs > joinMs),
  ];
}

/** The same steps, begun part-way: what was missed collapses into an opening, and time starts again at 0. */
export function joinLate(steps: readonly Step[], joinMs: number): Step[] {
  if (joinMs <= 0) return [...steps];
  const merged = new Map<string, Step>();
  for (const target of new Set(steps.flatMap((step) => step.targets))) {
    for (const step of joinDevice(
      steps.filter((its) => its.targets.includes(target)),
      joinMs,
    )) {
      const key = JSON.stringify({ ...step, targets: undefined });
      merged.set(key, {
        ...step,
        atMs: step.atMs - joinMs,
        targets: [...(merged.get(key)?.targets ?? []), target],
      });
    }
  }
  return [...merged.values()].sort((a, b) => a.atMs - b.atMs);
}
