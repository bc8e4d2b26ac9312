import type { Color } from "@homie/core";
import { type Entity, numberAttribute, textAttribute } from "../home/entity.js";
import type { Levels } from "./cue.js";

function readColor(entity: Entity): Color | undefined {
  const kelvin = numberAttribute(entity, "color_temp_kelvin");
  if (kelvin !== undefined && textAttribute(entity, "color_mode") === "color_temp") return { kelvin };
  const rgb: unknown = entity.attributes.rgb_color;
  if (Array.isArray(rgb)) return { rgb: [Number(rgb[0]), Number(rgb[1]), Number(rgb[2])] };
  return kelvin === undefined ? undefined : { kelvin };
}

// An entity is replaced and never changed, and each step reads its levels several times.
const levelsRead = new WeakMap<Entity, Readonly<Levels>>();

/** What the device is seen to do. A level that it does not report is absent. */
export function readLevels(entity: Entity): Readonly<Levels> {
  const known = levelsRead.get(entity);
  if (known) return known;
  const levels = levelsOf(entity);
  levelsRead.set(entity, levels);
  return levels;
}

function levelsOf(entity: Entity): Levels {
  const { domain, state } = entity;
  const level = (key: keyof Levels, value: number | undefined): Levels =>
    value === undefined ? {} : { [key]: Math.round(value * 100) / 100 };
  const scaled = (name: string, full: number): number | undefined => {
    const value = numberAttribute(entity, name);
    return value === undefined ? undefined : (value * 100) / full;
  };
  if (state === "unavailable") return {};
  switch (domain) {
    case "light": {
      if (state !== "on") return state === "off" ? { brightness: 0 } : {};
      const color = readColor(entity);
      // A lamp that is on is never at 0, which means off.
      return {
        ...level("brightness", Math.max(0.39, scaled("brightness", 255) ?? 100)),
        ...(color && { color }),
      };
    }
    case "media_player":
      return level("volume", scaled("volume_level", 1));
    case "cover":
    case "valve":
      return level("position", numberAttribute(entity, "current_position"));
    case "fan":
      return level("fanSpeed", state === "off" ? 0 : numberAttribute(entity, "percentage"));
    case "climate":
    case "water_heater":
      return level("temperature", numberAttribute(entity, "temperature"));
    default:
      return {};
  }
}
