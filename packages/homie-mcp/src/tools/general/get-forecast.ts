import { defineTool, listOf, type Tool } from "@homie/core";
import { z } from "zod";
import { type Entity, isAvailable, numberAttribute, textAttribute } from "../../home/entity.js";
import { forecastTypes, readForecast } from "../../home/forecast.js";
import { plainLine } from "../../home/policy/describe.js";
import type { ToolContext } from "../context.js";
import { defaultSources, READS } from "./reading.js";
import { describeFields } from "./rows.js";

const isWeather = (entity: Entity): boolean => entity.domain === "weather";

const defined = (fields: Record<string, unknown>): Record<string, unknown> =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

export const getForecast = (context: ToolContext): Tool =>
  defineTool({
    name: "get_forecast",
    description: "The weather now and ahead, in the home's units.",
    input: z.strictObject({
      name: z.string().optional().describe("If there are several weather entities"),
      type: z.enum(["daily", "hourly", "twice_daily"]).optional(),
      limit: z.int().min(1).max(48).optional(),
    }),
    annotations: READS,
    async run({ name, type: askedType, limit }, { caller }) {
      const { config, targets } = context;
      const sources = name
        ? targets.resolve(name, { caller, noun: "weather entity", fits: isWeather })
        : defaultSources(context, "weather", config.context.weather ? [config.context.weather] : [], caller);
      const weather = (sources.find(isAvailable) ?? sources[0]) as Entity;
      const type = askedType ?? forecastTypes(weather)[0];
      const periods =
        type || !isAvailable(weather) ? await readForecast(context, weather, type ?? "daily") : [];
      if (!type && context.home.trouble) throw context.home.trouble;

      const pick = (read: (key: string) => unknown, keys: string[]) =>
        defined(Object.fromEntries(keys.map((key) => [key, read(key)])));
      const now = {
        condition: weather.state,
        ...pick(
          (key) => numberAttribute(weather, key),
          ["temperature", "humidity", "cloud_coverage", "wind_speed"],
        ),
      };
      const units = pick(
        (key) => textAttribute(weather, `${key}_unit`),
        ["temperature", "precipitation", "wind_speed"],
      );
      const forecast = periods.slice(0, limit ?? (type === "daily" ? 7 : 12));
      const others = sources.filter((other) => other !== weather).map((other) => other.name);
      const lines = [
        `${weather.name} (${weather.id}) now: ${describeFields(now)}. Units: ${Object.values(units).join(", ") || "not given"}.`,
        ...forecast.map(({ datetime, ...values }) => `${datetime}: ${describeFields(values)}`),
        ...(forecast.length === 0 ? ["It gives no forecast."] : []),
        ...(others.length > 0 ? [`Other weather entities: ${listOf(others)}.`] : []),
      ];
      return {
        text: lines.map(plainLine).join("\n"),
        data: {
          entity_id: weather.id,
          name: weather.name,
          now,
          units,
          type,
          forecast,
          total: periods.length,
        },
      };
    },
  });
