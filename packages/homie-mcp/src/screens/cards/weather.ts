import { type Caller, type ForecastEntry, hours, localTime, shorten, type WeatherCard } from "@homie/core";
import { type Entity, isAvailable, numberAttribute, textAttribute } from "../../home/entity.js";
import { type ForecastPeriod, type ForecastType, forecastTypes, readForecast } from "../../home/forecast.js";
import type { Home } from "../../home/home.js";
import type { ToolContext } from "../../tools/context.js";
import { type CardReading, sift } from "./reader.js";

const STALE_AFTER_MS = hours(6);
const [MOST_HOURS, MOST_DAYS] = [12, 6];

function isNight(home: Home, atMs: number, nowMs: number): boolean {
  const sun = home.entity("sun.sun");
  const [rising = Number.NaN, setting = Number.NaN] = ["next_rising", "next_setting"].map((name) =>
    Date.parse(String(sun?.attributes[name])),
  );
  if (!sun) return Math.abs(localTime(atMs, home.timeZone).minuteOfDay - 13 * 60) > 7 * 60;
  const turns = [rising, setting].filter((turnMs) => nowMs < turnMs && turnMs <= atMs).length;
  return (sun.state === "below_horizon") !== (turns === 1);
}

const toEntry = (period: ForecastPeriod): ForecastEntry => ({
  atMs: Date.parse(period.datetime),
  condition: period.condition,
  temperature: period.temperature,
  low: period.templow,
  rainChance: period.precipitation_probability,
});

/** Days by their date in the home. Half days are joined: the night gives the low. */
function byDate(periods: ForecastPeriod[]): Map<string, ForecastEntry> {
  const dates = new Map<string, ForecastEntry>();
  for (const period of periods) {
    const [date, entry] = [period.datetime.slice(0, 10), toEntry(period)];
    const known = dates.get(date);
    if (period.is_daytime === false)
      dates.set(date, { ...entry, temperature: undefined, ...known, low: entry.low ?? entry.temperature });
    else dates.set(date, { ...entry, low: entry.low ?? known?.low });
  }
  return dates;
}

async function forecastsOf(context: ToolContext, entity: Entity, style: WeatherCard["style"]) {
  const offered = forecastTypes(entity);
  let failed = false;
  const ask = (type: ForecastType | undefined): Promise<ForecastPeriod[]> =>
    (type ? readForecast(context, entity, type) : Promise.resolve([])).catch(() => {
      failed = true;
      return [];
    });
  const [daily, hourly] = await Promise.all([
    ask(offered.find((type) => type !== "hourly")),
    ask(offered.find((type) => type === "hourly" && style === "full")),
  ]);
  return { daily, hourly, failed };
}

export async function readWeather(
  context: ToolContext,
  { style, entityId }: { style: WeatherCard["style"]; entityId?: string },
  caller: Caller,
): Promise<CardReading> {
  const { home, clock, config } = context;
  const wanted = entityId ?? config.context.weather;
  const all = home
    .entities()
    .filter((entity) => entity.domain === "weather" && (!wanted || entity.id === wanted));
  const { visible, hints } = sift(context, all, caller);
  const entity = visible.find(isAvailable) ?? visible[0];
  const nowMs = clock.now();
  const blank: WeatherCard = {
    kind: "weather",
    style,
    place: "Weather",
    night: isNight(home, nowMs, nowMs),
    unit: "",
    hours: [],
    days: [],
  };
  if (!entity) {
    const fix =
      hints.join(" ") ||
      (wanted ? `Check that ${wanted} exists.` : "Add a weather integration in Home Assistant.");
    return {
      card: { ...blank, notice: "No weather service is available" },
      note: `There is no weather to show, and the screen says so. ${fix}`,
    };
  }

  const watches = [entity.id, "sun.sun"];
  const place = shorten(entity.name.replace(/^Forecast (?=.)/, ""), 60);
  if (["unavailable", "unknown"].includes(entity.state)) {
    const note = `${entity.name} is ${entity.state}, and the screen says so.`;
    return {
      card: { ...blank, place, notice: "The weather service is not answering" },
      watches,
      note,
      unreachable: true,
    };
  }

  const { daily, hourly, failed } = await forecastsOf(context, entity, style);
  const [dates, today] = [byDate(daily), localTime(nowMs, home.timeZone).date];
  const windSpeed = numberAttribute(entity, "wind_speed");
  const ageHours = Math.floor((nowMs - entity.updatedAt) / hours(1));
  const stale = nowMs - entity.updatedAt > STALE_AFTER_MS && `Last updated ${ageHours} hours ago`;
  const notice = stale || (failed ? "The forecast is not available" : undefined);
  const card: WeatherCard = {
    ...blank,
    place,
    condition: shorten(entity.state, 30),
    night: blank.night || entity.state === "clear-night",
    temperature: numberAttribute(entity, "temperature"),
    unit: textAttribute(entity, "temperature_unit") ?? home.config.unit_system?.temperature ?? "°",
    high: dates.get(today)?.temperature,
    low: dates.get(today)?.low,
    humidity: numberAttribute(entity, "humidity"),
    wind:
      windSpeed === undefined
        ? undefined
        : `${Math.round(windSpeed)} ${textAttribute(entity, "wind_speed_unit") ?? ""}`.trim(),
    hours: hourly
      .map(toEntry)
      .filter(({ atMs }) => atMs > nowMs)
      .slice(0, MOST_HOURS)
      .map((entry) => ({ ...entry, night: isNight(home, entry.atMs, nowMs) })),
    days: [...dates].flatMap(([date, entry]) => (date > today ? entry : [])).slice(0, MOST_DAYS),
  };
  return {
    card: { ...card, notice },
    watches,
    note: notice && `${entity.name}: ${notice.toLowerCase()}, and the screen says so.`,
  };
}
