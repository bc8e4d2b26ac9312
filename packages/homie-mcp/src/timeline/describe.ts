import { describeColor, formatDuration } from "@homie/core";
import { type Channel, channelsOf } from "./channels.js";
import type { Change, Levels } from "./cue.js";

export const LEVEL_WORDS: Record<Channel, string> = {
  brightness: "brightness",
  color: "colour",
  volume: "volume",
  position: "position",
  fanSpeed: "speed",
  temperature: "temperature",
};

export function describeLevels(levels: Levels): string {
  if (levels.brightness === 0) return "off";
  const parts = channelsOf(levels).map((channel) => {
    const value = levels[channel];
    if (typeof value === "object") return describeColor(value);
    return `${LEVEL_WORDS[channel]} ${channel === "temperature" ? `${value}°` : `${Math.round(value ?? 0)}%`}`;
  });
  return parts.join(", ") || "on";
}

/** It never gives a call's data, which can hold a code. */
export function describeChange(change: Change): string {
  switch (change.type) {
    case "set":
      return describeLevels(change.to);
    case "ramp":
      return `ramp to ${describeLevels(change.to)} over ${formatDuration(change.durationMs)}`;
    case "effect":
      return (
        change.effect + (change.durationMs === undefined ? "" : ` for ${formatDuration(change.durationMs)}`)
      );
    default:
      return change.summary;
  }
}
