import type { Random } from "@homie/core";
import { Filter } from "./filter.js";
import { SAMPLE_RATE, TAU, toFrames, type Work } from "./track.js";

/** A partial: its multiple of the pitch, its level, and how fast it dies away (0 for never). */
export type Partial = readonly [ratio: number, level: number, decayPerSecond: number];

export interface Timbre {
  partials: readonly Partial[];
  attackSeconds: number;
  /** How long it rings on after the note ends. */
  releaseSeconds: number;
}

export const hzOf = (midiNote: number): number => 440 * 2 ** ((midiNote - 69) / 12);

const smooth = (share: number): number => share * share * (3 - 2 * share);

/** Every voice starts and ends at zero, or it would click. */
export function fadeEdges(samples: Float32Array, inSeconds: number, outSeconds: number): Float32Array {
  const rise = Math.min(samples.length, toFrames(inSeconds));
  const fall = Math.min(samples.length, toFrames(outSeconds));
  for (let index = 0; index < rise; index += 1) samples[index] = (samples[index] ?? 0) * smooth(index / rise);
  for (let index = 0; index < fall; index += 1) {
    const frame = samples.length - 1 - index;
    samples[frame] = (samples[frame] ?? 0) * smooth(index / fall);
  }
  return samples;
}

function addPartial(samples: Float32Array, hz: number, level: number, decayPerSecond: number): void {
  // A damped resonator: two multiplications a sample, where Math.sin would cost twenty.
  const step = (TAU * hz) / SAMPLE_RATE;
  const fade = Math.exp(-decayPerSecond / SAMPLE_RATE);
  const [pull, drag] = [2 * fade * Math.cos(step), fade * fade];
  let before = 0;
  let now = level * Math.sin(step);
  for (let index = 1; index < samples.length; index += 1) {
    samples[index] = (samples[index] ?? 0) + now;
    const next = pull * now - drag * before;
    before = now;
    now = next;
  }
}

const HIGHEST_PARTIAL_HZ = 9000;

export function* note(timbre: Timbre, hz: number, seconds: number): Work<Float32Array> {
  const samples = new Float32Array(toFrames(seconds + timbre.releaseSeconds));
  for (const [ratio, level, decayPerSecond] of timbre.partials) {
    if (hz * ratio < HIGHEST_PARTIAL_HZ) addPartial(samples, hz * ratio, level, decayPerSecond);
    yield;
  }
  return fadeEdges(samples, timbre.attackSeconds, timbre.releaseSeconds);
}

/** A sine that slides, as in a drip, a chirp or a kick drum. `hz` is asked at each share of its length. */
export function glide(seconds: number, hz: (share: number) => number, decayPerSecond: number): Float32Array {
  const samples = new Float32Array(toFrames(seconds));
  let phase = 0;
  for (let index = 0; index < samples.length; index += 1) {
    phase += (TAU * hz(index / samples.length)) / SAMPLE_RATE;
    samples[index] = Math.sin(phase) * Math.exp((-decayPerSecond * index) / SAMPLE_RATE);
  }
  return fadeEdges(samples, 0.002, seconds / 4);
}

/** A puff of noise that dies away, as in a crackle, a raindrop or a cymbal. */
export function burst(random: Random, seconds: number, hz: number, q: number): Float32Array {
  const samples = new Float32Array(toFrames(seconds));
  const [band, top] = [new Filter(hz, q), new Filter(hz * 2)];
  for (let index = 0; index < samples.length; index += 1)
    samples[index] = top.low(band.band(random() * 2 - 1)) * Math.exp((-5 * index) / samples.length);
  return fadeEdges(samples, 0.0005, seconds / 4);
}
