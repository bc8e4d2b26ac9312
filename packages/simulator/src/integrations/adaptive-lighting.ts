import { perEntity } from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import { field } from "../hub/fields.js";
import { idsIn } from "../hub/targets.js";
import type { Integration } from "./integration.js";

const INTERVAL_MS = 90_000;

const lightsOf = (control: Entity): string[] => idsIn(control.spec.options?.lights);
const manualOf = perEntity(() => new Set<string>());
const adapts = (control: Entity, id: string): boolean => control.state === "on" && !manualOf(control).has(id);

const valuesOf = (control: Entity): { brightness: number; color_temp_kelvin: number } => ({
  brightness: Math.round(control.number("brightness_pct", 100) * 2.55),
  color_temp_kelvin: control.number("color_temp_kelvin", 4000),
});

function mark(control: Entity, id: string, manual: boolean): void {
  manualOf(control)[manual ? "add" : "delete"](id);
  control.update({ attributes: { manual_control: [...manualOf(control)] } });
}

function adapt(control: Entity): void {
  const { hub } = control;
  for (const id of lightsOf(control)) {
    if (!adapts(control, id) || hub.states.get(id)?.state !== "on") continue;
    const context = hub.bus.newContext();
    context.id = `${context.id.slice(0, 6)}:al:${context.id.slice(10)}`;
    // The real one logs a lamp's refusal and goes on.
    hub.services
      .call("light", "turn_on", { ...valuesOf(control), entity_id: id }, context)
      .catch(() => undefined);
  }
}

/**
 * Each switch of this platform adapts its `options.lights`. It takes over the turning on of a dark
 * lamp, whatever was asked, and leaves a lamp alone only while that is marked as under manual control.
 */
export const adaptiveLighting: Integration = {
  name: "adaptive_lighting",
  setUp(house) {
    house.addService(
      "adaptive_lighting",
      "set_manual_control",
      ({ data }) => {
        const controls = [...house.hub.entities.values()].filter(
          ({ id, spec }) =>
            spec.platform === "adaptive_lighting" && (!data.entity_id || idsIn(data.entity_id).includes(id)),
        );
        for (const control of controls) {
          const lights = lightsOf(control).filter((id) => !data.lights || idsIn(data.lights).includes(id));
          for (const id of lights) mark(control, id, data.manual_control !== false);
          if (data.manual_control === false) adapt(control);
        }
      },
      {
        accepts: {
          entity_id: field.texts().optional(),
          lights: field.texts().optional(),
          manual_control: field.flag().optional(),
        },
      },
    );
  },
  setUpEntity(control, house) {
    control.update({
      attributes: { manual_control: [], configuration: { lights: lightsOf(control) }, ...control.attributes },
    });
    for (const id of lightsOf(control))
      house.override(id, "turn_on", (lamp, data, builtIn) =>
        builtIn(lamp.state === "off" && adapts(control, id) ? valuesOf(control) : data),
      );
    house.hub.bus.listen("call_service", ({ data: { domain, service, service_data: given }, context }) => {
      const data = given as Record<string, unknown>;
      if (domain !== "light" || service !== "turn_on" || context.id.includes(":al:")) return;
      if (!Object.keys(data).some((key) => /brightness|color/.test(key))) return;
      for (const id of idsIn(data.entity_id))
        if (lightsOf(control).includes(id) && house.hub.states.get(id)?.state === "on")
          mark(control, id, true);
    });
    house.hub.states.onChange(({ entity_id: id, old_state: before, new_state: after }) => {
      if (before?.state === "on" && after?.state === "off" && manualOf(control).has(id))
        mark(control, id, false);
    });
    const tick = (): void => {
      adapt(control);
      control.after(INTERVAL_MS, tick);
    };
    control.after(INTERVAL_MS, tick);
  },
};
