import type { z } from "zod";
import { type Entity, numberAttribute, textAttribute } from "../home/entity.js";
import type { ToolContext } from "../tools/context.js";
import { between } from "./fields.js";
import { type Action, type CallOptions, serviceCall, writes } from "./kind.js";

export const temperatureUnit = (entity: Entity, { home }: ToolContext): string =>
  textAttribute(entity, "temperature_unit") ?? home.config.unit_system?.temperature ?? "°C";

export const temperatureField = (entity: Entity, context: ToolContext): z.ZodNumber =>
  between(numberAttribute(entity, "min_temp"), numberAttribute(entity, "max_temp")).describe(
    temperatureUnit(entity, context),
  );

/** A device rounds what it is sent to its own step. */
export function holdsTemperatures(entity: Entity, data: Record<string, number>): CallOptions {
  const tolerance = (numberAttribute(entity, "target_temp_step") ?? 0.5) / 2;
  return { data, expect: { attributes: data, tolerance } };
}

export function setsHumidity(entity: Entity): Action {
  const range = between(
    numberAttribute(entity, "min_humidity") ?? 0,
    numberAttribute(entity, "max_humidity") ?? 100,
  );
  return writes("set_humidity", { humidity: range.describe("Percent") }, (args) => {
    const data = { humidity: Math.round(args.humidity) };
    const tolerance = (numberAttribute(entity, "target_humidity_step") ?? 1) / 2;
    const options = { data, expect: { attributes: data, tolerance } };
    return serviceCall(entity, "set_humidity", `set humidity to ${data.humidity}%`, options);
  });
}
