import { SLICE_FRAMES, type Track, toFrames, type Work } from "./track.js";

// In frames, with no common factor, so that the echoes never line up and ring.
const ECHO_FRAMES = [1123, 1361, 1567, 1801] as const;
const DIFFUSER_FRAMES = [421, 163] as const;
const CHANNEL_SPREAD_FRAMES = 38;
const DULLING = 0.35;
const RUN_IN_FRAMES = toFrames(6);

class Delay {
  readonly #line: Float32Array;
  #position = 0;
  #dulled = 0;

  constructor(frames: number) {
    this.#line = new Float32Array(frames);
  }

  /** Adds to `wet` the repeats of `dry`, each quieter and duller than the last. */
  echo(dry: Float32Array, wet: Float32Array, feedback: number): void {
    const line = this.#line;
    let [position, dulled] = [this.#position, this.#dulled];
    for (let index = 0; index < dry.length; index += 1) {
      const delayed = line[position] ?? 0;
      dulled = delayed + (dulled - delayed) * DULLING;
      line[position] = (dry[index] ?? 0) + dulled * feedback;
      wet[index] = (wet[index] ?? 0) + delayed;
      position = position + 1 === line.length ? 0 : position + 1;
    }
    [this.#position, this.#dulled] = [position, dulled];
  }

  diffuse(wet: Float32Array): void {
    const line = this.#line;
    let position = this.#position;
    for (let index = 0; index < wet.length; index += 1) {
      const delayed = line[position] ?? 0;
      const fed = (wet[index] ?? 0) + delayed * 0.6;
      line[position] = fed;
      wet[index] = delayed - fed * 0.6;
      position = position + 1 === line.length ? 0 : position + 1;
    }
    this.#position = position;
  }
}

/** Puts the track in a room. The room first hears the track's end, so its tail carries over the seam. */
export function* addReverb(track: Track, amount: number, feedback = 0.82): Work {
  const scratch = new Float32Array(SLICE_FRAMES);
  for (const [channel, samples] of track.channels.entries()) {
    const toDelay = (frames: number): Delay => new Delay(frames + channel * CHANNEL_SPREAD_FRAMES);
    const [echoes, diffusers] = [ECHO_FRAMES.map(toDelay), DIFFUSER_FRAMES.map(toDelay)];
    const hear = (dry: Float32Array): Float32Array => {
      const wet = scratch.subarray(0, dry.length).fill(0);
      for (const delay of echoes) delay.echo(dry, wet, feedback);
      for (const delay of diffusers) delay.diffuse(wet);
      return wet;
    };
    for (let frame = Math.max(0, track.frames - RUN_IN_FRAMES); frame < track.frames; frame += SLICE_FRAMES) {
      hear(samples.subarray(frame, frame + SLICE_FRAMES));
      yield;
    }
    for (let frame = 0; frame < track.frames; frame += SLICE_FRAMES) {
      const dry = samples.subarray(frame, frame + SLICE_FRAMES);
      const wet = hear(dry);
      for (let index = 0; index < dry.length; index += 1)
        dry[index] = (dry[index] ?? 0) + ((wet[index] ?? 0) * amount) / echoes.length;
      yield;
    }
  }
}
