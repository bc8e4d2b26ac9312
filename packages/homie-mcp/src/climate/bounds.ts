import { type Caller, clamp, HomieError, OWNER } from "@homie/core";
import { isBlind } from "../devices/blinds.js";
import { isDiffuser } from "../devices/diffusers.js";
import { isMachinery } from "../devices/machinery.js";
import { type Entity, numberAttribute } from "../home/entity.js";
import { isGroup, membersOf } from "../home/policy/members.js";
import type { Parts } from "../parts.js";
import type { Change, CueGroupRef, Levels } from "../timeline/cue.js";
import type { Timeline } from "../timeline/timeline.js";
import { differenceIn, temperatureIn, unitOf } from "./degrees.js";
import { onScale, SET_POINTS, type SetPoints, setPointsFound } from "./set-points.js";

type BoundsParts = Pick<Parts, "home" | "config"> & { timeline: Timeline };

export interface Bounded {
  change: Change;
  /** What it does in place of what was asked. */
  note?: string;
}

type Hold = (name: keyof SetPoints, asked: number) => number;

const outOfBounds = (cause: string): HomieError => new HomieError("out_of_bounds", cause);

const isPreset = (change: Change): boolean =>
  change.type === "call" && change.call.service === "set_preset_mode";

function mapLevel(change: Change, name: "temperature" | "fanSpeed", map: (asked: number) => number): Change {
  const mapped = (levels: Levels): Levels =>
    levels[name] === undefined ? levels : { ...levels, [name]: map(levels[name]) };
  if (change.type === "set") return { ...change, to: mapped(change.to) };
  return change.type === "ramp"
    ? { ...change, to: mapped(change.to), from: change.from && mapped(change.from) }
    : change;
}

function mapSetPoints(change: Change, hold: Hold): Change {
  if (change.type !== "call") return mapLevel(change, "temperature", (asked) => hold("temperature", asked));
  const { call, expect } = change;
  const held = Object.fromEntries(
    SET_POINTS.flatMap((name) =>
      call.data?.[name] === undefined ? [] : [[name, hold(name, Number(call.data[name]))]],
    ),
  );
  if (Object.entries(held).every(([name, value]) => value === call.data?.[name])) return change;
  return {
    ...change,
    call: { ...call, data: { ...call.data, ...held } },
    expect: { ...expect, attributes: { ...expect?.attributes, ...held } },
    summary: `set to ${Object.values(held).join(" to ")}`,
  };
}

function rangeOf({ home, config: { climate } }: BoundsParts, thermostat: Entity): [number, number] {
  const unit = unitOf(home);
  return [
    onScale(thermostat, unit, temperatureIn(unit, climate.lowest), Math.ceil),
    onScale(thermostat, unit, temperatureIn(unit, climate.highest), Math.floor),
  ];
}

function holdThermostat(parts: BoundsParts, thermostat: Entity, change: Change, group: string): Bounded {
  const unit = unitOf(parts.home);
  const [lowest, highest] = rangeOf(parts, thermostat);
  const step = differenceIn(unit, parts.config.climate.largest_step);
  const found = setPointsFound(parts.timeline, thermostat, group);
  const heldAt = new Set<number>();
  const bounded = mapSetPoints(change, (name, asked) => {
    const start = found[name];
    const reach = (by: number, round: (value: number) => number): number =>
      onScale(thermostat, unit, (start ?? 0) + by, round);
    // One that is found outside the range may stay there, or move towards it.
    const [low, high] =
      start === undefined
        ? [lowest, highest]
        : [
            Math.min(start, Math.max(lowest, reach(-step, Math.ceil))),
            Math.max(start, Math.min(highest, reach(step, Math.floor))),
          ];
    const held = clamp(asked, low, high);
    if (held !== asked) heldAt.add(held);
    return held;
  });
  const note = `It is held at ${[...heldAt].join(" and ")} °${unit} by "climate" in homie.yaml.`;
  return heldAt.size > 0 ? { change: bounded, note } : { change };
}

function holdFan({ config: { climate } }: BoundsParts, fan: Entity, change: Change): Bounded {
  const step = numberAttribute(fan, "percentage_step") || 1;
  // The fastest of its own speeds that is within the limit, or else its slowest.
  const fastest = Math.floor(Math.max(1, Math.floor(climate.max_fan_speed / step + 0.02)) * step + 0.01);
  let note: string | undefined;
  const bounded = mapLevel(change, "fanSpeed", (asked) => {
    if (asked > fastest) note = `It is held at ${fastest}% by "climate" in homie.yaml.`;
    return Math.min(asked, fastest);
  });
  return { change: bounded, note };
}

function assertInRange(parts: BoundsParts, thermostat: Entity, change: Change): void {
  const [lowest, highest] = rangeOf(parts, thermostat);
  mapSetPoints(change, (_, asked) => {
    if (asked >= lowest && asked <= highest) return asked;
    throw outOfBounds(
      `Only the owner may set ${thermostat.name} outside ${lowest} to ${highest} °${unitOf(parts.home)}. Choose within that, or see "climate" in homie.yaml.`,
    );
  });
}

function assertFitForRun({ home }: BoundsParts, entity: Entity, change: Change, borrows: boolean): void {
  const members = membersOf(home, entity).filter((member) => !isGroup(member));
  const devices = members.length > 0 ? members : [entity];
  const wayIn = borrows && devices.find((device) => device.domain === "cover" && !isBlind(device));
  if (wayIn)
    throw outOfBounds(`${wayIn.name} is not a blind, shade, curtain or shutter, so it cannot be borrowed.`);
  if (devices.some(({ domain }) => domain === "water_heater"))
    throw outOfBounds("A run does not change a water heater. Ask for it directly.");
  const machine = devices.find((device) => device.domain === "climate" && isMachinery(device));
  if (machine)
    throw outOfBounds(`${machine.name} is not a room's thermostat, so a run leaves it. Ask for it directly.`);
  const isSetUnseen = isPreset(change) || entity.domain === "scene";
  const bound = devices.find((device) => /^(climate|fan)$/.test(device.domain) && !isDiffuser(device));
  if (isSetUnseen && bound)
    throw outOfBounds(
      `A preset or a scene could take ${bound.name} past the bounds of a run. Give it a temperature or a speed.`,
    );
}

/**
 * Holds a change to `climate` in homie.yaml. A run's is brought within the bounds. An order from an agent, or
 * from anyone but the owner, is refused outside the range of temperatures.
 */
export function withinBounds(
  parts: BoundsParts,
  entity: Entity,
  change: Change,
  { caller, group }: { caller: Caller; group?: CueGroupRef },
): Bounded {
  if (group && (group.borrows || caller.kind === "seat")) {
    assertFitForRun(parts, entity, change, group.borrows === true);
    if (entity.domain === "climate") return holdThermostat(parts, entity, change, group.id);
    return entity.domain === "fan" ? holdFan(parts, entity, change) : { change };
  }
  const isOwners = caller.kind === "owner" || caller.kind === "person" || caller.actsFor === OWNER.name;
  if (entity.domain === "climate" && !isOwners) assertInRange(parts, entity, change);
  return { change };
}
