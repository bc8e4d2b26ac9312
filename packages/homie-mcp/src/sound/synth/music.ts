import type { Random } from "@homie/core";
import { between } from "./noise.js";
import { addReverb } from "./reverb.js";
import { TIMBRES } from "./timbres.js";
import type { Track, Work } from "./track.js";
import { burst, glide, hzOf, note } from "./voices.js";

const DRUMS = {
  kick: () => glide(0.25, (share) => 52 + 110 * Math.exp(-share * 9), 14),
  tom: () => glide(0.5, (share) => 85 + 70 * Math.exp(-share * 8), 8),
  snare: (random: Random) => burst(random, 0.2, 1700, 0.6),
  hat: (random: Random) => burst(random, 0.06, 7000, 1.2),
};

/** A rhythm is one bar in equal steps: `x` strikes, `-` holds and `.` rests. */
export interface Part {
  role: "chords" | "bass" | "arpeggio" | "melody";
  timbre: keyof typeof TIMBRES;
  rhythm: string;
  /** Above the style's root. */
  octave: number;
  gain: number;
}

export interface Style {
  /** In one loop, which sets the tempo. A multiple of the number of chords. */
  bars: number;
  /** A MIDI note. */
  root: number;
  scale: readonly number[];
  /** One a bar, as steps of the scale from 0. */
  chords: readonly number[];
  sevenths?: boolean;
  /** How late every second step falls, as a share of a step. */
  swing?: number;
  parts: readonly Part[];
  drums?: readonly (readonly [drum: keyof typeof DRUMS, rhythm: string, gain: number])[];
  reverb: number;
}

interface Strike {
  bar: number;
  /** Its number within the bar. */
  index: number;
  onBeat: boolean;
  atSeconds: number;
  seconds: number;
}

function strikesOf(rhythm: string, { bars, swing = 0 }: Style, track: Track): Strike[] {
  const stepSeconds = track.seconds / bars / rhythm.length;
  return Array.from({ length: bars }, (_, bar) =>
    [...rhythm.matchAll(/x-*/g)].map(({ 0: held, index: step }, index) => ({
      bar,
      index,
      onBeat: step % 2 === 0,
      atSeconds: (bar * rhythm.length + step + (step % 2) * swing) * stepSeconds,
      seconds: held.length * stepSeconds * 0.92,
    })),
  ).flat();
}

const PAN = { chords: -0.25, bass: 0, arpeggio: 0.35, melody: 0.1 };
const ARPEGGIO = [0, 2, 4, 7, 4, 2];
const PHRASE_BARS = 4;
// Which of two tunes each phrase takes: a tune that comes back is heard as music, and not as chance.
const FORM = [0, 0, 1, 0];

/** A walk up and down the scale, mostly by single steps. */
function tune(random: Random, length: number): number[] {
  let step = 4;
  return Array.from({ length }, () => {
    const move = [-2, -1, -1, 1, 1, 2][Math.floor(random() * 6)] ?? 0;
    step += step + move < 0 || step + move > 8 ? -move : move;
    return step;
  });
}

const inChord = (step: number, chord: number): boolean => [0, 2, 4].includes((step - chord + 14) % 7);

/** Gives the scale steps that a part plays at each strike. */
function composer({ role, rhythm }: Part, style: Style, random: Random): (strike: Strike) => number[] {
  const perBar = rhythm.split("x").length - 1;
  const tunes = [tune(random, perBar * PHRASE_BARS), tune(random, perBar * PHRASE_BARS)];
  return ({ bar, index, onBeat, seconds }) => {
    const chord = style.chords[bar % style.chords.length] ?? 0;
    // Folded into one octave, so that each chord moves to the next by small steps.
    if (role === "chords") return (style.sevenths ? [0, 2, 4, 6] : [0, 2, 4]).map((up) => (chord + up) % 7);
    if (role === "bass") return [chord + (index % 4 === 2 ? 4 : 0) - (chord > 3 ? 7 : 0)];
    if (role === "arpeggio") return [chord + (ARPEGGIO[index % ARPEGGIO.length] ?? 0) - (chord > 3 ? 7 : 0)];
    const barOfPhrase = bar % PHRASE_BARS;
    const breathing = barOfPhrase === PHRASE_BARS - 1 && index > 0;
    if (breathing) return [];
    const phrase = FORM[Math.floor(bar / PHRASE_BARS) % FORM.length] ?? 0;
    const step = tunes[phrase]?.[barOfPhrase * perBar + index] ?? 0;
    // Only a short note between beats may pass outside the chord.
    if (!onBeat && seconds < 0.4) return [step];
    return [[step, step - 1, step + 1].find((near) => inChord(near, chord)) ?? chord];
  };
}

function pitchOf(step: number, octave: number, { root, scale }: Style): number {
  const octaves = Math.floor(step / scale.length);
  return root + 12 * (octave + octaves) + (scale[step - octaves * scale.length] ?? 0);
}

export function* playStyle(style: Style, track: Track, random: Random): Work {
  for (const part of style.parts) {
    const stepsAt = composer(part, style, random);
    const voices = new Map<string, Float32Array>();
    for (const strike of strikesOf(part.rhythm, style, track)) {
      for (const step of stepsAt(strike)) {
        const pitch = pitchOf(step, part.octave, style);
        const key = `${pitch} ${strike.seconds}`;
        const voice = voices.get(key) ?? (yield* note(TIMBRES[part.timbre], hzOf(pitch), strike.seconds));
        voices.set(key, voice);
        const touch = (strike.onBeat ? 1 : 0.8) * between(random, 0.85, 1);
        track.place(voice, strike.atSeconds + random() * 0.012, part.gain * touch, PAN[part.role]);
        yield;
      }
    }
  }
  yield* addReverb(track, style.reverb);
  for (const [drum, rhythm, gain] of style.drums ?? []) {
    const voice = DRUMS[drum](random);
    for (const { atSeconds, onBeat } of strikesOf(rhythm, style, track)) {
      track.place(voice, atSeconds, gain * (onBeat ? 1 : 0.65) * between(random, 0.85, 1));
      yield;
    }
  }
}
