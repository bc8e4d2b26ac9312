import { type Color, clamp, colorDistance, mixColors } from "@homie/core";
import { hasLevels, type LightStep, type Plan, type Step } from "../plan.js";
import { levelsAt, mergeSteps, narrowSteps, stepsOf } from "../planning/join-late.js";
import { trimLamps } from "./lamp-trim.js";

/** How a run has been turned away from its plan, by a person or to make up for a dead lamp. */
export interface Trim {
  /** Factors. */
  brightness: number;
  volume: number;
  /** From -1, coolest, to 1, warmest. */
  warmth: number;
  /** A further factor for single lamps, by entity id. 0 keeps one off. */
  lamps?: Readonly<Record<string, number>>;
  /** Entity ids that have left the run. */
  without: readonly string[];
  /** A dead lamp, and those that make up for it. */
  compensation?: { lost: string; by: readonly string[] };
}

export const NO_TRIM: Trim = { brightness: 1, volume: 1, warmth: 0, without: [] };

const MOST_EXTRA_FACTOR = 1.35;
const MOST_EXTRA_POINTS = 20;
const SAME_COLOR = 0.05;

const scaled = (percent: number | undefined, factor: number): number | undefined =>
  percent && Math.round(clamp(percent * factor, 1, 100));

function warmed(color: Color, warmth: number): Color {
  if (warmth === 0) return color;
  if ("kelvin" in color)
    return mixColors(
      color,
      { kelvin: warmth > 0 ? Math.min(color.kelvin, 2000) : Math.max(color.kelvin, 6500) },
      Math.abs(warmth),
    );
  // Colours move less than whites, so that a team's stay recognisable.
  return mixColors(color, warmth > 0 ? { rgb: [255, 130, 30] } : { kelvin: 6500 }, Math.abs(warmth) * 0.6);
}

function trimLight(step: LightStep, { brightness, warmth }: Trim): LightStep {
  return {
    ...step,
    brightness: scaled(step.brightness, brightness),
    color: step.color && warmed(step.color, warmth),
    colors: step.colors?.map((color) => warmed(color, warmth)),
  };
}

/** The survivors brighten. If none shows the dead lamp's colour, the one whose own is commonest takes it. */
function compensate(
  step: LightStep,
  steps: readonly Step[],
  { lost, by }: NonNullable<Trim["compensation"]>,
): LightStep[] {
  const colorOf = (lamp: string): Color | undefined =>
    levelsAt(stepsOf(steps, lamp), step.atMs + (step.overMs ?? 0)).color;
  const showing = (color: Color | undefined): string[] =>
    by.filter((lamp) => {
      const its = colorOf(lamp);
      return its && color && colorDistance(its, color) < SAME_COLOR;
    });
  const orphan = showing(colorOf(lost)).length === 0 ? colorOf(lost) : undefined;
  const heir = by.toSorted((a, b) => showing(colorOf(a)).length - showing(colorOf(b)).length).at(-1);
  const factor = Math.min(MOST_EXTRA_FACTOR, (by.length + 1) / by.length);
  return step.targets.map((target) => {
    if (!by.includes(target)) return { ...step, targets: [target] };
    const brightness =
      step.brightness && Math.min(scaled(step.brightness, factor) ?? 0, step.brightness + MOST_EXTRA_POINTS);
    return {
      ...step,
      targets: [target],
      brightness,
      color: step.color && target === heir && by.length > 1 ? (orphan ?? step.color) : step.color,
    };
  });
}

/** The steps as they are to be played. */
export function applyTrim(steps: readonly Step[], trim: Trim): Step[] {
  const trimmed = trimLamps(steps, trim.lamps).flatMap((step): Step[] => {
    if (!hasLevels(step) || (step.sense === "light" && step.switches)) return [step];
    if (step.sense === "sound") return [{ ...step, volume: scaled(step.volume, trim.volume) }];
    const lamps = trim.compensation ? compensate(step, steps, trim.compensation) : [step];
    return lamps.map((its) => trimLight(its, trim));
  });
  return mergeSteps(narrowSteps(trimmed, (target) => !trim.without.includes(target)));
}

/** All that a plan would play, as a run of it would start. */
export function plannedSteps({ briefs, following, trim }: Plan): Step[] {
  return applyTrim(following?.steps ?? briefs.flatMap(({ steps }) => steps), { ...NO_TRIM, ...trim });
}
