import { COLOR_WORDS, type Color, clamp, mixColors, parseColor, seededRandom, toKey } from "@homie/core";
import type { Levels } from "./cue.js";

/** What an effect is played with. */
export interface Look {
  brightness: number;
  /** Empty leaves the lamp's colour alone. */
  colors: readonly Color[];
  /** The same number in [0, 1) whenever it is given the same count. */
  chance(count: number): number;
}

export interface Effect {
  /** How long a frame lasts, in real time whatever the group's speed. */
  frameMs: number;
  /** Whether a lamp that can should fade from frame to frame. */
  smooth: boolean;
  /** Whether it moves the brightness. */
  dims: boolean;
  /** For when it is given none. */
  colors: readonly Color[];
  frame(count: number, look: Look): Levels;
}

const RAINBOW = ["red", "orange", "lime", "cyan", "blue", "magenta"].map(parseColor);
const FLASH_WHITE = COLOR_WORDS.cool_white;

const nth = (colors: readonly Color[], count: number): Color | undefined => colors[count % colors.length];

/** Rises and falls between a share of the brightness and all of it, with a new colour each time round. */
const wave = (frameMs: number, frames: number, lowShare: number): Effect => ({
  frameMs,
  smooth: true,
  dims: true,
  colors: [],
  frame(count, { brightness, colors }) {
    const height = (1 + Math.cos((2 * Math.PI * count) / frames)) / 2;
    const color = nth(colors, Math.round(count / frames));
    return { brightness: brightness * (lowShare + (1 - lowShare) * height ** 1.5), color };
  },
});

const FRAMES_PER_STRIKE = 20;
const FRAMES_PER_COLOR = 5;

const EFFECTS: Readonly<Record<string, Effect>> = {
  flicker: {
    frameMs: 400,
    smooth: true,
    dims: true,
    colors: [],
    frame(count, look) {
      const { brightness, colors } = look;
      const sway = 0.6 * look.chance(count) + 0.4 * look.chance(-1 - Math.floor(count / 4));
      const color = nth(colors, Math.floor(look.chance(count + 1e6) * colors.length));
      return { brightness: brightness * (0.65 + 0.45 * sway), color };
    },
  },
  pulse: wave(500, 4, 0.25),
  breathe: wave(750, 8, 0.3),
  color_cycle: {
    frameMs: 1000,
    smooth: true,
    dims: false,
    colors: RAINBOW,
    frame(count, { brightness, colors }) {
      const leg = Math.floor(count / FRAMES_PER_COLOR);
      const [from, to] = [nth(colors, leg), nth(colors, leg + 1)];
      return { brightness, color: from && to && mixColors(from, to, count / FRAMES_PER_COLOR - leg) };
    },
  },
  lightning: {
    frameMs: 300,
    smooth: false,
    dims: true,
    colors: FLASH_WHITE ? [FLASH_WHITE] : [],
    frame(count, look) {
      const strike = Math.floor(count / FRAMES_PER_STRIKE);
      // The first comes at once, so that a short effect has one.
      const strikesAt = strike === 0 ? 1 : Math.floor(look.chance(strike) * (FRAMES_PER_STRIKE - 5));
      const since = (count % FRAMES_PER_STRIKE) - strikesAt;
      const flashes = since === 0 || (since === 2 && look.chance(-1 - strike) < 0.6);
      const gloom = Math.min(look.brightness, 12);
      return { brightness: flashes ? Math.max(look.brightness, 80) : gloom, color: nth(look.colors, strike) };
    },
  },
  celebration: {
    frameMs: 500,
    smooth: false,
    dims: true,
    colors: RAINBOW,
    frame: (count, look) => ({
      brightness: Math.max(look.brightness, 70) * (count % 2 === 0 ? 1 : 0.55),
      color: nth(look.colors, count + Math.floor(look.chance(0) * look.colors.length)),
    }),
  },
};

export const EFFECT_NAMES = Object.keys(EFFECTS);

export function effectNamed(name: string): Effect | undefined {
  const key = toKey(name).replace("colour", "color");
  return Object.hasOwn(EFFECTS, key) ? EFFECTS[key] : undefined;
}

export function effectFrame(effect: Effect, count: number, seed: number, look: Omit<Look, "chance">): Levels {
  const chance = (index: number): number => seededRandom(seed + Math.imul(index, 7919))();
  const { brightness = look.brightness, color } = effect.frame(count, { ...look, chance });
  return { brightness: clamp(brightness, 1, 100), color };
}
