import { type Color, colorDistance } from "@homie/core";
import type { Levels } from "./cue.js";

export type Channel = keyof Levels;
export type Level = number | Color;

const CHANNELS: readonly Channel[] = ["brightness", "color", "volume", "position", "fanSpeed", "temperature"];

export const channelsOf = (levels: Levels): Channel[] =>
  CHANNELS.filter((name) => levels[name] !== undefined);

/** Builds levels channel by channel, leaving out those with no value. */
export function levelsFrom(
  channels: readonly Channel[],
  valueOf: (channel: Channel) => Level | undefined,
): Levels {
  const levels: Record<string, Level> = {};
  for (const channel of channels) {
    const value = valueOf(channel);
    if (value !== undefined) levels[channel] = value;
  }
  return levels;
}

export const pick = (levels: Levels, channels: readonly Channel[]): Levels =>
  levelsFrom(channels, (channel) => levels[channel]);

const POINTS_PER_OKLAB = 100;
const MIREDS_PER_POINT = 4;

/** How far apart two levels are, in points: percent, degrees, or about as much colour as a percent is light. */
export function distance(first: Level, second: Level): number {
  if (typeof first === "number" || typeof second === "number")
    return Math.abs(Number(first) - Number(second));
  if ("kelvin" in first && "kelvin" in second)
    return Math.abs(1e6 / first.kelvin - 1e6 / second.kelvin) / MIREDS_PER_POINT;
  return colorDistance(first, second) * POINTS_PER_OKLAB;
}

/** The largest distance on any channel that both have. */
export const span = (first: Levels, second: Levels): number =>
  Math.max(0, ...CHANNELS.map((name) => gap(first[name], second[name]) ?? 0));

export const gap = (first?: Level, second?: Level): number | undefined =>
  first === undefined || second === undefined ? undefined : distance(first, second);

// Less than one step of what is sent to a device.
const SAME: Record<Channel, number> = {
  brightness: 0.2,
  color: 0.25,
  volume: 0.5,
  position: 0.5,
  fanSpeed: 0.9,
  temperature: 0.05,
};

/** The channels of `wanted` that a device at `now` would change on. */
export const changes = (wanted: Levels, now: Levels): Levels =>
  levelsFrom(CHANNELS, (name) =>
    (gap(wanted[name], now[name]) ?? SAME[name]) >= SAME[name] ? wanted[name] : undefined,
  );

// How far a device's rounding may put its report from what it was sent.
const ROUNDING: Record<Channel, number> = {
  brightness: 3,
  color: 4,
  volume: 1.6,
  position: 3,
  fanSpeed: 2,
  temperature: 0.3,
};
// A bulb reports the nearest colour that it can make, which can be well off the one asked for.
const GAMUT = 11;
// Many bulbs go no lower than a tenth.
const FLOOR = 13;

export const roundingOf = (channel: Channel, tolerance: number): number =>
  ROUNDING[channel] + (channel === "temperature" ? 0 : tolerance);

/** Whether `seen` is how a device might report `sent`. */
export function reads(channel: Channel, sent: Level, seen: Level, tolerance: number): boolean {
  if (typeof sent === "object" && typeof seen === "object" && ("rgb" in sent || "rgb" in seen))
    return distance(sent, seen) <= GAMUT + tolerance;
  if (channel === "brightness") {
    if (sent === 0 || seen === 0) return sent === seen;
    if (sent <= seen && Number(seen) <= FLOOR) return true;
  }
  return distance(sent, seen) <= roundingOf(channel, tolerance);
}

/** Whether every channel that was sent is reported so. */
export const readsAll = (sent: Levels, seen: Levels, tolerance: number): boolean =>
  channelsOf(sent).every((channel) => {
    const [asked, value] = [sent[channel], seen[channel]];
    // A lamp that is on may show no colour, as while it plays an effect of its own.
    if (asked === undefined || value === undefined) return channel === "color" && Boolean(seen.brightness);
    return reads(channel, asked, value, tolerance);
  });
