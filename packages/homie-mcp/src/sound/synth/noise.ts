import type { Random } from "@homie/core";
import { Filter } from "./filter.js";
import { SLICE_FRAMES, TAU, type Track, toFrames, type Work } from "./track.js";

/** A value at each point of a track, from 0 (its start) to 1 (its end). */
export type Curve = (position: number) => number;

export const between = (random: Random, lowest: number, highest: number): number =>
  lowest + random() * (highest - lowest);

/** Wanders between `lowest` and `highest`. Its waves fit the track whole, so it ends where it began. */
export function wander(random: Random, lowest: number, highest: number, mostWaves: number): Curve {
  const waves = [0.25, 0.55, 1].map((share) => ({
    count: Math.max(1, Math.round(mostWaves * share)),
    offset: random(),
  }));
  return (position) => {
    let sum = 0;
    for (const { count, offset } of waves) sum += Math.sin(TAU * (count * position + offset));
    return lowest + (highest - lowest) * (0.5 + sum / 6);
  };
}

// The same frame always gives the same sample, so a filter can be run in on the track's own end.
function whiteAt(frame: number, seed: number): number {
  let bits = Math.imul(frame ^ seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) / 2 ** 31;
}

interface Noise {
  /** The middle of its band. */
  hz: Curve;
  /** Higher is narrower: 0.5 is a wash, 5 a whistle. */
  q: number;
  /** Nothing harsher than this gets through. */
  topHz: number;
  level: Curve;
}

const BLOCK_FRAMES = 128;
const RUN_IN_FRAMES = toFrames(0.512);

/** Adds a band of noise that differs between the channels, which makes it wide. */
export function* addNoise(track: Track, random: Random, { hz, q, topHz, level }: Noise): Work {
  const { frames } = track;
  for (const samples of track.channels) {
    const seed = Math.floor(random() * 2 ** 31);
    const [band, top] = [new Filter(hz(0), q), new Filter(topHz)];
    for (let start = -RUN_IN_FRAMES; start < frames; start += BLOCK_FRAMES) {
      const first = (start + frames) % frames;
      const count = Math.min(BLOCK_FRAMES, frames - first);
      let gain = level(first / frames);
      const gainStep = (level((first + count) / frames) - gain) / count;
      band.tune(hz(first / frames));
      for (let frame = first; frame < first + count; frame += 1) {
        const sample = top.low(band.band(whiteAt(frame, seed)));
        if (start >= 0) samples[frame] = (samples[frame] ?? 0) + sample * gain;
        gain += gainStep;
      }
      if (start % SLICE_FRAMES === 0) yield;
    }
  }
}
