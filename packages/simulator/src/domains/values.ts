import { clamp } from "@homie/core";
import { isoTime } from "../hub/bus.js";
import {
  type Domain,
  type EntityService,
  ON_OFF,
  requireBetween,
  requireListed,
  service,
} from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import { validationError } from "../hub/errors.js";
import { field } from "../hub/fields.js";

// Entities that hold one value. Most have a twin among the helpers: `number` and `input_number`.

export const onOff: Domain = { states: ["off", "on"], services: ON_OFF };

export const markUsed = (entity: Entity): void => entity.update({ state: isoTime(entity.hub.clock.now()) });

export const button: Domain = { states: ["unknown"], services: { press: { run: markUsed } } };

/** Python writes a whole float with its point. */
const asFloat = (value: number): string => (Number.isInteger(value) ? value.toFixed(1) : String(value));

export const number: Domain = {
  attributes: { min: 0, max: 100, step: 1, mode: "auto" },
  capabilities: ["min", "max", "step", "mode"],
  normalize: ({ state, attributes }) => ({
    state: asFloat(Number(state) || Number(attributes.min)),
    attributes,
  }),
  services: {
    set_value: service({
      fields: { value: field.number() },
      translate: (entity, { value }) => requireBetween(entity, ["min", "max"], value),
      run: (entity, { value }) => entity.update({ state: asFloat(value) }),
    }),
  },
};

const steps = (sign: number, write: (entity: Entity, value: number) => string): EntityService => ({
  run: (entity) =>
    entity.update({ state: write(entity, Number(entity.state) + sign * entity.number("step", 1)) }),
});
const withinRange = (entity: Entity, value: number): string =>
  asFloat(clamp(value, entity.number("min"), entity.number("max")));

export const inputNumber: Domain = {
  ...number,
  services: { ...number.services, increment: steps(1, withinRange), decrement: steps(-1, withinRange) },
};

export const counter: Domain = {
  attributes: { initial: 0, step: 1 },
  normalize: ({ state, attributes }) => ({ state: String(Number(state) || 0), attributes }),
  services: {
    increment: steps(1, (_, value) => String(value)),
    decrement: steps(-1, (_, value) => String(value)),
    reset: { run: (entity) => entity.update({ state: String(entity.number("initial")) }) },
    set_value: service({
      fields: { value: field.number() },
      run: (entity, { value }) => entity.update({ state: String(value) }),
    }),
  },
};

const selects = (index: (now: number, count: number) => number): EntityService => ({
  translate(entity) {
    const options = entity.list("options");
    const option = options.at(index(options.indexOf(entity.state), options.length));
    return { service: "select_option", data: { option } };
  },
});

export const select: Domain = {
  capabilities: ["options"],
  normalize({ state, attributes }) {
    const options = Array.isArray(attributes.options) ? attributes.options.map(String) : [state];
    return {
      state: options.includes(state) ? state : (options[0] ?? "unknown"),
      attributes: { ...attributes, options },
    };
  },
  services: {
    select_option: service({
      fields: { option: field.text() },
      translate: (entity, { option }) => requireListed(entity, "options", option),
      run: (entity, { option }) => entity.update({ state: option }),
    }),
    select_first: selects(() => 0),
    select_last: selects(() => -1),
    select_next: selects((now, count) => (now + 1) % count),
    select_previous: selects((now) => now - 1),
  },
};

export const text: Domain = {
  attributes: { min: 0, max: 255, mode: "text", pattern: null },
  capabilities: ["min", "max", "mode", "pattern"],
  services: {
    set_value: service({
      fields: { value: field.text() },
      translate(entity, { value }) {
        if (value.length < entity.number("min") || value.length > entity.number("max"))
          throw validationError(`The value for ${entity.id} is too short or too long`);
        return undefined;
      },
      run: (entity, { value }) => entity.update({ state: value }),
    }),
  },
};

export const inputDatetime: Domain = {
  attributes: { has_date: false, has_time: true },
  services: {
    set_datetime: service({
      fields: {
        date: field.text().optional(),
        time: field.text().optional(),
        datetime: field.text().optional(),
      },
      run: (entity, { date, time, datetime }) =>
        entity.update({ state: datetime ?? [date, time].join(" ").trim() }),
    }),
  },
};
