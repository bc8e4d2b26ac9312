import { clamp } from "@homie/core";
import type { Plan, Trim } from "@homie/experiences";

export const LEVELS = ["brightness", "warmth", "volume"] as const;
export type Level = (typeof LEVELS)[number];

/**
 * One thing that can be learnt. Brightness, volume and `lamp:` are factors on the plan, and warmth is a step.
 * `off:` (a lamp kept dark) and `out:` (a device left alone) are 1 or 0.
 */
export type Aspect = Level | `${"lamp" | "off" | "out"}:${string}`;
export type Values = Partial<Record<Aspect, number>>;
export type Side = -1 | 0 | 1;

// Less than this is a lamp's rounding, or a nudge.
const NOTICED = 0.08;
// Less than one "dimmer" or "warmer".
const NEAR = 0.3;

const BOUNDS = {
  usual: { light: [0.1, 3], volume: [0.2, 2] },
  wake_up: { light: [0.5, 1.5], volume: [0.5, 1.5] },
} as const;

export const entriesOf = (values: Values): [Aspect, number][] => Object.entries(values) as [Aspect, number][];

/** The entity id, for an aspect of one device. */
export const deviceOf = (aspect: Aspect): string | undefined => aspect.split(":")[1];

const isFactor = (aspect: Aspect): boolean => /^(brightness|volume|lamp:)/.test(aspect);

export const asPlanned = (aspect: Aspect): number => (isFactor(aspect) ? 1 : 0);

export const valueIn = (values: Values, aspect: Aspect): number => values[aspect] ?? asPlanned(aspect);

const gapOf = (aspect: Aspect, from: number, to: number): number =>
  isFactor(aspect) ? Math.log(to / from) : to - from;

export const isNear = (aspect: Aspect, one: number, other: number): boolean =>
  Math.abs(gapOf(aspect, one, other)) < NEAR;

/** Which way `to` lies from `from`, if the difference would be noticed. */
export function sideOf(aspect: Aspect, from: number, to: number): Side {
  const gap = gapOf(aspect, from, to);
  return gap > NOTICED ? 1 : gap < -NOTICED ? -1 : 0;
}

export function bounded(aspect: Aspect, value: number, purpose: Plan["purpose"]): number {
  if (!isFactor(aspect)) return clamp(value, -1, 1);
  const bounds = BOUNDS[purpose === "wake_up" ? purpose : "usual"];
  const [lowest, highest] = aspect === "volume" ? bounds.volume : bounds.light;
  return clamp(value, lowest, highest);
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** Only what differs from the plan is named. */
export function toTrim(values: Values): Partial<Trim> {
  const trim: Partial<Trim> = {};
  for (const [aspect, value] of entriesOf(values)) {
    const id = deviceOf(aspect);
    if (value === asPlanned(aspect)) continue;
    if (id === undefined) trim[aspect as Level] = value;
    else if (aspect.startsWith("out:")) trim.without = [...(trim.without ?? []), id];
    else trim.lamps = { ...trim.lamps, [id]: values[`off:${id}`] ? 0 : value };
  }
  return trim;
}

export function toValues({ brightness, warmth, volume, lamps = {}, without = [] }: Partial<Trim>): Values {
  const values: Values = { brightness: brightness ?? 1, warmth: warmth ?? 0, volume: volume ?? 1 };
  for (const [id, factor] of Object.entries(lamps)) {
    if (factor === 0) values[`off:${id}`] = 1;
    else values[`lamp:${id}`] = factor;
  }
  for (const id of without) values[`out:${id}`] = 1;
  return values;
}
