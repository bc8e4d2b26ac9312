import { clamp } from "@homie/core";
import type { Attributes, Reading } from "../hub/types.js";
import { COLOR_KEYS, COLOR_MODES, colorModeIn, convertColor, fitColor } from "./color-modes.js";

export const LIGHT = { EFFECT: 4, FLASH: 8, TRANSITION: 32 };

const NO_COLOR = Object.fromEntries(Object.values(COLOR_KEYS).map((key) => [key, undefined]));
const WARM_WHITE = { color_temp_kelvin: 2700 };

export const dims = (lamp: Attributes): boolean => (lamp.supported_color_modes as string[])[0] !== "onoff";

/** The attributes that make the colour in `values` the lamp's only one. None if it cannot show it. */
export function adoptColor(values: Attributes, lamp: Attributes): Attributes {
  const fitted = fitColor(values, lamp);
  if (!fitted) return {};
  const { mode, value } = fitted;
  const [lowest, highest] = [Number(lamp.min_color_temp_kelvin), Number(lamp.max_color_temp_kelvin)];
  const shown = mode === "color_temp" ? clamp(Number(value), lowest, highest) : value;
  return { ...NO_COLOR, color_mode: mode, [COLOR_KEYS[mode]]: shown };
}

function modesOf(attributes: Attributes): string[] {
  const { supported_color_modes: listed, supported_features: features } = attributes;
  if (Array.isArray(listed) && listed.length) {
    const modes = listed.map(String).sort();
    const rich = modes.filter((mode) => mode !== "onoff" && mode !== "brightness");
    return rich.length ? rich : modes.slice(0, 1);
  }
  if (typeof features !== "number") return ["color_temp", "hs"];
  // Before colour modes, these three feature bits told the same.
  const rich = [...(features & 2 ? ["color_temp"] : []), ...(features & 16 ? ["hs"] : [])];
  return rich.length ? rich : [features & 1 || attributes.brightness ? "brightness" : "onoff"];
}

/** A lamp of which nothing is said has colours, whites and transitions. */
export function normalizeLight({ state, attributes: given }: Reading): Reading {
  const { min_mireds: _least, max_mireds: _most, color_temp: mireds, ...rest } = given;
  const modes = modesOf(given);
  const features = given.supported_features ?? (given.supported_color_modes ? 0 : LIGHT.TRANSITION);
  const hasWhites = modes.includes("color_temp");
  const lamp = {
    ...rest,
    ...NO_COLOR,
    supported_color_modes: modes,
    supported_features: Number(features) & (LIGHT.EFFECT | LIGHT.FLASH | LIGHT.TRANSITION),
    min_color_temp_kelvin: hasWhites ? (given.min_color_temp_kelvin ?? 2000) : undefined,
    max_color_temp_kelvin: hasWhites ? (given.max_color_temp_kelvin ?? 6535) : undefined,
    brightness: typeof given.brightness === "number" && given.brightness > 0 ? given.brightness : 255,
    color_mode: modes[0],
  };
  const fallback = typeof mireds === "number" ? { color_temp_kelvin: Math.round(1e6 / mireds) } : WARM_WHITE;
  return { state, attributes: { ...lamp, ...adoptColor(colorModeIn(given) ? given : fallback, lamp) } };
}

/** A lit lamp shows its colour in every notation; a dark one shows null for all that it can do. */
export function presentLight({ state, attributes: own }: Reading): Reading {
  const modes = own.supported_color_modes as string[];
  const lit = state === "on";
  const mode = colorModeIn(own);
  const attributes: Attributes = { ...own, ...NO_COLOR, color_mode: lit ? own.color_mode : null };
  attributes.brightness = dims(own) ? (lit ? own.brightness : null) : undefined;
  attributes.effect = Number(own.supported_features) & LIGHT.EFFECT ? (lit && own.effect) || null : undefined;
  if (!mode) return { state, attributes };
  for (const other of COLOR_MODES) {
    const derived = other === "rgb" || other === "hs" || other === "xy";
    if (!derived && !modes.includes(other)) continue;
    const shown = lit && (derived || other === mode);
    attributes[COLOR_KEYS[other]] = shown ? convertColor(mode, own[COLOR_KEYS[mode]], other) : null;
  }
  return { state, attributes };
}
