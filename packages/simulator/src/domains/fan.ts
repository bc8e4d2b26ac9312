import { clamp } from "@homie/core";
import { type Domain, type EntityService, requireListed, service, toggles } from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import { field } from "../hub/fields.js";

const [SET_SPEED, OSCILLATE, DIRECTION, PRESET_MODE, TURN_OFF, TURN_ON] = [1, 2, 4, 8, 16, 32];

/** A fan with a few speeds takes the next one up, and reports that. */
function spin(entity: Entity, asked: number): void {
  const speeds = Math.round(100 / entity.number("percentage_step", 1));
  const percentage = Math.trunc((Math.ceil((Math.trunc(asked) * speeds) / 100) * 100) / speeds);
  entity.update({
    state: percentage > 0 ? "on" : "off",
    attributes: entity.supports(SET_SPEED) ? { percentage } : {},
  });
}

const stepsSpeed = (sign: number): EntityService =>
  service({
    needs: [SET_SPEED],
    fields: { percentage_step: field.number(0, 100).optional() },
    translate(entity, { percentage_step: step = entity.number("percentage_step", 1) }) {
      const percentage = Math.trunc(clamp(entity.number("percentage") + sign * step, 0, 100));
      return { service: "set_percentage", data: { percentage } };
    },
  });

export const fan: Domain = {
  states: ["off", "on"],
  attributes: { supported_features: SET_SPEED | TURN_ON | TURN_OFF },
  capabilities: ["preset_modes"],
  normalize: ({ state, attributes }) => ({
    state,
    attributes: {
      ...(Number(attributes.supported_features) & SET_SPEED && {
        percentage: state === "on" ? 100 : 0,
        percentage_step: 1,
        preset_mode: null,
        preset_modes: null,
      }),
      ...attributes,
    },
  }),
  services: {
    turn_on: service({
      needs: [TURN_ON],
      fields: { percentage: field.number(0, 100).optional(), preset_mode: field.text().optional() },
      translate: (entity, data) => requireListed(entity, "preset_modes", data.preset_mode),
      run(entity, { percentage, preset_mode }) {
        if (preset_mode) entity.change({ attributes: { preset_mode } });
        spin(entity, percentage ?? (entity.number("percentage") || 100));
      },
    }),
    turn_off: { needs: [TURN_OFF], run: (entity) => spin(entity, 0) },
    toggle: { ...toggles(({ state }) => state === "on", "turn_on", "turn_off"), needs: [TURN_OFF, TURN_ON] },
    set_percentage: service({
      needs: [SET_SPEED],
      fields: { percentage: field.number(0, 100) },
      run: (entity, { percentage }) => spin(entity, percentage),
    }),
    increase_speed: stepsSpeed(1),
    decrease_speed: stepsSpeed(-1),
    set_preset_mode: service({
      needs: [SET_SPEED, PRESET_MODE],
      fields: { preset_mode: field.text() },
      translate: (entity, data) => requireListed(entity, "preset_modes", data.preset_mode),
      run: (entity, attributes) => entity.update({ state: "on", attributes }),
    }),
    oscillate: service({
      needs: [OSCILLATE],
      fields: { oscillating: field.flag() },
      run: (entity, attributes) => entity.update({ attributes }),
    }),
    set_direction: service({
      needs: [DIRECTION],
      fields: { direction: field.text() },
      run: (entity, attributes) => entity.update({ attributes }),
    }),
  },
};
