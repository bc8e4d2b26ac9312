import { type Color, clamp, describeColor, HomieError, nearestKelvin } from "@homie/core";
import { type Entity, hasFeature, listAttribute, numberAttribute } from "../home/entity.js";
import { CAN } from "../home/players.js";
import { type Channel, channelsOf } from "./channels.js";
import type { Levels } from "./cue.js";
import { LEVEL_WORDS } from "./describe.js";
import type { Quirks } from "./quirks.js";

const TRANSITION = 32;
const COLOR_MODES = ["hs", "xy", "rgb", "rgbw", "rgbww"];

/** The one level of each kind of device but lamps, and the feature bit that allows it. */
const LEVEL_OF: Record<string, [Channel, number]> = {
  media_player: ["volume", CAN.setVolume],
  cover: ["position", 4],
  valve: ["position", 4],
  fan: ["fanSpeed", 1],
  climate: ["temperature", 1],
  water_heater: ["temperature", 1],
};

/** What a device can do with its levels, quirks included. */
export interface Abilities extends Quirks {
  isLamp: boolean;
  channels: readonly Channel[];
  dims: boolean;
  hasColors: boolean;
  whites?: { lowest: number; highest: number };
  /** Whether it takes a `transition` at all. `longestFadeMs` says how long a one it can be trusted with. */
  takesTransition: boolean;
  fanStep: number;
  temperatures: { lowest: number; highest: number; step: number };
}

export function channelsFor(entity: Entity): Channel[] {
  if (entity.domain === "light") return ["brightness", "color"];
  const [channel, bit = 0] = LEVEL_OF[entity.domain] ?? [];
  // An idle Spotify player hides its features until a source is selected.
  const isIdleSpotify = entity.platform === "spotify" && !hasFeature(entity, CAN.playMedia);
  return channel && (hasFeature(entity, bit) || isIdleSpotify) ? [channel] : [];
}

export function abilitiesOf(entity: Entity, quirks: Quirks): Abilities {
  const number = (name: string, otherwise: number): number => numberAttribute(entity, name) ?? otherwise;
  const isLamp = entity.domain === "light";
  const modes = listAttribute(entity, "supported_color_modes");
  const takesTransition = isLamp && hasFeature(entity, TRANSITION);
  return {
    ...quirks,
    isLamp,
    channels: channelsFor(entity),
    dims: modes.length === 0 || modes.some((mode) => mode !== "onoff"),
    hasColors: modes.some((mode) => COLOR_MODES.includes(mode)),
    whites: modes.includes("color_temp")
      ? { lowest: number("min_color_temp_kelvin", 2000), highest: number("max_color_temp_kelvin", 6535) }
      : undefined,
    takesTransition,
    longestFadeMs: takesTransition ? quirks.longestFadeMs : 0,
    fanStep: number("percentage_step", 1) || 1,
    temperatures: {
      lowest: number("min_temp", Number.NEGATIVE_INFINITY),
      highest: number("max_temp", Number.POSITIVE_INFINITY),
      step: number("target_temp_step", 0.5) || 0.5,
    },
  };
}

function nearestColor(color: Color, { hasColors, whites }: Abilities): Color | undefined {
  if (whites && ("kelvin" in color || !hasColors))
    return { kelvin: nearestKelvin(color, whites.lowest, whites.highest) };
  return hasColors ? color : undefined;
}

/** The nearest levels that the device can be sent, on its own scale. */
export function nearestLevels(wanted: Levels, abilities: Abilities): Levels {
  const { brightness, volume, position, fanSpeed, temperature } = wanted;
  const { dims, lowestBrightness, fanStep, temperatures } = abilities;
  if (brightness === 0) return { brightness };
  const levels: Levels = {};
  const color = wanted.color && nearestColor(wanted.color, abilities);
  if (color) levels.color = color;
  if (brightness !== undefined)
    levels.brightness = dims ? Math.round((Math.max(brightness, lowestBrightness) * 255) / 100) / 2.55 : 100;
  if (volume !== undefined) levels.volume = Math.round(volume);
  if (position !== undefined) levels.position = Math.round(position);
  if (fanSpeed !== undefined)
    levels.fanSpeed = fanSpeed && Math.floor(Math.max(1, Math.round(fanSpeed / fanStep)) * fanStep + 0.01);
  if (temperature !== undefined) {
    const stepped = Number((Math.round(temperature / temperatures.step) * temperatures.step).toFixed(2));
    levels.temperature = clamp(stepped, temperatures.lowest, temperatures.highest);
  }
  return levels;
}

function refuseInvalid(entity: Entity, wanted: Levels, { channels, temperatures }: Abilities): void {
  for (const channel of channelsOf(wanted)) {
    const [value, word] = [wanted[channel], LEVEL_WORDS[channel]];
    if (!channels.includes(channel))
      throw new HomieError(
        "unsupported",
        `${entity.name} has no ${word} to set. Leave it out, or pick another device.`,
      );
    const { lowest, highest } = channel === "temperature" ? temperatures : { lowest: 0, highest: 100 };
    if (typeof value === "number" && !(value >= lowest && value <= highest))
      throw new HomieError(
        "invalid_input",
        `The ${word} of ${entity.name} must be from ${lowest} to ${highest}, not ${value}.`,
      );
  }
}

function explainNearest({ brightness, color }: Levels, nearest: Levels, abilities: Abilities): string[] {
  if (brightness === 0) return [];
  if (abilities.isLamp && !abilities.dims)
    return color || (brightness ?? 100) < 100
      ? ["It is only on or off, and has no brightness or colour."]
      : [];
  const notes: string[] = [];
  if (brightness !== undefined && abilities.lowestBrightness > Math.max(1, brightness))
    notes.push(`Its lowest brightness is ${abilities.lowestBrightness}%.`);
  if (!color) return notes;
  if (!nearest.color) notes.push("It has no colour, only brightness.");
  else if ("kelvin" in nearest.color && "rgb" in color)
    notes.push(`It makes only whites: ${nearest.color.kelvin} K is its nearest to ${describeColor(color)}.`);
  else if (
    "kelvin" in nearest.color &&
    "kelvin" in color &&
    nearest.color.kelvin !== Math.round(color.kelvin)
  )
    notes.push(`${nearest.color.kelvin} K is its nearest white to ${color.kelvin} K.`);
  return notes;
}

/** Refuses what the device cannot do at all. For the rest it gives the nearest colour, and says what will differ. */
export function fit(entity: Entity, wanted: Levels, abilities: Abilities): { levels: Levels; note?: string } {
  refuseInvalid(entity, wanted, abilities);
  const { color: asked, ...rest } = wanted;
  const color = asked && nearestColor(asked, abilities);
  const note = explainNearest(wanted, { color }, abilities).join(" ");
  return { levels: color ? { ...rest, color } : rest, note: note || undefined };
}
