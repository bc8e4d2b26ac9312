import { describe, expect, test } from "vitest";
import { moods } from "../moods.js";
import { render, rendering, type Sound } from "./render.js";
import { BEDS, EFFECTS, isMusic } from "./sounds.js";
import { SAMPLE_RATE } from "./track.js";

function leftChannel(bytes: Buffer): Float32Array {
  const samples = new Float32Array(bytes.length / 4);
  for (let frame = 0; frame < samples.length; frame += 1)
    samples[frame] = bytes.readInt16LE(frame * 4) / 32_768;
  return samples;
}

function rmsDb(samples: Float32Array): number {
  let energy = 0;
  for (let index = 0; index < samples.length; index += 1) energy += samples[index]! ** 2;
  return 10 * Math.log10(energy / samples.length);
}

function peak(samples: Float32Array): number {
  let highest = 0;
  for (let index = 0; index < samples.length; index += 1)
    highest = Math.max(highest, Math.abs(samples[index]!));
  return highest;
}

const WINDOW = 256;
const hann = Float32Array.from({ length: WINDOW }, (_, index) => Math.sin((Math.PI * index) / WINDOW) ** 2);

/** The share of energy in each band of 125 Hz, by Goertzel's method over 200 windows. */
function spectrum(samples: Float32Array): number[] {
  const hop = Math.floor((samples.length - WINDOW) / 199);
  const power = Array.from({ length: WINDOW / 2 }, (_, bin) => {
    const pull = 2 * Math.cos((2 * Math.PI * bin) / WINDOW);
    let sum = 0;
    for (let start = 0; start + WINDOW <= samples.length; start += hop) {
      let now = 0;
      let before = 0;
      for (let index = 0; index < WINDOW; index += 1) {
        const next = samples[start + index]! * hann[index]! + pull * now - before;
        before = now;
        now = next;
      }
      sum += now * now + before * before - pull * now * before;
    }
    return sum;
  });
  const total = power.reduce((sum, one) => sum + one);
  return power.map((one) => one / total);
}

const shareBetween = (bands: number[], lowHz: number, highHz: number) =>
  bands.slice(lowHz / 125, highHz / 125).reduce((sum, one) => sum + one);

/** A click is a bend in the wave that is sharper than any near it. This is the seam's, over the sharpest within 20 ms. */
function seamBend(samples: Float32Array): number {
  const at = (index: number) => samples.at(index)!;
  const bend = (index: number) => Math.abs(at(index - 1) - 2 * at(index) + at(index + 1));
  const near = Array.from({ length: 640 }, (_, index) => Math.max(bend(index + 1), bend(-index - 2)));
  return Math.max(bend(0), bend(-1)) / Math.max(...near, 4 / 32_768);
}

// Where most of each sound's energy must lie, for it to be what its name says.
const CHARACTER: Record<string, [lowHz: number, highHz: number]> = {
  rain: [750, 6000],
  fire: [0, 750],
  wind: [250, 1250],
  birds: [1750, 5000],
  rumble: [0, 250],
  thunder: [0, 375],
  crowd: [250, 2000],
  chimes: [500, 1250],
  drips: [0, 2500],
  horn: [125, 1500],
};

describe("beds", () => {
  const fingerprints = new Set<string>();

  test.each([...BEDS.keys()])("%s: level, headroom, spectrum and seam", async (name) => {
    const bytes = await render({ form: "bed", names: [name] });
    const samples = leftChannel(bytes);
    expect(rmsDb(samples)).toBeGreaterThan(isMusic(name) ? -22 : -27);
    expect(rmsDb(samples)).toBeLessThan(-17);
    expect(peak(samples)).toBeLessThan(0.85);
    expect(seamBend(samples)).toBeLessThanOrEqual(1);

    const bands = spectrum(samples);
    expect(shareBetween(bands, ...(CHARACTER[name] ?? [0, 2000]))).toBeGreaterThan(0.6);
    expect(shareBetween(bands, 8000, 16_000), "hiss").toBeLessThan(0.02);
    expect(shareBetween(bands, 250, 16_000), "on a small speaker").toBeGreaterThan(
      name === "rumble" ? 0.02 : 0.08,
    );

    const fingerprint = bytes.subarray(400_000, 400_064).toString("hex");
    expect(fingerprints.has(fingerprint)).toBe(false);
    fingerprints.add(fingerprint);
  });

  test("the seam's measure does catch a loop that is cut short", async () => {
    const samples = leftChannel(await render({ form: "bed", names: ["pad"] }));
    expect(seamBend(samples.subarray(0, -SAMPLE_RATE))).toBeGreaterThan(5);
  });

  test("the wake-up mix is even from second to second, with both layers in it", async () => {
    const samples = leftChannel(await render({ form: "bed", names: ["gentle", "birds"] }));
    const levels = Array.from({ length: 48 }, (_, at) =>
      rmsDb(samples.subarray(at * SAMPLE_RATE, (at + 1) * SAMPLE_RATE)),
    );
    expect(Math.max(...levels) - Math.min(...levels)).toBeLessThan(10);
    const bands = spectrum(samples);
    expect(shareBetween(bands, 0, 1500)).toBeGreaterThan(0.7);
    expect(shareBetween(bands, 2000, 5000)).toBeGreaterThan(0.03);
    expect([peak(samples) < 0.85, seamBend(samples) <= 1]).toEqual([true, true]);
  });

  test("every mood's beds exist", () => {
    expect(moods().flatMap(({ beds }) => beds.filter((bed) => !BEDS.has(bed)))).toEqual([]);
  });
});

test.each([...EFFECTS.keys()])(
  "the %s effect starts and ends in silence, and does not clip",
  async (name) => {
    const samples = leftChannel(await render({ form: "effect", names: [name] }));
    expect(Math.max(peak(samples.subarray(0, 32)), peak(samples.subarray(-32)))).toBeLessThan(0.001);
    expect(peak(samples)).toBeLessThan(0.85);
    expect(rmsDb(samples)).toBeGreaterThan(-28);
  },
);

describe("rendering", () => {
  const thunder: Sound = { form: "effect", names: ["thunder"] };

  test("gives the same bytes every time", async () => {
    expect((await render(thunder)).equals(await render(thunder))).toBe(true);
  });

  test("works in slices of under half a second of sound", () => {
    expect([...rendering(thunder)].length).toBeGreaterThan(8 * 2 * 2 * 2);
  });

  test("lets other work in, and stops when it is told to", async () => {
    const stop = new AbortController();
    setImmediate(() => setImmediate(() => stop.abort()));
    await expect(render({ form: "bed", names: ["rain"] }, stop.signal)).rejects.toThrow("aborted");
  });
});
