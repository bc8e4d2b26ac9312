import { clamp, HomieError, readWith } from "@homie/core";
import { z } from "zod";
import { type Action, serviceCall, writes } from "../devices/kind.js";
import { holdsTemperatures } from "../devices/set-points.js";
import { type Entity, hasFeature, numberAttribute } from "../home/entity.js";
import { groupNamedBy } from "../home/policy/cue-group.js";
import type { ToolContext } from "../tools/context.js";
import { differenceIn, parseDegrees, temperatureIn, unitOf } from "./degrees.js";
import { onScale, type SetPoints, setPointsFound, setPointsOf } from "./set-points.js";

const ONE_SET_POINT = 1;

const degrees = (example: string) =>
  z.string().max(30).transform(readWith(parseDegrees)).describe(`With C or F, as in "${example}"`).optional();

const FIELDS = { to: degrees("20 C"), by: degrees("-1.5 C") };

const refuse = (cause: string): never => {
  throw new HomieError("invalid_input", cause);
};

/** A range moves as a whole, with its middle at `to`. */
function moved(from: SetPoints, isRange: boolean, to: number | undefined, by: number): SetPoints | undefined {
  const { temperature, target_temp_low: low, target_temp_high: high } = from;
  if (!isRange) {
    const start = to ?? temperature;
    return start === undefined ? undefined : { temperature: start + by };
  }
  if (low === undefined || high === undefined) return undefined;
  const shift = to === undefined ? by : to - (low + high) / 2;
  return { target_temp_low: low + shift, target_temp_high: high + shift };
}

/** For whoever does not know the home's unit, or whether the thermostat holds one temperature or a range. */
export const changesTemperature = (thermostat: Entity, { home, timeline }: ToolContext): Action =>
  writes("change_temperature", FIELDS, ({ to, by }, call) => {
    if (!to === !by) refuse('Give either to, such as "20 C", or by, such as "-1.5 C".');
    const unit = unitOf(home);
    const now = setPointsOf(thermostat);
    const isRange =
      !hasFeature(thermostat, ONE_SET_POINT) ||
      (now.temperature === undefined && now.target_temp_low !== undefined);
    const found = setPointsFound(timeline, thermostat, groupNamedBy(call)?.id);
    const wanted =
      moved(found, isRange, to && temperatureIn(unit, to), by ? differenceIn(unit, by) : 0) ??
      refuse(`${thermostat.name} shows no set point to count from. Set its mode first.`);
    const lowest = numberAttribute(thermostat, "min_temp") ?? Number.NEGATIVE_INFINITY;
    const highest = numberAttribute(thermostat, "max_temp") ?? Number.POSITIVE_INFINITY;
    const target = to && temperatureIn(unit, to);
    if (target !== undefined && (target < lowest || target > highest))
      refuse(
        `${thermostat.name} takes ${lowest} to ${highest} °${unit}. Choose within that, and say C or F.`,
      );
    const data = Object.fromEntries(
      Object.entries(wanted).map(([name, value]) => [
        name,
        clamp(onScale(thermostat, unit, value), lowest, highest),
      ]),
    );
    const summary = `set to ${Object.values(data).join(" to ")} °${unit}`;
    return serviceCall(thermostat, "set_temperature", summary, holdsTemperatures(thermostat, data));
  });
