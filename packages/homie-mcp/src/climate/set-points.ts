import { type Entity, numberAttribute } from "../home/entity.js";
import type { Timeline } from "../timeline/timeline.js";
import type { Unit } from "./degrees.js";

export const SET_POINTS = ["temperature", "target_temp_low", "target_temp_high"] as const;

/** By the names that both the attributes and `set_temperature` use. */
export type SetPoints = Partial<Record<(typeof SET_POINTS)[number], number>>;

export const setPointsOf = (thermostat: Entity): SetPoints =>
  Object.fromEntries(SET_POINTS.map((name) => [name, numberAttribute(thermostat, name)]));

/** What a group counts its changes from, so that neither repeated calls nor a row of runs add up. */
export function setPointsFound(timeline: Timeline, thermostat: Entity, group: string | undefined): SetPoints {
  const now = setPointsOf(thermostat);
  const { levels, settings } = (group !== undefined && timeline.found(thermostat.id, group)) || {};
  const then: Record<string, unknown> = { ...settings, temperature: levels?.temperature };
  return Object.fromEntries(
    SET_POINTS.map((name) => [name, typeof then[name] === "number" ? then[name] : now[name]]),
  );
}

/** The nearest temperature that the thermostat can hold, or with `round`, the next one down or up. */
export function onScale(thermostat: Entity, unit: Unit, degrees: number, round = Math.round): number {
  const step = numberAttribute(thermostat, "target_temp_step") || (unit === "F" ? 1 : 0.5);
  return Number((round(Number((degrees / step).toFixed(4))) * step).toFixed(2));
}
