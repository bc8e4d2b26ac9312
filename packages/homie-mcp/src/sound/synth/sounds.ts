import { didYouMean, HomieError, listOf, quote, type Random, toKey } from "@homie/core";
import { birds, crowd, drips, fire, rain, rumble, wind } from "./ambience.js";
import { cheer, chime, growl, horn, thunder, windChimes } from "./effects.js";
import { playStyle } from "./music.js";
import { STYLES } from "./styles.js";
import type { Track, Work } from "./track.js";

export type Recipe = (track: Track, random: Random) => Work;

/** Every bed is this long, so that any can be layered. */
export const LOOP_SECONDS = 48;
const MOST_LAYERS = 4;

const ambience = { rain, fire, wind, birds, drips, rumble, crowd, thunder, horn, chimes: windChimes };
const music = Object.entries(STYLES).map(([name, style]): [string, Recipe] => [
  name,
  (track, random) => playStyle(style, track, random),
]);

/** Sounds that loop. */
export const BEDS: ReadonlyMap<string, Recipe> = new Map([...Object.entries(ambience), ...music]);

/** Sounds that play once. */
export const EFFECTS: ReadonlyMap<string, { recipe: Recipe; seconds: number }> = new Map([
  ["horn", { recipe: horn, seconds: 4 }],
  ["chimes", { recipe: chime, seconds: 4 }],
  ["thunder", { recipe: thunder, seconds: 8 }],
  ["crowd", { recipe: cheer, seconds: 6 }],
  ["rumble", { recipe: growl, seconds: 5 }],
  ...Object.entries({ rain, fire, wind, birds, drips }).map(
    ([name, recipe]) => [name, { recipe, seconds: 6 }] as const,
  ),
]);

const OTHER_NAMES = new Map(
  Object.entries({
    chime: "chimes",
    wind_chimes: "chimes",
    drip: "drips",
    birdsong: "birds",
    fireplace: "fire",
    soft_pad: "pad",
    cheer: "crowd",
    growl: "rumble",
    lofi: "lo_fi",
  }),
);

const soundName = (text: string): string => OTHER_NAMES.get(toKey(text)) ?? toKey(text);

export const isMusic = (bed: string): boolean => Object.hasOwn(STYLES, bed);

/** Reads "rain+pad". Undefined unless every layer is a bed; `bedsOf` may know more names than the beds' own. */
export function readLayers(
  text: string,
  bedsOf?: (name: string) => readonly string[] | undefined,
): string[] | undefined {
  const layers = text
    .split("+")
    .map((name) => (BEDS.has(soundName(name)) ? [soundName(name)] : bedsOf?.(name)));
  if (!layers.every((beds) => beds !== undefined)) return undefined;
  const distinct = [...new Set(layers.flat())];
  if (distinct.length > MOST_LAYERS)
    throw new HomieError(
      "too_many",
      `${quote(text)} has ${distinct.length} layers. Use at most ${MOST_LAYERS}.`,
    );
  return distinct;
}

export function readEffect(text: string): { name: string; seconds: number } {
  const name = soundName(text);
  const effect = EFFECTS.get(name);
  if (effect) return { name, seconds: effect.seconds };
  const names = [...EFFECTS.keys()];
  throw new HomieError(
    "unknown_sound",
    `There is no sound effect ${quote(text)}.${didYouMean(text, names)} Use one of: ${listOf(names)}.`,
  );
}
