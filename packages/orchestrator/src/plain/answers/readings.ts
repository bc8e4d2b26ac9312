import type { Entity } from "@homie/mcp";
import type { Property } from "../language/senses.js";
import type { Scene } from "../scene.js";
import { classOf } from "../targets/kinds.js";
import { domainOf, type Row } from "./rows.js";
import { describeState, isUnknown, withUnit } from "./states.js";

/** Where a property is read: a sensor's class, or an attribute of a domain. */
const SOURCES: Record<Property, { sensor?: string; attributes?: Record<string, string[]> }> = {
  brightness: { sensor: "illuminance", attributes: { light: ["brightness"] } },
  color: { attributes: { light: ["color"] } },
  warmth: { sensor: "temperature", attributes: { climate: ["current_temperature"] } },
  temperature: {
    sensor: "temperature",
    attributes: { climate: ["current_temperature"], water_heater: ["current_temperature", "temperature"] },
  },
  setpoint: {
    attributes: {
      climate: ["temperature", "target_temp_low"],
      water_heater: ["temperature"],
      humidifier: ["humidity"],
    },
  },
  volume: { attributes: { media_player: ["volume"] } },
  speed: { attributes: { fan: ["percentage"] } },
  position: { attributes: { cover: ["current_position"], valve: ["current_position"] } },
  tilt: { attributes: { cover: ["current_tilt_position"] } },
  humidity: {
    sensor: "humidity",
    attributes: { climate: ["current_humidity"], humidifier: ["current_humidity"] },
  },
  battery: { sensor: "battery", attributes: { vacuum: ["battery_level"] } },
  power: { sensor: "power" },
  energy: { sensor: "energy" },
  carbon_dioxide: { sensor: "carbon_dioxide" },
  water: { sensor: "water" },
  pressure: { sensor: "pressure" },
  mode: { attributes: { climate: [], water_heater: [], humidifier: ["mode"], fan: ["preset_mode"] } },
  track: { attributes: { media_player: ["media_title", "app_name", "source"] } },
};

const DEGREES: readonly Property[] = ["temperature", "warmth", "setpoint"];

export const measures = (entity: Entity, property: Property): boolean =>
  entity.domain.endsWith("sensor") &&
  SOURCES[property].sensor === classOf(entity).replace("atmospheric_", "");

export const holds = (entity: Entity, property: Property): boolean => {
  const names = SOURCES[property].attributes?.[entity.domain];
  // A sensor may tell what the device itself does not.
  const mustReport = SOURCES[property].sensor !== undefined && property !== "brightness";
  return (
    names !== undefined && (!mustReport || names.some((name) => typeof entity.attributes[name] === "number"))
  );
};

export function readingOf(row: Row, property: Property | undefined): number | string | undefined {
  if (isUnknown(row)) return undefined;
  const names = property && SOURCES[property].attributes?.[domainOf(row)];
  if (!names) return row.state === "" || Number.isNaN(Number(row.state)) ? undefined : Number(row.state);
  return names
    .map((name) => row.attributes[name])
    .find((value) => typeof value === "number" || typeof value === "string");
}

function describeReading(scene: Scene, row: Row, property: Property): string | undefined {
  const { phrasing, bridge } = scene;
  const reading = domainOf(row).endsWith("sensor") ? undefined : readingOf(row, property);
  if (reading === undefined || (property === "track" && row.state !== "playing" && row.state !== "paused"))
    return undefined;
  if (typeof reading === "string" && reading.includes("://")) return undefined;
  const isDegrees = DEGREES.includes(property) && domainOf(row) !== "humidifier";
  const unit = isDegrees ? (bridge.home.config.unit_system?.temperature ?? "°") : "%";
  const value =
    typeof reading === "number" ? withUnit(phrasing.number(reading), unit) : reading.replaceAll("_", " ");
  const [artist, high] = [row.attributes.media_artist, row.attributes.target_temp_high];
  if (property === "setpoint" && typeof high === "number" && row.attributes.temperature === undefined)
    return phrasing.say("result_range", { low: reading, high });
  const title =
    property === "track" && typeof artist === "string"
      ? phrasing.say("by_artist", { title: value, artist })
      : value;
  return phrasing.say(phrasing.has(`reading_${property}`) ? `reading_${property}` : "reading", {
    value: title,
    state: describeState(row, phrasing),
  });
}

/** How a device is, with what was asked about it, to follow its name and "is". */
export function describe(scene: Scene, row: Row, property: Property | undefined): string {
  const usual = ({ climate: "setpoint", media_player: "track" } as Partial<Record<string, Property>>)[
    domainOf(row)
  ];
  const shown = property ?? (row.state === "off" ? undefined : usual);
  return (shown && describeReading(scene, row, shown)) ?? describeState(row, scene.phrasing);
}
