import { days, hours, localTime, parseLocalTime } from "@homie/core";
import { isoTime } from "../hub/bus.js";
import { type Domain, service } from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import { validationError } from "../hub/errors.js";
import { field } from "../hub/fields.js";

const FORECASTS: Record<string, { needs: number; stepMs: number; count: number }> = {
  daily: { needs: 1, stepMs: days(1), count: 5 },
  hourly: { needs: 2, stepMs: hours(1), count: 24 },
  twice_daily: { needs: 4, stepMs: hours(12), count: 6 },
};

/** The home's own entries; without any, the weather stays much as it is. */
function forecastOf(entity: Entity, type: string): unknown[] {
  const kind = FORECASTS[type];
  if (!kind || !entity.supports(kind.needs))
    throw validationError(`Weather entity '${entity.id}' does not support '${type}' forecast`);
  const { forecast } = entity.spec;
  const given = Array.isArray(forecast) ? (type === "daily" ? forecast : undefined) : forecast?.[type];
  const temperature = entity.number("temperature");
  const steady =
    type === "hourly" ? { temperature } : { temperature: temperature + 3, templow: temperature - 4 };
  const { clock, home } = entity.hub;
  const noonMs = parseLocalTime(`${localTime(clock.now(), home.timeZone).date}T12:00`, home.timeZone);
  const firstMs = type === "hourly" ? clock.now() - (clock.now() % hours(1)) : noonMs;
  return (given ?? Array.from({ length: kind.count }, () => ({ condition: entity.state, ...steady }))).map(
    (entry, index) => ({
      datetime: isoTime(firstMs + index * kind.stepMs).replace(".000000", ""),
      ...(type === "twice_daily" && { is_daytime: index % 2 === 0 }),
      ...entry,
    }),
  );
}

export const weather: Domain = {
  attributes: { supported_features: 3, temperature: 12 },
  normalize: ({ state, attributes }) => ({ state: state === "clear" ? "sunny" : state, attributes }),
  added(entity) {
    const units =
      entity.hub.home.unitSystem === "metric"
        ? {
            temperature_unit: "°C",
            wind_speed_unit: "km/h",
            precipitation_unit: "mm",
            pressure_unit: "hPa",
            visibility_unit: "km",
          }
        : {
            temperature_unit: "°F",
            wind_speed_unit: "mph",
            precipitation_unit: "in",
            pressure_unit: "inHg",
            visibility_unit: "mi",
          };
    entity.change({ attributes: { ...units, ...entity.attributes } });
  },
  services: {
    get_forecasts: service({
      response: "only",
      needs: [1, 2, 4],
      fields: { type: field.choice(...Object.keys(FORECASTS)) },
      run: (entity, { type }) => ({ forecast: forecastOf(entity, type) }),
    }),
  },
};

/** The sun of a file that gives no times rises at 07:30 and sets at 18:00. It does not move by itself. */
export const sun: Domain = {
  added(entity) {
    const { clock, home } = entity.hub;
    const next = (time: string): number => {
      const todayMs = parseLocalTime(`${localTime(clock.now(), home.timeZone).date}T${time}`, home.timeZone);
      return todayMs > clock.now() ? todayMs : todayMs + days(1);
    };
    const isUp =
      entity.state === "unknown" ? next("18:00") < next("07:30") : entity.state === "above_horizon";
    const times = Object.entries({
      next_dawn: "07:00",
      next_rising: "07:30",
      next_setting: "18:00",
      next_dusk: "18:30",
    });
    const attributes = Object.fromEntries(times.map(([name, time]) => [name, isoTime(next(time))]));
    entity.change({
      state: isUp ? "above_horizon" : "below_horizon",
      attributes: { ...attributes, elevation: isUp ? 25 : -8, ...entity.attributes },
    });
  },
};
