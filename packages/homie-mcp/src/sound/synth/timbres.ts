import type { Partial, Timbre } from "./voices.js";

const harmonics = (levels: readonly number[], decay = 0, decayGrowth = 0): Partial[] =>
  levels.map((level, index) => [index + 1, level, decay + decayGrowth * index]);

/** A second, slightly sharp player: the two beat slowly, as a section does. */
const doubled = (partials: readonly Partial[], detune: number): Partial[] =>
  partials.flatMap(([ratio, level, decay]) => [
    [ratio, level * 0.7, decay],
    [ratio * (1 + detune), level * 0.3, decay],
  ]);

const timbre = (partials: readonly Partial[], attackSeconds: number, releaseSeconds: number): Timbre => ({
  partials,
  attackSeconds,
  releaseSeconds,
});

export const TIMBRES = {
  pad: timbre(doubled(harmonics([1, 0.3, 0.12, 0.04]), 0.003), 2, 2.5),
  strings: timbre(doubled(harmonics([1, 0.55, 0.35, 0.2, 0.12, 0.07]), 0.004), 0.25, 0.5),
  bowed: timbre(harmonics([1, 0.7, 0.5, 0.35, 0.25, 0.15, 0.1, 0.06], 4), 0.015, 0.08),
  piano: timbre(harmonics([1, 0.45, 0.2, 0.11, 0.05, 0.03], 1.3, 0.8), 0.006, 0.9),
  electricPiano: timbre([...doubled(harmonics([1, 0.22, 0.06], 0.9, 1.2), 0.002), [7, 0.03, 14]], 0.008, 0.4),
  lute: timbre(harmonics([1, 0.7, 0.45, 0.3, 0.16, 0.1, 0.06], 2.6, 1.7), 0.003, 0.6),
  recorder: timbre(harmonics([1, 0.07, 0.18, 0.02, 0.04], 0.2), 0.04, 0.09),
  marimba: timbre(
    [
      [1, 1, 5],
      [4, 0.22, 16],
      [9.2, 0.04, 35],
    ],
    0.003,
    0.5,
  ),
  // A hanging tube's overtones are not whole multiples of its pitch.
  chime: timbre(
    [
      [1, 0.7, 0.9],
      [1.002, 0.3, 1],
      [2.76, 0.22, 2.2],
      [5.4, 0.06, 5],
    ],
    0.004,
    3,
  ),
  brass: timbre(
    doubled(harmonics([1, 0.85, 0.65, 0.45, 0.3, 0.2, 0.12, 0.07], 0.1, 0.08), 0.005),
    0.06,
    0.25,
  ),
  synth: timbre(doubled(harmonics([1, 0.5, 0.33, 0.25, 0.2, 0.16, 0.12], 0.8, 0.9), 0.007), 0.006, 0.15),
  // Small speakers cannot play a bass's fundamental, so its overtones carry it.
  bass: timbre(harmonics([1, 0.6, 0.28, 0.12], 1.4, 1.4), 0.008, 0.08),
} satisfies Record<string, Timbre>;
