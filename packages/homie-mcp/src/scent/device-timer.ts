import { foldName } from "@homie/core";
import { becomes, serviceCall } from "../devices/kind.js";
import { type Entity, isAvailable, listAttribute, numberAttribute, textAttribute } from "../home/entity.js";
import type { Home } from "../home/home.js";
import type { Change } from "../timeline/cue.js";

const TIMER_NAME = /\b(timer|countdown|count down|delay off)\b/;
// These start the device later, or belong to its lamp.
const OTHER_TIMER = /\b(on|start|light|lamp|led)\b/;
const NO_TIME = /^(cancel|off|none|0)$/;
const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000 };

const unitMsOf = (unit = ""): number | undefined =>
  /^(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)$/.test(unit) ? UNIT_MS[unit.charAt(0)] : undefined;

/** The number or select of the same device that counts down to off. */
export function timerOf(home: Home, { device }: Entity): Entity | undefined {
  const isTimer = (other: Entity): boolean => {
    const ownName = foldName(other.name).replace(foldName(device?.name ?? ""), "");
    return /^(number|select)$/.test(other.domain) && TIMER_NAME.test(ownName) && !OTHER_TIMER.test(ownName);
  };
  return (
    device &&
    home.entities().find((other) => other.device?.id === device.id && isAvailable(other) && isTimer(other))
  );
}

function optionFor(timer: Entity, ms: number): string | undefined {
  const options = listAttribute(timer, "options");
  if (ms === 0) return options.find((option) => NO_TIME.test(foldName(option)));
  const lengths = options.map((option) => {
    const [, count, unit] = /^(\d+(?:\.\d+)?)[ _]?([a-z]+)$/.exec(option.toLowerCase()) ?? [];
    return { option, ms: Number(count) * (unitMsOf(unit) ?? Number.NaN) };
  });
  return lengths.filter((length) => length.ms >= ms).toSorted((first, second) => first.ms - second.ms)[0]
    ?.option;
}

function valueFor(timer: Entity, ms: number): number | undefined {
  // With no unit, 30 could be seconds or hours.
  const unitMs = unitMsOf(textAttribute(timer, "unit_of_measurement"));
  if (!unitMs) return undefined;
  const [lowest = 0, highest = Number.POSITIVE_INFINITY, step] = ["min", "max", "step"].map((name) =>
    numberAttribute(timer, name),
  );
  const value = Math.max(lowest, Math.ceil(ms / unitMs / (step || 1)) * (step || 1));
  return value > highest || (ms === 0 && value > 0) ? undefined : value;
}

/** Sets the timer to the shortest of its times that covers `ms`, or with 0 clears it. Undefined if it has none. */
export function timerChange(timer: Entity, ms: number): Change | undefined {
  const isSelect = timer.domain === "select";
  const setting = isSelect ? optionFor(timer, ms) : valueFor(timer, ms);
  if (setting === undefined) return undefined;
  const [service, data] = isSelect
    ? ["select_option", { option: setting }]
    : ["set_value", { value: setting }];
  // Sent even if it shows that time already, since only sending starts it afresh.
  const options = { data, ...becomes(`${setting}`), repeatable: ms === 0 };
  return serviceCall(timer, service, `set the diffuser's own timer to ${setting}`, options);
}
