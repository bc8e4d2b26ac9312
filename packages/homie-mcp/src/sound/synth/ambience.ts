import type { Random } from "@homie/core";
import { addNoise, between, type Curve, wander } from "./noise.js";
import { addReverb } from "./reverb.js";
import type { Track, Work } from "./track.js";
import { burst, fadeEdges, glide } from "./voices.js";

const steady =
  (value: number): Curve =>
  () =>
    value;

/** Puts voices at random times and places, most of them quiet, as if far off. */
export function* scatter(
  track: Track,
  random: Random,
  perSecond: number,
  gain: number,
  voice: () => Float32Array,
): Work {
  for (let left = track.seconds * perSecond; left > 0; left -= 1) {
    const nearness = 0.15 + 0.85 * random() ** 3;
    track.place(voice(), random() * track.seconds, gain * nearness, between(random, -0.9, 0.9));
    yield;
  }
}

export function* rain(track: Track, random: Random): Work {
  yield* addNoise(track, random, {
    hz: steady(1500),
    q: 0.4,
    topHz: 6500,
    level: wander(random, 0.3, 0.42, 7),
  });
  yield* addNoise(track, random, { hz: steady(300), q: 0.6, topHz: 900, level: wander(random, 0.4, 0.6, 5) });
  yield* scatter(track, random, 70, 1.1, () =>
    burst(random, between(random, 0.008, 0.03), between(random, 1200, 5000), 2.5),
  );
}

export function* fire(track: Track, random: Random): Work {
  const flame = wander(random, 0.55, 1.1, 60);
  yield* addNoise(track, random, { hz: wander(random, 110, 220, 30), q: 0.6, topHz: 650, level: flame });
  yield* addNoise(track, random, {
    hz: steady(2500),
    q: 0.5,
    topHz: 5000,
    level: wander(random, 0.005, 0.03, 40),
  });
  yield* scatter(track, random, 16, 0.8, () =>
    burst(random, between(random, 0.003, 0.012), between(random, 1500, 4500), 1),
  );
  yield* scatter(track, random, 1.2, 1.5, () =>
    burst(random, between(random, 0.02, 0.05), between(random, 500, 1400), 2),
  );
}

export function* wind(track: Track, random: Random): Work {
  const gust = wander(random, 0, 1, 9);
  const follow =
    (calm: number, strong: number): Curve =>
    (position) =>
      calm + (strong - calm) * gust(position) ** 1.5;
  yield* addNoise(track, random, { hz: follow(220, 620), q: 1.1, topHz: 1800, level: follow(0.4, 1) });
  yield* addNoise(track, random, { hz: follow(520, 1150), q: 9, topHz: 2200, level: follow(0.1, 0.9) });
}

export function* birds(track: Track, random: Random): Work {
  yield* addNoise(track, random, {
    hz: steady(700),
    q: 0.5,
    topHz: 2500,
    level: wander(random, 0.04, 0.1, 6),
  });
  for (let bird = 0; bird < 5; bird += 1) {
    // Each bird keeps its perch and its song, and varies only how much of it it sings.
    const [pitch, pan, gain] = [2000 + bird * 420, between(random, -0.8, 0.8), 0.5 - bird * 0.08];
    const song = Array.from({ length: 7 }, () => {
      const seconds = between(random, 0.05, bird % 2 === 0 ? 0.24 : 0.1);
      const [from, slide] = [pitch * between(random, 0.85, 1.2), between(random, -0.25, 0.3)];
      const warble = random() < 0.3 ? 0.05 : 0;
      const hz = (share: number): number =>
        from * (1 + slide * share + warble * Math.sin(share * seconds * 220));
      return { seconds, voice: fadeEdges(glide(seconds, hz, 3), seconds / 3, seconds / 3) };
    });
    for (let start = random() * 4; start < track.seconds; start += between(random, 4, 11)) {
      let at = start;
      for (const { seconds, voice } of song.slice(0, Math.round(between(random, 3, 7)))) {
        track.place(voice, at, gain * between(random, 0.6, 1), pan);
        at += seconds + between(random, 0.04, 0.1);
      }
      yield;
    }
  }
  yield* addReverb(track, 0.3, 0.72);
}

export function* drips(track: Track, random: Random): Work {
  yield* addNoise(track, random, {
    hz: steady(160),
    q: 0.8,
    topHz: 500,
    level: wander(random, 0.2, 0.35, 4),
  });
  // A drop's bubble shrinks as it rings, so its pitch rises.
  yield* scatter(track, random, 1.4, 0.7, () => {
    const hz = between(random, 650, 1700);
    return glide(0.11, (share) => hz * (1 + 0.9 * share ** 2), 32);
  });
  yield* addReverb(track, 0.9, 0.86);
}

export function* rumble(track: Track, random: Random): Work {
  const level = wander(random, 0.5, 1.2, 8);
  yield* addNoise(track, random, { hz: wander(random, 45, 80, 6), q: 1.2, topHz: 200, level });
  // For speakers too small to play the rest.
  const above = wander(random, 0.1, 0.4, 14);
  yield* addNoise(track, random, { hz: wander(random, 120, 190, 11), q: 1.5, topHz: 380, level: above });
}

// Where the vowels of many voices gather, and how strongly.
const VOWEL_BANDS = [
  [330, 0.9],
  [620, 1],
  [1150, 0.55],
  [2400, 0.14],
] as const;

/** Many voices: `excitement`, from 0 to 1, raises both their level and their pitch. */
export function* addVoices(track: Track, random: Random, excitement: Curve): Work {
  for (const [hz, strength] of VOWEL_BANDS) {
    const babble = wander(random, 0.6, 1, track.seconds * between(random, 3, 5));
    const drift = wander(random, 0.88, 1.12, track.seconds * between(random, 1.5, 2.5));
    yield* addNoise(track, random, {
      hz: (position) => hz * drift(position) * (0.9 + 0.3 * excitement(position)),
      q: 3,
      topHz: 3800,
      level: (position) => strength * babble(position) * excitement(position),
    });
  }
}

export function* crowd(track: Track, random: Random): Work {
  yield* addVoices(track, random, wander(random, 0.35, 0.9, 5));
  yield* scatter(track, random, 6, 0.4, () => burst(random, 0.03, between(random, 900, 2000), 1.5));
  yield* addReverb(track, 0.6);
}
