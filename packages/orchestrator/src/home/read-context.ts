import { type Caller, localTime, parseColor } from "@homie/core";
import type { Context } from "@homie/experiences";
import type { Bridge, Entity } from "@homie/mcp";
import type { HomieConfig } from "../config.js";
import { isKnown } from "./conditions.js";
import { readDevices } from "./read-devices.js";
import { soundsOutdoors } from "./rooms.js";

const POOR_SLEEP = { hours: 6, score: 60 };
const WEATHER_WORDS: Record<string, string> = {
  partlycloudy: "partly cloudy",
  "clear-night": "clear",
  fog: "foggy",
  lightning: "stormy",
  "lightning-rainy": "stormy",
  "snowy-rainy": "sleeting",
  "windy-variant": "windy",
};

function readSleep(sensor: Entity | undefined): Context["sleep"] {
  if (!sensor || !isKnown(sensor)) return undefined;
  if (/^(on|asleep|sleeping|in_bed|light|deep|rem)$/i.test(sensor.state)) return "asleep";
  const value = Number(sensor.state);
  if (!(value > 0)) return undefined;
  const perHour = { h: 1, min: 60, s: 3600 }[String(sensor.attributes.unit_of_measurement)];
  return (perHour ? value / perHour < POOR_SLEEP.hours : value < POOR_SLEEP.score) ? "poor" : "good";
}

function teamColors({ attributes }: Entity): string | undefined {
  try {
    const colors = [attributes.team_colors].flat().filter((color) => typeof color === "string");
    for (const color of colors) parseColor(color);
    return colors.join(", ") || undefined;
  } catch {
    return undefined;
  }
}

/** The entity that `homie.yaml` names, else the first that fits. */
function chosen(
  visible: readonly Entity[],
  named: string | undefined,
  fits: (entity: Entity) => boolean,
): Entity | undefined {
  return visible.find((entity) => (named ? entity.id === named : fits(entity)));
}

export function readWeather(
  bridge: Bridge,
  config: HomieConfig,
  caller: Caller,
): { condition: string; sentence: string } | undefined {
  const weather = chosen(
    bridge.policy.visible(caller, ({ id, domain }) => domain === "weather" || id === config.context.weather),
    config.context.weather,
    (entity) => entity.domain === "weather" && isKnown(entity),
  );
  if (!weather || !isKnown(weather)) return undefined;
  const { temperature } = weather.attributes;
  const degrees = typeof temperature === "number" ? `, and ${Math.round(temperature)} degrees` : "";
  return {
    condition: weather.state,
    sentence: `It is ${WEATHER_WORDS[weather.state] ?? weather.state} outside${degrees}.`,
  };
}

/** The moment, from as much of the home as the caller may see. */
export function readContext(
  bridge: Bridge,
  config: HomieConfig,
  caller: Caller,
  rooms?: readonly string[],
): Context {
  const visible = bridge.policy.visible(caller);
  const { iso, weekday, minuteOfDay } = localTime(bridge.clock.now(), bridge.home.timeZone);
  const named = (entity: Entity, pattern: RegExp): boolean =>
    entity.domain.endsWith("sensor") && pattern.test(entity.id);
  const moving = visible.filter(
    (entity) =>
      entity.state === "on" &&
      entity.attributes.device_class === "motion" &&
      !soundsOutdoors(`${entity.room?.name} ${entity.name}`),
  );
  const people = visible.filter((entity) => entity.domain === "person");
  const sun = visible.find((entity) => entity.id === "sun.sun");
  const score = chosen(
    visible,
    config.context.score_sensor,
    (entity) =>
      entity.domain === "sensor" &&
      ("team_score" in entity.attributes || named(entity, /(team|game|match)_score/)),
  );
  return {
    time: iso,
    weekday,
    minuteOfDay,
    weather: readWeather(bridge, config, caller)?.condition,
    sunIsUp: sun && isKnown(sun) ? sun.state === "above_horizon" : undefined,
    motionIn: [...new Set(moving.flatMap((entity) => entity.room?.name ?? []))],
    peopleHome: people.length > 0 ? people.filter((person) => person.state === "home").length : undefined,
    sleep: readSleep(
      chosen(visible, config.context.sleep_sensor, (entity) =>
        named(entity, /[._](a?sleep|sleeping)(_(sensor|score|duration|state|time))?$/),
      ),
    ),
    score: score && { sensor: score.id, colors: teamColors(score) },
    devices: readDevices(bridge, config, caller, visible, rooms),
  };
}
