import { domainOf } from "../homes/entity-id.js";
import type { Entity } from "./entity.js";
import type { State } from "./types.js";

const AT_REST = ["off", "closed", "locked", "idle", "not_home"];
const AVERAGED = ["brightness", "current_position", "percentage", "volume_level"];
const COLOR = [
  "color_mode",
  "color_temp_kelvin",
  "hs_color",
  "rgb_color",
  "xy_color",
  "rgbw_color",
  "rgbww_color",
];

export const isGroup = (entity: Entity): boolean =>
  !!entity.spec.members?.length && domainOf(entity.id) !== "scene";

const numbersOf = (states: State[], attribute: string): number[] =>
  states.map(({ attributes }) => attributes[attribute]).filter((value) => typeof value === "number");

/** A group is available if any member is, on if any is, and offers whatever any member can do. */
export function followMembers(group: Entity): void {
  const members = (group.spec.members ?? []).flatMap((id) => group.hub.states.get(id) ?? []);
  const reachable = members.filter(({ state }) => state !== "unavailable");
  const lead = reachable.find(({ state }) => !AT_REST.includes(state)) ?? reachable[0];
  const attributes: Record<string, unknown> = {};
  if (domainOf(group.id) !== "group") {
    attributes.supported_features = numbersOf(members, "supported_features").reduce(
      (all, own) => all | own,
      0,
    );
    for (const name of AVERAGED) {
      const values = numbersOf(reachable, name);
      const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
      if (values.length) attributes[name] = name === "volume_level" ? mean : Math.trunc(mean);
    }
  }
  if (domainOf(group.id) === "light") {
    const modes = new Set(members.flatMap(({ attributes }) => attributes.supported_color_modes ?? []));
    if (modes.size > 1) modes.delete("onoff");
    if (modes.size > 1) modes.delete("brightness");
    attributes.supported_color_modes = [...modes].map(String).sort();
    const coolest = numbersOf(members, "max_color_temp_kelvin");
    const warmest = numbersOf(members, "min_color_temp_kelvin");
    attributes.max_color_temp_kelvin = coolest.length ? Math.max(...coolest) : undefined;
    attributes.min_color_temp_kelvin = warmest.length ? Math.min(...warmest) : undefined;
    for (const name of COLOR) attributes[name] = lead?.attributes[name] ?? undefined;
  }
  group.change({ state: lead?.state, attributes });
  group.setAvailable(lead !== undefined);
}
