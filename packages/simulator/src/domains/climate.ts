import {
  type Domain,
  type EntityService,
  ON_OFF,
  requireBetween,
  requireListed,
  service,
  toggles,
} from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import { HouseError, validationError } from "../hub/errors.js";
import { field } from "../hub/fields.js";
import type { Attributes } from "../hub/types.js";

const [TARGET, RANGE, HUMIDITY, FAN_MODE, PRESET_MODE, SWING_MODE, TURN_OFF, TURN_ON] = [
  1, 2, 4, 8, 16, 32, 128, 256,
];
const HVAC_MODES = ["off", "heat", "cool", "heat_cool", "auto", "dry", "fan_only"];

/** Nobody heats a room to more than 45 °C. */
export const speaksFahrenheit = (attributes: Attributes = {}): boolean =>
  ["temperature", "current_temperature", "max_temp"].some((key) => Number(attributes[key]) > 45);

const setsMode = (name: string, list: string, needs: number): EntityService => ({
  needs: [needs],
  fields: { [name]: field.text() },
  translate: (entity, data) => requireListed(entity, list, String(data[name])),
  run: (entity, attributes) => entity.update({ attributes }),
});

const setHumidity = (needs?: number[]): EntityService =>
  service({
    needs,
    fields: { humidity: field.number(0, 100) },
    translate: (entity, data) => requireBetween(entity, ["min_humidity", "max_humidity"], data.humidity),
    run: (entity, attributes) => entity.update({ attributes }),
  });

const setTemperature = service({
  needs: [TARGET, RANGE],
  fields: {
    temperature: field.number().optional(),
    target_temp_low: field.number().optional(),
    target_temp_high: field.number().optional(),
    hvac_mode: field.choice(...HVAC_MODES).optional(),
  },
  translate(entity, { temperature, target_temp_low: low, target_temp_high: high }) {
    if ((low === undefined) !== (high === undefined) || (temperature ?? low) === undefined)
      throw new HouseError(
        "invalid_format",
        "must contain temperature, or target_temp_low and target_temp_high",
      );
    if (temperature !== undefined && !entity.supports(TARGET))
      throw validationError(
        "Set temperature action was used with the 'Target temperature' parameter but the entity does not support it",
      );
    if (low !== undefined && !entity.supports(RANGE))
      throw validationError(
        "Set temperature action was used with the 'Lower/Upper target temperature' parameter but the entity does not support it",
      );
    if (Number(low) > Number(high))
      throw validationError("'Lower target temperature' can not be higher than 'Upper target temperature'");
    for (const value of [temperature, low, high]) requireBetween(entity, ["min_temp", "max_temp"], value);
    return undefined;
  },
  run: (entity, { hvac_mode: state, ...attributes }) => entity.update({ state, attributes }),
});

const showUnit = (entity: Entity): void =>
  entity.change({ attributes: { temperature_unit: entity.hub.home.unitSystem === "metric" ? "°C" : "°F" } });

export const climate: Domain = {
  added: showUnit,
  states: HVAC_MODES,
  attributes: { supported_features: TARGET | TURN_ON | TURN_OFF },
  capabilities: [
    "hvac_modes",
    "min_temp",
    "max_temp",
    "target_temp_step",
    "fan_modes",
    "preset_modes",
    "swing_modes",
  ],
  normalize({ state, attributes }) {
    const features = Number(attributes.supported_features);
    const [min_temp, max_temp, usual] = speaksFahrenheit(attributes) ? [45, 95, 68] : [7, 35, 20];
    const implied = {
      hvac_modes: [...new Set(["off", "heat", "cool", state])].filter((mode) => HVAC_MODES.includes(mode)),
      min_temp,
      max_temp,
      current_temperature: usual,
      ...(features & TARGET && { temperature: usual }),
      ...(features & HUMIDITY && { min_humidity: 30, max_humidity: 99 }),
    };
    return { state, attributes: { ...implied, ...attributes } };
  },
  services: {
    turn_on: {
      needs: [TURN_ON],
      run(entity) {
        const state = ["heat_cool", "heat", "cool", ...HVAC_MODES.slice(1)].find((mode) =>
          entity.list("hvac_modes").includes(mode),
        );
        entity.update({ state });
      },
    },
    turn_off: { needs: [TURN_OFF], run: (entity) => entity.update({ state: "off" }) },
    toggle: { ...toggles(({ state }) => state !== "off", "turn_on", "turn_off"), needs: [TURN_OFF, TURN_ON] },
    set_hvac_mode: service({
      fields: { hvac_mode: field.choice(...HVAC_MODES) },
      translate: (entity, data) => requireListed(entity, "hvac_modes", data.hvac_mode),
      run: (entity, data) => entity.update({ state: data.hvac_mode }),
    }),
    set_temperature: setTemperature,
    set_humidity: setHumidity([HUMIDITY]),
    set_fan_mode: setsMode("fan_mode", "fan_modes", FAN_MODE),
    set_preset_mode: setsMode("preset_mode", "preset_modes", PRESET_MODE),
    set_swing_mode: setsMode("swing_mode", "swing_modes", SWING_MODE),
  },
};

export const humidifier: Domain = {
  states: ["off", "on"],
  attributes: { supported_features: 0, min_humidity: 0, max_humidity: 100, humidity: 50 },
  capabilities: ["min_humidity", "max_humidity", "available_modes"],
  services: { ...ON_OFF, set_humidity: setHumidity(), set_mode: setsMode("mode", "available_modes", 1) },
};

export const waterHeater: Domain = {
  added: showUnit,
  present: ({ state, attributes }) => ({
    state,
    attributes: {
      current_temperature: null,
      target_temp_high: null,
      target_temp_low: null,
      ...attributes,
      operation_mode: state,
    },
  }),
  states: ["eco", "off", "electric", "gas", "heat_pump", "high_demand", "performance"],
  attributes: {
    supported_features: 3,
    min_temp: 40,
    max_temp: 65,
    temperature: 55,
    operation_list: ["off", "eco", "performance"],
  },
  capabilities: ["min_temp", "max_temp", "operation_list"],
  services: {
    set_temperature: service({
      fields: { temperature: field.number() },
      run: (entity, attributes) => entity.update({ attributes }),
    }),
    set_operation_mode: service({
      fields: { operation_mode: field.text() },
      translate: (entity, data) => requireListed(entity, "operation_list", data.operation_mode),
      run: (entity, attributes) => entity.update({ state: attributes.operation_mode }),
    }),
    set_away_mode: service({
      fields: { away_mode: field.flag() },
      run: (entity, data) => entity.update({ attributes: { away_mode: data.away_mode ? "on" : "off" } }),
    }),
    turn_on: { needs: [8], run: (entity) => entity.update({ state: "eco" }) },
    turn_off: { needs: [8], run: (entity) => entity.update({ state: "off" }) },
  },
};
