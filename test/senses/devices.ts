import type { Caller } from "@homie/core";
import type { CueGroupRef } from "@homie/mcp";
import type { HomeFile } from "@homie/simulator";
import type { TestBridgeOptions } from "#test/support/test-bridge.js";
import { OPEN_POLICY, stage } from "#test/timeline/stage.js";

export type EntityFile = NonNullable<HomeFile["entities"]>[number];

const device = (id: string, state: string, attributes = {}): EntityFile => ({
  entity_id: id,
  area: "den",
  state,
  attributes,
});

export const thermostat = (attributes = {}, state = "heat") =>
  device("climate.den", state, {
    temperature: 19,
    hvac_modes: ["off", "heat", "cool", "heat_cool"],
    ...attributes,
  });
export const RANGE = {
  supported_features: 386,
  temperature: null,
  target_temp_low: 19,
  target_temp_high: 24,
};
export const FAN = device("fan.den", "off", {
  supported_features: 59,
  percentage_step: 25,
  oscillating: false,
  preset_modes: ["turbo"],
});
export const cover = (name: string, deviceClass?: string) =>
  device(`cover.${name}`, "open", {
    device_class: deviceClass,
    current_position: 70,
    supported_features: 15,
  });
export const DIFFUSER = device("switch.den_diffuser", "off");
export const PHONE: EntityFile = { entity_id: "notify.pixel", platform: "mobile_app", device: "pixel" };

export const AGENT: Caller = { name: "breeze", kind: "seat", scope: {}, actsFor: "owner" };
export const LOAN: CueGroupRef = { id: "first", borrows: true };

function withActions(set: Awaited<ReturnType<typeof stage>>) {
  return {
    ...set,
    /** An entity's action: an agent's if it has a group, and otherwise the owner's. */
    act: (name: string, args: object, group?: CueGroupRef, caller = group && AGENT) =>
      set.call("call_tool", { name, arguments: args }, { group, caller }),
    stop: (group = LOAN.id) => set.call("control_cue_group", { group, action: "stop" }),
    state: (id: string) => set.house.state(id).state,
    shows: (id: string) => set.house.state(id).attributes,
  };
}

export async function den(entities: EntityFile[], config = "", options: TestBridgeOptions = {}) {
  const set = await stage(entities, { config: OPEN_POLICY + config, ...options });
  return {
    ...withActions(set),
    restart: async (meanwhile?: () => unknown) => withActions(await set.restart(meanwhile)),
  };
}
