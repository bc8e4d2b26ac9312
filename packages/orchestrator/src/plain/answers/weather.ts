import { HomieError } from "@homie/core";
import { z } from "zod";
import type { Inquiry } from "../grammar/meaning.js";
import type { Scene } from "../scene.js";
import { choose } from "../targets/choose.js";
import { dataIn } from "../tool-data.js";
import { datesOf } from "./days.js";
import type { Verdict } from "./devices.js";
import { withUnit } from "./states.js";

const LIKELY_PERCENT = 50;
const MOST_DAYS_TOLD = 4;

const SKIES: Partial<Record<string, string[]>> = {
  rain: ["rainy", "pouring", "lightning-rainy", "snowy-rainy", "hail"],
  snow: ["snowy", "snowy-rainy"],
  sun: ["sunny", "partlycloudy"],
  cloud: ["cloudy", "partlycloudy", "fog"],
  wind: ["windy", "windy-variant"],
  storm: ["lightning", "lightning-rainy"],
};

const number = z.number().optional();
const period = z.object({
  datetime: z.string().default(""),
  condition: z.string().optional(),
  temperature: number,
  templow: number,
  humidity: number,
  precipitation_probability: number,
});
const forecast = z.object({
  now: period,
  units: z.object({ temperature: z.string().optional() }),
  forecast: z.array(period),
});

type Period = z.output<typeof period>;

export const isAboutWeather = ({ topic, property, day = "now", ahead }: Inquiry): boolean =>
  topic === "weather" ||
  (!!topic && topic in SKIES) ||
  ((property === "temperature" || property === "warmth") && (ahead || day !== "now"));

async function readWeather(scene: Scene, { target }: Inquiry): Promise<z.output<typeof forecast>> {
  const terms = target.terms.filter(({ region }) => region !== "outside");
  const fits = ({ domain }: { domain: string }): boolean => domain === "weather";
  const named =
    terms.length > 0
      ? choose(
          scene,
          { ...target, terms, here: false },
          { key: "weather", fits, usual: [], spread: "always" },
        )
      : undefined;
  return dataIn(
    await scene.call("coordinator", "get_forecast", { name: named?.entities[0]?.id, limit: 48 }),
    forecast,
  );
}

const shows = (topic: string, { condition = "", precipitation_probability = 0 }: Period): boolean =>
  (SKIES[topic]?.includes(condition) ?? false) ||
  (topic === "rain" && precipitation_probability >= LIKELY_PERCENT && condition !== "snowy");

function describeSky(
  { phrasing }: Scene,
  { condition = "unknown", temperature }: Period,
  unit = "°",
): string {
  const key = `sky_${condition.replaceAll("-", "_")}`;
  const degrees = temperature === undefined ? [] : [withUnit(phrasing.number(Math.round(temperature)), unit)];
  return phrasing.list([phrasing.has(key) ? phrasing.say(key) : condition, ...degrees]);
}

/** Hours and half-days count as their day: its highest temperature, and its sky when that is the one asked about. */
function dayOf(periods: readonly Period[], topic: string): Period | undefined {
  const telling = periods.find((each) => shows(topic, each)) ?? periods[Math.floor((periods.length - 1) / 2)];
  const temperatures = periods.flatMap(({ temperature }) => temperature ?? []);
  return (
    telling && { ...telling, temperature: temperatures.length > 0 ? Math.max(...temperatures) : undefined }
  );
}

/** The weather now as the condition of an order. */
export async function checkWeather(scene: Scene, inquiry: Inquiry): Promise<Verdict> {
  const { now, units } = await readWeather(scene, inquiry);
  const { bound, topic = "", property } = inquiry;
  const why = scene.phrasing.say("weather_now", { sky: describeSky(scene, now, units.temperature) });
  const reading = property === "humidity" ? now.humidity : now.temperature;
  if (bound && reading !== undefined)
    return { holds: bound.side === "above" ? reading > bound.value : reading < bound.value, text: why };
  if (bound || !(topic in SKIES) || now.condition === "unknown")
    throw new HomieError("unavailable", scene.phrasing.say("cannot_check", { why }));
  return { holds: shows(topic, now), text: why };
}

export async function answerWeather(scene: Scene, inquiry: Inquiry): Promise<string> {
  const { phrasing, bridge } = scene;
  const { topic = "weather", form, ahead, day, property } = inquiry;
  const { now, units, forecast: periods } = await readWeather(scene, inquiry);
  const asksWhether = topic in SKIES && form === "whether" && !inquiry.isChoice;
  const verdict = (isSo: boolean): string[] => (asksWhether ? [phrasing.say(isSo ? "yes" : "no")] : []);
  const current = phrasing.say("weather_now", { sky: describeSky(scene, now, units.temperature) });
  if (property === "humidity" && now.humidity !== undefined && !day)
    return phrasing.say("weather_humidity", { value: now.humidity });
  if (day === "now" || (!ahead && !day)) return [...verdict(shows(topic, now)), current].join(" ");

  const dates = datesOf(scene, day);
  const isToday = dates[0] === datesOf(scene, "today")[0];
  const known = dates.flatMap(
    (date) =>
      dayOf(
        periods.filter(({ datetime }) => datetime.startsWith(date)),
        topic,
      ) ?? [],
  );
  if (known.length === 0) return `${phrasing.say("no_forecast")} ${current}`;
  const matches = known.filter((each) => shows(topic, each));
  const isSoNow = isToday && shows(topic, now);
  const lines = (matches.length > 0 ? matches : known).slice(0, MOST_DAYS_TOLD).map((each) =>
    phrasing.say(each.precipitation_probability ? "weather_ahead_chance" : "weather_ahead", {
      chance: each.precipitation_probability,
      day: phrasing.day(Date.parse(each.datetime), bridge.clock.now()),
      sky: describeSky(scene, each, units.temperature),
    }),
  );
  return [
    ...verdict(matches.length > 0 || isSoNow),
    ...(isSoNow || (isToday && !asksWhether) ? [current] : []),
    ...lines,
  ].join(" ");
}
