import { setImmediate as nextTurn } from "node:timers/promises";
import { seededRandom } from "@homie/core";
import { BEDS, EFFECTS, isMusic, LOOP_SECONDS, type Recipe } from "./sounds.js";
import { Track, type Work } from "./track.js";
import { fadeEdges } from "./voices.js";

export const BYTES_PER_FRAME = 4;

/** `bed`: layers that loop together. `effect`: one sound, once. */
export interface Sound {
  form: "bed" | "effect";
  names: readonly string[];
}

// About 6 dB under commercial music, which leaves room for peaks without a limiter.
const TARGET_RMS = 10 ** (-19 / 20);
const HIGHEST_PEAK = 10 ** (-1.5 / 20);
const AMBIENCE_UNDER_MUSIC = 0.5;
const TURN_MS = 3;

export const secondsOf = ({ form, names }: Sound): number =>
  form === "bed" ? LOOP_SECONDS : (EFFECTS.get(names[0] ?? "")?.seconds ?? 0);

/** The gain that brings a track to the common level, or as near as its peaks allow. */
function* levelling(track: Track): Work<number> {
  let [energy, peak] = [0, 0];
  yield* track.slices((samples) => {
    let [sum, highest] = [0, 0];
    for (let index = 0; index < samples.length; index += 1) {
      const sample = samples[index] ?? 0;
      sum += sample * sample;
      highest = Math.max(highest, Math.abs(sample));
    }
    [energy, peak] = [energy + sum, Math.max(peak, highest)];
  });
  return Math.min(TARGET_RMS / Math.sqrt(energy / track.frames / 2), HIGHEST_PEAK / peak);
}

function* play(sound: Sound, name: string, track: Track): Work {
  const recipe: Recipe | undefined = sound.form === "bed" ? BEDS.get(name) : EFFECTS.get(name)?.recipe;
  const seed = Buffer.from(name).reduce((hash, byte) => Math.imul(hash, 31) + byte, 7);
  if (recipe) yield* recipe(track, seededRandom(seed));
}

function* mixLayers(sound: Sound, mix: Track): Work {
  const layer = new Track(mix.seconds);
  for (const name of sound.names) {
    yield* layer.slices((samples) => samples.fill(0));
    yield* play(sound, name, layer);
    const under = !isMusic(name) && sound.names.some(isMusic);
    const gain = (yield* levelling(layer)) * (under ? AMBIENCE_UNDER_MUSIC : 1);
    yield* mix.slices((samples, first, channel) => {
      const added = layer.channels[channel]?.subarray(first) ?? samples;
      for (let index = 0; index < samples.length; index += 1)
        samples[index] = (samples[index] ?? 0) + (added[index] ?? 0) * gain;
    });
  }
}

/** Gives 16-bit little-endian stereo samples, the same for the same sound every time. */
export function* rendering(sound: Sound): Work<Buffer> {
  const track = new Track(secondsOf(sound));
  const [only, ...others] = sound.names;
  yield* others.length > 0 ? mixLayers(sound, track) : play(sound, only ?? "", track);
  if (sound.form === "effect") for (const samples of track.channels) fadeEdges(samples, 0.1, 1.2);
  const gain = (yield* levelling(track)) * 32_767;
  const bytes = Buffer.alloc(track.frames * BYTES_PER_FRAME);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  yield* track.slices((samples, first, channel) => {
    for (let index = 0; index < samples.length; index += 1) {
      const offset = (first + index) * BYTES_PER_FRAME + channel * 2;
      view.setInt16(offset, Math.round((samples[index] ?? 0) * gain), true);
    }
  });
  return bytes;
}

/** Renders in turns of a few milliseconds, so that no fade waits for it. */
export async function render(sound: Sound, signal?: AbortSignal): Promise<Buffer> {
  const work = rendering(sound);
  // This measures the processor's time, not the home's, so it does not use the clock that is passed around.
  for (let turnEnds = 0; ; ) {
    if (performance.now() >= turnEnds) {
      await nextTurn(undefined, { signal });
      turnEnds = performance.now() + TURN_MS;
    }
    const step = work.next();
    if (step.done) return step.value;
  }
}
