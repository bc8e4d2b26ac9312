import { clamp, seconds } from "@homie/core";
import { type Abilities, nearestLevels } from "./abilities.js";
import { changes, channelsOf, gap, span } from "./channels.js";
import type { Move } from "./commands.js";
import type { Levels } from "./cue.js";
import { finalLevels, wantedAt } from "./curve.js";
import { effectNamed } from "./effects.js";
import type { LiveCue } from "./live-cue.js";

export const LONGEST_STEP_MS = seconds(10);
const SHORTEST_STEP_MS = 200;
const SHORTEST_NATIVE_STEP_MS = 400;
// A motor or a heating valve is not worth troubling more often.
const SHORTEST_MECHANICAL_STEP_MS = seconds(2);
// Enough straight pieces to stay within a tenth of a point of any curve.
const NATIVE_PIECES = 20;
// A curve is at most twice as steep as its average, so no step is over a point and a third.
const STEPS_PER_POINT = 1.5;
const UNSEEN_POINTS = 1.5;
const OFF_CURVE_POINTS = 10;
const CATCH_UP_MS = seconds(1);
const WAKING_POINTS_A_SECOND = 1;

/** The longest fade that the device itself can be trusted to make to these levels. */
function nativeFadeMs(levels: Levels, now: Levels, abilities: Abilities): number {
  if (levels.brightness === 0) return abilities.fadesToOff ? abilities.longestFadeMs : 0;
  return !abilities.fadesColor && changes(levels, now).color ? 0 : abilities.longestFadeMs;
}

/** Whether a set's transition has to be played in steps. */
export function needsSteps({ change, purpose }: LiveCue, now: Levels, abilities: Abilities): boolean {
  if (change.type !== "set" || !change.transitionMs || (abilities.isLamp && !abilities.dims)) return false;
  if (channelsOf(changes(nearestLevels(change.to, abilities), now)).length === 0) return false;
  // Not every lamp that fades up from its last level is known, and a wake-up cannot take the chance.
  const mayGlare =
    now.brightness === 0 &&
    Boolean(change.to.brightness) &&
    (!abilities.fadesFromOff || purpose === "wake_up");
  return mayGlare || change.transitionMs > nativeFadeMs(change.to, now, abilities);
}

/** The command that leaves a device where a cue ends. */
export function finalMove(cue: LiveCue, now: Levels, abilities: Abilities): Move {
  const levels = nearestLevels(finalLevels(cue), abilities);
  const askedMs = cue.change.type === "set" && !cue.stepped ? cue.change.transitionMs : 0;
  return { levels, fadeMs: askedMs && Math.min(askedMs, nativeFadeMs(levels, now, abilities)) };
}

/** A cue's steps fall on a grid from its start, so that lateness never adds up. */
function gridOf(cue: LiveCue, abilities: Abilities): { stepMs: number; fadeMs: number } {
  const { change, from = {} } = cue;
  if (change.type === "effect") {
    const { frameMs = LONGEST_STEP_MS, smooth = false, colors = [] } = effectNamed(change.effect) ?? {};
    const recolors = (change.colors?.length || colors.length) > 1 && !abilities.fadesColor;
    return { stepMs: frameMs, fadeMs: smooth && !recolors ? Math.min(frameMs, abilities.longestFadeMs) : 0 };
  }
  const to = finalLevels(cue);
  const durationMs = Math.max(1, cue.endsAt - cue.startsAt);
  const evenly = (aboutMs: number): number => durationMs / Math.ceil(durationMs / aboutMs - 1e-9);
  const longestFadeMs = nativeFadeMs({ color: to.color }, { color: from.color ?? to.color }, abilities);
  const nativeMs = evenly(clamp(durationMs / NATIVE_PIECES, SHORTEST_NATIVE_STEP_MS, LONGEST_STEP_MS));
  if (nativeMs <= longestFadeMs) return { stepMs: nativeMs, fadeMs: nativeMs };
  const shortestMs =
    abilities.isLamp || to.volume !== undefined ? SHORTEST_STEP_MS : SHORTEST_MECHANICAL_STEP_MS;
  const points = Math.max(1, span(from, to) * (to.temperature === undefined ? 1 : 4));
  const stepMs = evenly(clamp(durationMs / (points * STEPS_PER_POINT), shortestMs, LONGEST_STEP_MS));
  return { stepMs, fadeMs: Math.min(stepMs, longestFadeMs) };
}

/** A lamp that only switches follows a ramp by switching where the curve passes half its height. */
function switched(wanted: Levels, cues: readonly LiveCue[], now: Levels): Levels {
  const cue = cues.findLast(({ channels }) => channels.includes("brightness"));
  if (!cue || wanted.brightness === undefined) return wanted;
  const [from = 0, to = 0] = [cue.from?.brightness, finalLevels(cue).brightness];
  const isLit =
    to > 0 ? Boolean(now.brightness) || wanted.brightness >= to / 2 : wanted.brightness > from / 2;
  return { brightness: isLit ? 100 : 0 };
}

/** For a wake-up's lamp that has fallen well behind, as in an outage: the most that it may show a second from now. */
function easedBrightness(cues: readonly LiveCue[], atMs: number, now: Levels): number | undefined {
  const cue = cues.findLast(({ channels }) => channels.includes("brightness"));
  if (cue?.purpose !== "wake_up" || cue.change.type !== "ramp" || now.brightness === undefined)
    return undefined;
  // A lamp that is a step late is not behind, however steep its curve.
  const stepAgo = atMs - LONGEST_STEP_MS;
  if (stepAgo < cue.startsAt || (wantedAt(cues, stepAgo).brightness ?? 0) < now.brightness + UNSEEN_POINTS)
    return undefined;
  const inTime =
    ((finalLevels(cue).brightness ?? 0) - now.brightness) / Math.max(1, (cue.endsAt - atMs) / 1000);
  return now.brightness + Math.max(WAKING_POINTS_A_SECOND * cue.speed, inTime);
}

export interface Step {
  /** Absent when nothing would change. */
  move?: Move;
  nextAt: number;
}

/** The command that keeps a device, believed to be at `now`, on the curve of its ramps and effects. */
export function planStep(cues: readonly LiveCue[], atMs: number, now: Levels, abilities: Abilities): Step {
  let nextAt = Number.POSITIVE_INFINITY;
  let fadeMs = LONGEST_STEP_MS;
  let opensSlowly = true;
  for (const cue of cues) {
    const grid = gridOf(cue, abilities);
    const count = Math.floor((atMs - cue.startsAt + 1e-3) / grid.stepMs) + 1;
    nextAt = Math.min(nextAt, cue.endsAt, Math.ceil(cue.startsAt + count * grid.stepMs - 1e-3));
    fadeMs = Math.min(fadeMs, grid.fadeMs);
    opensSlowly &&= count === 1 && grid.stepMs === LONGEST_STEP_MS && cue.endsAt > nextAt;
  }
  nextAt = clamp(nextAt, atMs + 1, atMs + LONGEST_STEP_MS);
  fadeMs = Math.min(fadeMs, nextAt - atMs);

  // Some lamps fade up from their last level, so a dark one is first lit where the curve is now.
  if (now.brightness === 0) fadeMs = 0;
  const [here, there] = [wantedAt(cues, atMs).brightness, wantedAt(cues, atMs + fadeMs).brightness];
  const offCurve = Math.min(gap(here, now.brightness) ?? 0, gap(there, now.brightness) ?? 0);
  // A lamp that is well off its curve, as after a power cut, does not take a whole step to get there.
  if (offCurve > OFF_CURVE_POINTS && fadeMs > CATCH_UP_MS)
    [fadeMs, nextAt] = [CATCH_UP_MS, atMs + CATCH_UP_MS];
  const eased = abilities.dims ? easedBrightness(cues, atMs, now) : undefined;
  if (eased !== undefined) [fadeMs, nextAt] = [Math.min(fadeMs, CATCH_UP_MS), atMs + CATCH_UP_MS];
  let wanted = wantedAt(cues, atMs + fadeMs);
  if (eased !== undefined) wanted = { ...wanted, brightness: Math.min(eased, wanted.brightness ?? eased) };
  if (wanted.brightness === 0 && !abilities.fadesToOff) [wanted, fadeMs] = [wantedAt(cues, atMs), 0];
  if (abilities.isLamp && !abilities.dims) wanted = switched(wanted, cues, now);

  const levels = changes(nearestLevels(wanted, abilities), now);
  const isUnseen = opensSlowly && now.brightness !== 0 && span(levels, now) < UNSEEN_POINTS;
  if (channelsOf(levels).length === 0 || isUnseen) return { nextAt };
  return { move: { levels, fadeMs: Math.min(fadeMs, nativeFadeMs(levels, now, abilities)) }, nextAt };
}
