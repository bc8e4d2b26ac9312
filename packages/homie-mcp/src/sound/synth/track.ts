export const SAMPLE_RATE = 32_000;
export const TAU = 2 * Math.PI;

/** Rendering yields every millisecond or so, and whoever drives it lets other work in between. */
export type Work<Result = void> = Generator<void, Result, void>;

export const SLICE_FRAMES = 16_384;

export const toFrames = (seconds: number): number => Math.round(seconds * SAMPLE_RATE);

/** Stereo sound on a circle: what runs past the end comes in at the start, so a loop has no seam. */
export class Track {
  readonly frames: number;
  readonly channels: readonly [Float32Array, Float32Array];

  constructor(readonly seconds: number) {
    this.frames = toFrames(seconds);
    this.channels = [new Float32Array(this.frames), new Float32Array(this.frames)];
  }

  /** `pan` runs from -1 (left) to 1 (right). */
  place(voice: Float32Array, atSeconds: number, gain: number, pan = 0): void {
    const angle = ((pan + 1) * Math.PI) / 4;
    const [leftGain, rightGain] = [gain * Math.cos(angle), gain * Math.sin(angle)];
    const [left, right] = this.channels;
    let frame = (toFrames(atSeconds) + this.frames) % this.frames;
    for (let index = 0; index < voice.length; index += 1) {
      const sample = voice[index] ?? 0;
      left[frame] = (left[frame] ?? 0) + sample * leftGain;
      right[frame] = (right[frame] ?? 0) + sample * rightGain;
      frame = frame + 1 === this.frames ? 0 : frame + 1;
    }
  }

  /** Calls `visit` on every stretch of both channels. */
  *slices(visit: (samples: Float32Array, firstFrame: number, channel: number) => void): Work {
    for (const [channel, samples] of this.channels.entries()) {
      for (let frame = 0; frame < this.frames; frame += SLICE_FRAMES) {
        visit(samples.subarray(frame, frame + SLICE_FRAMES), frame, channel);
        yield;
      }
    }
  }
}
