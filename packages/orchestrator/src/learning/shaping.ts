import { devicesFor, type Plan, type Sense, sensesOf } from "@homie/experiences";
import { type Aspect, bounded, deviceOf } from "./aspects.js";
import type { Leaning } from "./habit.js";

/** What a wake-up must still reach, unless its own plan stays below. */
export const WAKING = { brightness: 30, volume: 15 };

const SENSE_OF: Partial<Record<Aspect, Sense>> = { brightness: "light", warmth: "light", volume: "sound" };

/** A plan that follows people has no briefs until someone comes. */
const partOf = ({ briefs, following, stage }: Plan, sense: string): string[] =>
  briefs.some((brief) => brief.sense === sense) || following?.steps.some((step) => step.sense === sense)
    ? devicesFor(sense, stage).map(({ id }) => id)
    : [];

const castOf = (plan: Plan): string[] => sensesOf(plan.stage).flatMap((sense) => partOf(plan, sense));

export function hasPart(plan: Plan, aspect: Aspect): boolean {
  const sense = SENSE_OF[aspect];
  if (sense) return partOf(plan, sense).length > 0;
  return castOf(plan).includes(deviceOf(aspect) ?? "");
}

/** The least factor at which the plan still wakes someone. */
function leastFactor({ briefs }: Plan, level: keyof typeof WAKING): number {
  const planned = briefs
    .flatMap(({ steps }) => steps)
    .map((step) => {
      if (level === "volume") return step.sense === "sound" ? (step.volume ?? 0) : 0;
      return step.sense === "light" && !step.switches ? (step.brightness ?? 0) : 0;
    });
  return Math.min(1, Math.ceil((100 * WAKING[level]) / Math.max(1, ...planned)) / 100);
}

/** Any one lamp may be dead on the day, so a wake-up does without none in the sleeper's room, nor its speaker or phone. */
export function isIndispensable(plan: Plan, aspect: Aspect): boolean {
  if (plan.purpose !== "wake_up" || !/^(off|out):/.test(aspect)) return false;
  const needed = [
    ...devicesFor("light", plan.stage).filter(({ room }) => room === plan.rooms[0]),
    ...devicesFor("sound", plan.stage),
    ...devicesFor("haptics", plan.stage),
  ];
  return needed.some(({ id }) => id === deviceOf(aspect));
}

/** The part of a habit that this plan can take today, within its bounds. */
export function fitTo(plan: Plan, leanings: ReadonlyMap<Aspect, Leaning>): Map<Aspect, Leaning> {
  const fitted = new Map<Aspect, Leaning>();
  const floor = (level: keyof typeof WAKING): number =>
    plan.purpose === "wake_up" ? leastFactor(plan, level) : 0;
  const brightness = Math.max(leanings.get("brightness")?.value ?? 1, floor("brightness"));
  for (const [aspect, { value, move }] of leanings) {
    if (!hasPart(plan, aspect) || isIndispensable(plan, aspect)) continue;
    const least = aspect.startsWith("lamp:")
      ? Math.min(1, floor("brightness") / brightness)
      : aspect === "brightness" || aspect === "volume"
        ? floor(aspect)
        : -1;
    const held = Math.max(least, bounded(aspect, value, plan.purpose));
    if (held === value || held !== 1) fitted.set(aspect, { value: held, move });
  }

  const isGone = (id: string): boolean =>
    Boolean(fitted.get(`off:${id}`)?.value || fitted.get(`out:${id}`)?.value);
  const lamps = partOf(plan, "light");
  const essential = lamps.length > 0 ? lamps : castOf(plan);
  // Someone who asks for an experience wants to see something of it.
  if (essential.every(isGone))
    for (const aspect of essential.flatMap((id) => [`off:${id}`, `out:${id}`] as const))
      fitted.delete(aspect);
  for (const id of lamps.filter(isGone)) fitted.delete(`lamp:${id}`);
  return fitted;
}
