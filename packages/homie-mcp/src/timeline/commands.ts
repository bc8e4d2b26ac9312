import { colorToRgb } from "@homie/core";
import { type Entity, numberAttribute } from "../home/entity.js";
import type { ServiceCall } from "../home/home.js";
import type { Abilities } from "./abilities.js";
import type { Levels } from "./cue.js";

/** Levels to go to, and how long the device itself should take. No `fadeMs` leaves that to the device. */
export interface Move {
  levels: Levels;
  fadeMs?: number;
}

function lampCall(entityId: string, { levels, fadeMs }: Move, abilities: Abilities): ServiceCall {
  const { brightness, color } = levels;
  const data: Record<string, unknown> = {};
  if (brightness && abilities.dims) data.brightness = Math.round(brightness * 2.55);
  if (color && "kelvin" in color) data.color_temp_kelvin = color.kelvin;
  else if (color) data.rgb_color = [...colorToRgb(color)];
  if (fadeMs !== undefined && abilities.takesTransition) data.transition = Math.round(fadeMs / 100) / 10;
  return { domain: "light", service: brightness === 0 ? "turn_off" : "turn_on", entityId, data };
}

/** The service call for levels that `nearestLevels` gave. */
export function callFor({ id: entityId, domain }: Entity, move: Move, abilities: Abilities): ServiceCall {
  if (abilities.isLamp) return lampCall(entityId, move, abilities);
  const { volume, position, fanSpeed, temperature } = move.levels;
  const call = (service: string, data: Record<string, unknown>): ServiceCall => ({
    domain,
    service,
    entityId,
    data,
  });
  if (volume !== undefined) return call("volume_set", { volume_level: volume / 100 });
  if (position !== undefined) return call(`set_${domain}_position`, { position });
  if (fanSpeed !== undefined) return call("set_percentage", { percentage: fanSpeed });
  return call("set_temperature", { temperature });
}

/** What a call will do to its device, as far as the call itself says. */
export interface Intent extends Move {
  /** It switches a lamp on. */
  lights: boolean;
  /** It may change levels in ways that it does not spell out. */
  vague: boolean;
}

const SPELT_OUT = new Set(["brightness", "brightness_pct", "color_temp_kelvin", "rgb_color", "transition"]);
const FIXED_LEVELS: Record<string, Levels> = {
  "light.turn_off": { brightness: 0 },
  "fan.turn_off": { fanSpeed: 0 },
  "cover.open_cover": { position: 100 },
  "cover.close_cover": { position: 0 },
  "valve.open_valve": { position: 100 },
  "valve.close_valve": { position: 0 },
};

export function intentOf({ domain, service, data = {} }: ServiceCall, entity: Entity): Intent {
  const number = (key: string, scale = 1): number | undefined => {
    const value = data[key];
    return typeof value === "number" ? value * scale : undefined;
  };
  const fadeMs = number("transition", 1000);
  const intent = (levels: Levels, vague = false, lights = false): Intent => ({
    levels,
    fadeMs,
    vague,
    lights,
  });
  const name = `${domain === "homeassistant" ? entity.domain : domain}.${service}`;
  const fixed = FIXED_LEVELS[name];
  if (fixed) return intent(fixed);
  if (name === "light.turn_on") {
    const brightness = number("brightness", 1 / 2.55) ?? number("brightness_pct");
    if (brightness === 0) return intent({ brightness });
    const kelvin = number("color_temp_kelvin");
    const [r = 0, g = 0, b = 0] = Array.isArray(data.rgb_color) ? data.rgb_color.map(Number) : [];
    const color = kelvin ? { kelvin } : data.rgb_color ? { rgb: [r, g, b] as const } : undefined;
    const levels = { ...(brightness !== undefined && { brightness }), ...(color && { color }) };
    return intent(
      levels,
      Object.keys(data).some((key) => !SPELT_OUT.has(key)),
      true,
    );
  }
  if (service === "volume_set") return intent({ volume: number("volume_level", 100) });
  if (service === `set_${domain}_position`) return intent({ position: number("position") });
  if (service === "set_percentage") return intent({ fanSpeed: number("percentage") });
  if (service === "set_temperature" && numberAttribute(entity, "temperature") !== undefined)
    return intent({ temperature: number("temperature") }, "hvac_mode" in data);
  // Playing leaves the volume alone, but for an announcement, or a player that wakes at a volume of its own.
  const keepsVolume =
    entity.domain === "media_player" &&
    entity.state !== "off" &&
    !/volume_|announce|speak|say|source|join|restore/.test(service) &&
    !data.announce;
  return intent({}, !keepsVolume);
}

/** Whether the call leaves its device off or silent. */
export const switchesOff = ({ service, data }: ServiceCall): boolean =>
  /^(turn_off|media_stop|media_pause)$/.test(service) || data?.brightness === 0 || data?.brightness_pct === 0;
