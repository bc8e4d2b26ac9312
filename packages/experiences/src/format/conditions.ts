import { minuteOfDayField, toKey, WEEKDAYS } from "@homie/core";
import { z } from "zod";
import { type Context, isSomeoneUp } from "../context.js";
import type { Values } from "./parameters.js";

const WEEKEND: readonly string[] = ["saturday", "sunday"];

// Home Assistant has fifteen conditions; a room cares about five kinds.
const WEATHER_KINDS = {
  clear: ["sunny", "clear", "clear-night", "partlycloudy", "windy"],
  cloudy: ["cloudy", "fog", "windy-variant"],
  rainy: ["rainy", "pouring", "hail", "snowy-rainy", "lightning-rainy"],
  snowy: ["snowy", "snowy-rainy"],
  stormy: ["lightning", "lightning-rainy"],
} as const satisfies Record<string, readonly string[]>;

/** Everything given must hold. A list holds if any of its items does. */
export const conditionSchema = z.strictObject({
  day: z.array(z.enum([...WEEKDAYS, "weekday", "weekend"])).optional(),
  after: minuteOfDayField.optional(),
  before: minuteOfDayField.optional(),
  weather: z.array(z.enum(["clear", "cloudy", "rainy", "snowy", "stormy"])).optional(),
  sun: z.enum(["up", "down"]).optional(),
  sleep: z.enum(["poor", "good"]).optional(),
  someone_up: z.boolean().optional(),
  screen_busy: z
    .boolean()
    .optional()
    .describe("Whether the screen is playing something that is not Homie's."),
  parameters: z.record(z.string(), z.array(z.string())).optional(),
});

export type Condition = z.output<typeof conditionSchema>;

export interface Moment {
  context: Context;
  room: string;
  values: Values;
  screenBusy: boolean;
}

function isWithin(minute: number, after = 0, before = 24 * 60): boolean {
  return after <= before ? minute >= after && minute < before : minute >= after || minute < before;
}

/** A condition on something that the home cannot tell does not hold. */
export function holds(
  condition: Condition | undefined,
  { context, room, values, screenBusy }: Moment,
): boolean {
  if (!condition) return true;
  const { day, after, before, weather, sun, sleep, someone_up, screen_busy, parameters = {} } = condition;
  const kindOfDay = WEEKEND.includes(context.weekday) ? "weekend" : "weekday";
  return [
    !day || day.includes(context.weekday) || day.includes(kindOfDay),
    isWithin(context.minuteOfDay, after, before),
    !weather || weather.some((kind) => WEATHER_KINDS[kind].some((known) => known === context.weather)),
    !sun || context.sunIsUp === (sun === "up"),
    !sleep || context.sleep === sleep,
    someone_up === undefined || isSomeoneUp(context, room) === someone_up,
    screen_busy === undefined || screenBusy === screen_busy,
    ...Object.entries(parameters).map(([name, options]) =>
      options.map(toKey).includes(toKey(String(values[toKey(name)]))),
    ),
  ].every(Boolean);
}
