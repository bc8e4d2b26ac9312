import { HomieError, isRecord, localTime, parseLocalTime } from "@homie/core";
import { type Entity, hasFeature, isAvailable } from "./entity.js";
import type { Home, ServiceCall } from "./home.js";

const FEATURE_BITS = { daily: 1, hourly: 2, twice_daily: 4 } as const;

export type ForecastType = keyof typeof FEATURE_BITS;

/** One period, under Home Assistant's names and in the entity's units. A provider may leave out any value. */
export interface ForecastPeriod {
  /** In the home's time zone. */
  datetime: string;
  condition?: string;
  /** The high, for a day. */
  temperature?: number;
  templow?: number;
  precipitation?: number;
  precipitation_probability?: number;
  humidity?: number;
  wind_speed?: number;
  uv_index?: number;
  is_daytime?: boolean;
}

const NUMBERS = [
  "temperature",
  "templow",
  "precipitation",
  "precipitation_probability",
  "humidity",
  "wind_speed",
  "uv_index",
];

export const forecastTypes = (weather: Entity): ForecastType[] =>
  (["daily", "twice_daily", "hourly"] as const).filter((type) => hasFeature(weather, FEATURE_BITS[type]));

/** The list that a service answers with, under the entity's id and then `key`. */
export async function askForList(
  home: Home,
  entity: Entity,
  { service, data }: Pick<ServiceCall, "service" | "data">,
  key: string,
): Promise<Record<string, unknown>[]> {
  if (!isAvailable(entity))
    throw new HomieError(
      "unavailable",
      `${entity.name} is unavailable. Check its integration in Home Assistant.`,
    );
  const { response } = await home.call({
    domain: entity.domain,
    service,
    entityId: entity.id,
    data,
    returnResponse: true,
  });
  const answer = isRecord(response) ? response[entity.id] : undefined;
  const list = isRecord(answer) ? answer[key] : undefined;
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

/** Throws `unavailable`, or `unsupported` if the provider has no forecast of this type. */
export async function readForecast(
  { home }: { home: Home },
  weather: Entity,
  type: ForecastType,
): Promise<ForecastPeriod[]> {
  const offered = forecastTypes(weather);
  if (isAvailable(weather) && !offered.includes(type)) {
    const next = offered.length > 0 ? `Ask for ${offered.join(" or ")}.` : "It reports only the weather now.";
    throw new HomieError("unsupported", `${weather.name} has no ${type} forecast. ${next}`);
  }
  const periods = await askForList(home, weather, { service: "get_forecasts", data: { type } }, "forecast");
  return periods.flatMap((period) => {
    const atMs = parseLocalTime(String(period.datetime), home.timeZone);
    if (Number.isNaN(atMs)) return [];
    return {
      datetime: localTime(atMs, home.timeZone).iso,
      ...(typeof period.condition === "string" && { condition: period.condition }),
      ...Object.fromEntries(
        NUMBERS.filter((key) => typeof period[key] === "number").map((key) => [key, period[key]]),
      ),
      ...(typeof period.is_daytime === "boolean" && { is_daytime: period.is_daytime }),
    };
  });
}
