import type { Part, Style } from "./music.js";

const MAJOR = [0, 2, 4, 5, 7, 9, 11];
const MINOR = [0, 2, 3, 5, 7, 8, 10];
const DORIAN = [0, 2, 3, 5, 7, 9, 10];

const part = (
  role: Part["role"],
  timbre: Part["timbre"],
  rhythm: string,
  octave: number,
  gain: number,
): Part => ({
  role,
  timbre,
  rhythm,
  octave,
  gain,
});

/** Those likely to be layered share the notes of C major, as the chimes do. */
export const STYLES = {
  pad: {
    bars: 8,
    root: 48,
    scale: MAJOR,
    chords: [0, 5, 3, 0, 5, 3, 1, 4],
    parts: [part("chords", "pad", "x", 1, 0.5), part("bass", "pad", "x", 0, 0.4)],
    reverb: 0.7,
  },
  gentle: {
    bars: 12,
    root: 48,
    scale: MAJOR,
    chords: [0, 4, 5, 3],
    parts: [
      part("chords", "pad", "x", 0, 0.13),
      part("arpeggio", "piano", "x-x-x-x-", 1, 0.4),
      part("melody", "piano", "x--x-.x-", 2, 0.42),
    ],
    reverb: 0.6,
  },
  relaxed: {
    bars: 16,
    root: 48,
    scale: MAJOR,
    chords: [3, 0, 1, 0, 3, 2, 1, 4],
    sevenths: true,
    parts: [
      part("arpeggio", "lute", "xxxxxxx.", 1, 0.3),
      part("chords", "electricPiano", "x", 1, 0.15),
      part("bass", "bass", "x----x-.", 0, 0.4),
    ],
    reverb: 0.45,
  },
  upbeat: {
    bars: 24,
    root: 48,
    scale: MAJOR,
    chords: [0, 4, 5, 3],
    parts: [
      part("chords", "piano", ".x.x.x.x", 1, 0.14),
      part("bass", "bass", "x-.xx-x.", 0, 0.5),
      part("melody", "marimba", "x.xx.xx.", 2, 0.6),
    ],
    drums: [
      ["kick", "x.x.x.x.", 0.5],
      ["snare", "..x...x.", 0.5],
      ["hat", "xxxxxxxx", 0.2],
    ],
    reverb: 0.25,
  },
  hype: {
    bars: 28,
    root: 45,
    scale: MINOR,
    chords: [0, 0, 5, 6],
    parts: [
      part("chords", "brass", "x-.x-.x.", 1, 0.2),
      part("bass", "synth", "xxxxxxxx", 0, 0.4),
      part("arpeggio", "synth", "xxxxxxxxxxxxxxxx", 2, 0.14),
    ],
    drums: [
      ["kick", "x.x.x.x.", 0.8],
      ["snare", "..x...xx", 1.1],
      ["hat", ".x.x.x.x", 0.6],
    ],
    reverb: 0.2,
  },
  lo_fi: {
    bars: 16,
    root: 48,
    scale: MAJOR,
    chords: [1, 4, 0, 5],
    sevenths: true,
    swing: 0.22,
    parts: [
      part("chords", "electricPiano", "x----x--", 1, 0.26),
      part("bass", "bass", "x--..x-.", -1, 0.5),
      part("melody", "electricPiano", "..x-.x-.", 2, 0.2),
    ],
    drums: [
      ["kick", "x....x..", 0.55],
      ["snare", "..x...x.", 0.4],
      ["hat", "xxxxxxxx", 0.1],
    ],
    reverb: 0.25,
  },
  battle: {
    bars: 24,
    root: 38,
    scale: MINOR,
    chords: [0, 0, 5, 6, 0, 0, 3, 4],
    parts: [
      part("bass", "bowed", "x.xxx.xxx.xxx.xx", 1, 0.4),
      part("chords", "strings", "x", 1, 0.14),
      part("melody", "brass", "x--x--x-", 2, 0.26),
    ],
    drums: [
      ["tom", "x..x..x.x..x.xxx", 0.9],
      ["kick", "x...x...", 0.6],
      ["snare", "......x.", 0.7],
    ],
    reverb: 0.45,
  },
  renaissance: {
    bars: 24,
    root: 50,
    scale: DORIAN,
    chords: [0, 6, 0, 4, 2, 6, 4, 0],
    parts: [
      part("arpeggio", "lute", "xxxxxx", 0, 0.45),
      part("bass", "lute", "x-----", 0, 0.3),
      part("melody", "recorder", "x--xx-", 2, 0.22),
    ],
    drums: [["tom", "x...xx", 0.2]],
    reverb: 0.45,
  },
  victorian: {
    bars: 32,
    root: 53,
    scale: MAJOR,
    chords: [0, 0, 4, 4, 1, 4, 4, 0],
    parts: [
      part("bass", "piano", "x-....", -1, 0.55),
      part("chords", "piano", "..x.x.", 0, 0.2),
      part("melody", "strings", "x---x-", 1, 0.3),
    ],
    reverb: 0.4,
  },
  "1950s": {
    bars: 24,
    root: 43,
    scale: MAJOR,
    chords: [0, 0, 0, 0, 3, 3, 0, 0, 4, 3, 0, 4],
    swing: 0.33,
    parts: [
      part("arpeggio", "bass", "x-x-x-x-", 0, 0.6),
      part("chords", "piano", "xxxxxxxx", 2, 0.08),
      part("melody", "brass", "x-.xx-.x", 1, 0.2),
    ],
    drums: [
      ["kick", "x...x...", 0.35],
      ["snare", "..x...x.", 0.6],
      ["hat", "x.xxx.xx", 0.3],
    ],
    reverb: 0.2,
  },
  "1980s": {
    bars: 24,
    root: 45,
    scale: MINOR,
    chords: [0, 5, 2, 6],
    parts: [
      part("chords", "strings", "x", 1, 0.16),
      part("bass", "synth", "xxxxxxxx", 0, 0.34),
      part("melody", "synth", "x--x--x-", 2, 0.32),
    ],
    drums: [
      ["kick", "x...x...", 0.7],
      ["snare", "..x...x.", 1.3],
      ["hat", "xxxxxxxxxxxxxxxx", 0.2],
    ],
    reverb: 0.5,
  },
} satisfies Record<string, Style>;
