import { clamp, mixBrightness, mixColors } from "@homie/core";
import { type Channel, type Level, levelsFrom, pick } from "./channels.js";
import type { Levels } from "./cue.js";
import { effectFrame, effectNamed } from "./effects.js";
import type { LiveCue } from "./live-cue.js";

const EFFECT_BRIGHTNESS = 60;

function mix(
  channel: Channel,
  from: Level | undefined,
  to: Level | undefined,
  share: number,
): Level | undefined {
  if (share >= 1) return to;
  // A lamp that is off has no colour to start from. Any other level waits until the device tells it.
  if (from === undefined || to === undefined) return channel === "color" ? to : undefined;
  if (typeof from === "object" && typeof to === "object") return mixColors(from, to, share);
  const [start, end] = [Number(from), Number(to)];
  if (channel !== "brightness") return start + (end - start) * share;
  // 0 is off, and a lamp on its way up or down is lit.
  return start === 0 && end === 0 ? 0 : Math.max(0.1, mixBrightness(start, end, share));
}

/** What one cue wants at a moment, on the channels that it still has. It depends on nothing but the clock. */
export function levelsAt(cue: LiveCue, atMs: number): Levels {
  const { change, startsAt, endsAt, channels, from = {} } = cue;
  if (change.type === "call" || change.type === "perform") return {};
  if (change.type === "effect") {
    const effect = effectNamed(change.effect);
    if (!effect) return {};
    const count = Math.max(0, Math.floor((atMs - startsAt) / effect.frameMs));
    const brightness = change.brightness ?? (from.brightness || EFFECT_BRIGHTNESS);
    const colors = change.colors?.length ? change.colors : effect.colors;
    return pick(effectFrame(effect, count, cue.seed, { brightness, colors }), channels);
  }
  if (change.type === "set" && !cue.stepped) return pick(change.to, channels);
  const share = endsAt > startsAt ? clamp((atMs - startsAt) / (endsAt - startsAt), 0, 1) : 1;
  return levelsFrom(channels, (channel) => mix(channel, from[channel], change.to[channel], share));
}

/** What a device's playing cues want together. Where two have a channel, the later in the list shows. */
export function wantedAt(cues: readonly LiveCue[], atMs: number): Levels {
  const wanted: Levels = {};
  for (const cue of cues) Object.assign(wanted, levelsAt(cue, cue.pausedAt ?? atMs));
  return wanted;
}

/** Where a cue leaves its channels. An effect returns them to where it found them. */
export const finalLevels = ({ change, channels, from = {} }: LiveCue): Levels =>
  pick("to" in change ? change.to : from, channels);
