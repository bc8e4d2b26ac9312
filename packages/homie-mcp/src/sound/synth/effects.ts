import type { Random } from "@homie/core";
import { addVoices, scatter } from "./ambience.js";
import { addNoise, between, type Curve, wander } from "./noise.js";
import { addReverb } from "./reverb.js";
import { TIMBRES } from "./timbres.js";
import type { Track, Work } from "./track.js";
import { burst, hzOf, note } from "./voices.js";

// C major pentatonic: any of these ring well together, and with the pad.
const CHIME_NOTES = [72, 74, 76, 79, 81, 84];

export function* windChimes(track: Track, random: Random): Work {
  const tubes: Float32Array[] = [];
  for (const pitch of CHIME_NOTES) tubes.push(yield* note(TIMBRES.chime, hzOf(pitch), 2));
  for (
    let at = 0;
    at < track.seconds;
    at += random() < 0.6 ? between(random, 0.2, 0.6) : between(random, 1.2, 3)
  ) {
    const tube = tubes[Math.floor(random() * tubes.length)];
    if (tube) track.place(tube, at, between(random, 0.3, 1), between(random, -0.6, 0.6));
    yield;
  }
  yield* addReverb(track, 0.5);
}

/** Three rising notes, to draw attention kindly. */
export function* chime(track: Track): Work {
  for (const [index, pitch] of [72, 76, 79].entries())
    track.place(yield* note(TIMBRES.chime, hzOf(pitch), 0.2), 0.1 + index * 0.28, 1, (index - 1) * 0.3);
  yield* addReverb(track, 0.4, 0.7);
}

const HORN_EVERY_SECONDS = 6;

/** A stadium's horn: a major chord, short and then long. */
export function* horn(track: Track): Work {
  for (const [offset, seconds] of [
    [0.1, 0.35],
    [0.75, 1.9],
  ] as const) {
    for (const [index, pitch] of [53, 57, 60].entries()) {
      const blast = yield* note(TIMBRES.brass, hzOf(pitch), seconds);
      for (let at = offset; at < track.seconds; at += HORN_EVERY_SECONDS)
        track.place(blast, at, 1, (index - 1) * 0.4);
    }
  }
  yield* addReverb(track, 0.45, 0.74);
}

/** Rises over `riseSeconds` from each start, then dies away. */
function swells(track: Track, starts: readonly number[], riseSeconds: number, decayPerSecond: number): Curve {
  return (position) => {
    let sum = 0;
    for (const start of starts) {
      const age = (position * track.seconds - start + track.seconds) % track.seconds;
      sum += age < riseSeconds ? (age / riseSeconds) ** 2 : Math.exp((riseSeconds - age) * decayPerSecond);
    }
    return sum;
  };
}

const THUNDER_EVERY_SECONDS = 16;

export function* thunder(track: Track, random: Random): Work {
  const starts = Array.from(
    { length: Math.ceil(track.seconds / THUNDER_EVERY_SECONDS) },
    (_, index) => index * THUNDER_EVERY_SECONDS + (index === 0 ? 0.1 : between(random, -3, 3)),
  );
  const [crack, roll] = [swells(track, starts, 0.12, 2.2), swells(track, starts, 0.7, 0.5)];
  const tumble = wander(random, 0.3, 1, track.seconds * 4);
  yield* addNoise(track, random, {
    hz: (position) => 200 + 500 * crack(position),
    q: 0.6,
    topHz: 1800,
    level: (position) => 0.35 * crack(position) * tumble(position),
  });
  yield* addNoise(track, random, {
    hz: (position) => 55 + 70 * roll(position),
    q: 0.8,
    topHz: 420,
    level: (position) => 0.06 + 1.3 * roll(position) * tumble(position),
  });
  yield* addReverb(track, 0.5);
}

export function* cheer(track: Track, random: Random): Work {
  yield* addVoices(track, random, swells(track, [0], 0.7, 0.3));
  yield* scatter(track, random, 45, 0.5, () => burst(random, 0.03, between(random, 900, 2200), 1.5));
  yield* addReverb(track, 0.6);
}

/** Something large, far off. */
export function* growl(track: Track, random: Random): Work {
  const breath = swells(track, [0], 1.2, 0.9);
  for (const [hz, strength] of [
    [85, 1],
    [240, 0.5],
    [520, 0.15],
  ] as const) {
    yield* addNoise(track, random, {
      hz: (position) => hz * (0.8 + 0.35 * breath(position)),
      q: 4,
      topHz: 900,
      level: (position) => strength * breath(position) * (1 + 0.8 * Math.sin(position * track.seconds * 140)),
    });
  }
  yield* addReverb(track, 0.5);
}
