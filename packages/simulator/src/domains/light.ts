import { clamp, colorToRgb, parseColor } from "@homie/core";
import { type Domain, type Order, perEntity, service } from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import { HouseError } from "../hub/errors.js";
import { field } from "../hub/fields.js";
import type { ServiceData } from "../hub/types.js";
import { COLOR_KEYS, fitColor } from "../lamps/color-modes.js";
import { Lamp } from "../lamps/lamp.js";
import { dims, LIGHT, normalizeLight } from "../lamps/light-state.js";

const lampOf = perEntity((entity) => new Lamp(entity));

const OFF_FIELDS = {
  transition: field.number(0).optional(),
  flash: field.choice("short", "long").optional(),
};
const LEVEL_FIELDS = {
  brightness: field.number().optional(),
  brightness_pct: field.number(0, 100).optional(),
  brightness_step: field.number().optional(),
  brightness_step_pct: field.number().optional(),
};
const COLOR_FIELDS = {
  color_name: field.text().optional(),
  color_temp_kelvin: field.number(0).optional(),
  hs_color: field.numbers(2, 360).optional(),
  rgb_color: field.numbers(3, 255).optional(),
  rgbw_color: field.numbers(4, 255).optional(),
  rgbww_color: field.numbers(5, 255).optional(),
  xy_color: field.numbers(2, 1).optional(),
};
const ON_FIELDS = { ...OFF_FIELDS, ...LEVEL_FIELDS, ...COLOR_FIELDS, effect: field.text().optional() };

/** Home Assistant drops, with no error, what the lamp has no feature for. */
function supportedExtras(entity: Entity, data: ServiceData, names: (keyof typeof LIGHT)[]): ServiceData {
  const kept = names.filter((name) => entity.supports(LIGHT[name])).map((name) => name.toLowerCase());
  return Object.fromEntries(Object.entries(data).filter(([key]) => kept.includes(key)));
}

function levelAskedFor(entity: Entity, data: ServiceData): number | undefined {
  const {
    brightness,
    brightness_pct: percent,
    brightness_step: step,
    brightness_step_pct: stepPercent,
  } = data;
  const now = entity.state === "on" ? entity.number("brightness") : 0;
  if (typeof step === "number") return now + step;
  if (typeof stepPercent === "number") return Math.round((Math.round(now / 2.55) + stepPercent) * 2.55);
  // Python rounds a half to the even neighbour: 30% is 76, and 50% is 128.
  const exact = typeof percent === "number" ? (255 * percent) / 100 : undefined;
  if (exact !== undefined) return exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
  return typeof brightness === "number" ? Math.trunc(brightness) : undefined;
}

function rgbNamed(name: string): readonly number[] {
  try {
    return colorToRgb(parseColor(name));
  } catch {
    return [255, 255, 255];
  }
}

const toTurnOff = (entity: Entity, data: ServiceData): Order => ({
  service: "turn_off",
  data: supportedExtras(entity, data, ["TRANSITION", "FLASH"]),
});

function toTurnOn(entity: Entity, data: ServiceData): Order {
  for (const exclusive of [LEVEL_FIELDS, COLOR_FIELDS])
    if (Object.keys(exclusive).filter((key) => key in data).length > 1)
      throw new HouseError("invalid_format", "two or more values in the same group of exclusion");
  const level = levelAskedFor(entity, data);
  if (level !== undefined && level <= 0) return toTurnOff(entity, data);
  const color = fitColor(
    typeof data.color_name === "string" ? { rgb_color: rgbNamed(data.color_name) } : data,
    entity.attributes,
  );
  return {
    service: "turn_on",
    data: {
      ...(level !== undefined && dims(entity.attributes) && { brightness: clamp(level, 0, 255) }),
      ...(color && { [COLOR_KEYS[color.mode]]: color.value }),
      ...supportedExtras(entity, data, ["TRANSITION", "FLASH", "EFFECT"]),
    },
  };
}

export const light: Domain = {
  states: ["off", "on"],
  capabilities: ["supported_color_modes", "min_color_temp_kelvin", "max_color_temp_kelvin", "effect_list"],
  normalize: normalizeLight,
  present: (entity) => lampOf(entity).read(),
  physical: (entity) => (entity.spec.members ? {} : lampOf(entity).physical()),
  byHand: (entity, change) => lampOf(entity).byHand(change),
  services: {
    turn_on: service({
      fields: ON_FIELDS,
      translate: toTurnOn,
      run: (entity, data) => lampOf(entity).turnOn(data),
    }),
    turn_off: service({
      fields: OFF_FIELDS,
      translate: toTurnOff,
      run: (entity, data) => lampOf(entity).turnOff(data),
    }),
    toggle: service({
      fields: ON_FIELDS,
      translate: (entity, data) => (entity.state === "on" ? toTurnOff : toTurnOn)(entity, data),
    }),
  },
};
