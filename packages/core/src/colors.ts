import { createRequire } from "node:module";
import type * as Culori from "culori";
import { HomieError } from "./errors.js";
import { didYouMean, quote, toKey } from "./text.js";
import { clamp, tidy } from "./units.js";

// culori's one-file build loads several times faster than its few hundred modules.
const culori = createRequire(import.meta.url)("culori/require") as typeof Culori;

export type Rgb = readonly [red: number, green: number, blue: number];
/** A white is kept as a temperature, because lamps make it with other diodes than a colour. */
export type Color = { kelvin: number } | { rgb: Rgb };

const KELVIN_RANGE = { lowest: 1000, highest: 12_000 } as const;

export const COLOR_WORDS: Readonly<Record<string, Color>> = {
  deep_orange: { rgb: [255, 80, 0] },
  warm_orange: { rgb: [255, 120, 20] },
  soft_orange: { rgb: [255, 160, 70] },
  amber: { rgb: [255, 176, 20] },
  soft_yellow: { rgb: [255, 214, 120] },
  candlelight: { kelvin: 1900 },
  warm_white: { kelvin: 2700 },
  soft_white: { kelvin: 3000 },
  neutral_white: { kelvin: 4000 },
  white: { kelvin: 4500 },
  bright_white: { kelvin: 5000 },
  daylight_white: { kelvin: 5500 },
  daylight: { kelvin: 5500 },
  cool_white: { kelvin: 6000 },
};

const toRgb = ({ r, g, b }: Culori.Rgb): Rgb => [toByte(r), toByte(g), toByte(b)];
// CSS may leave a channel out, with "none".
const toByte = (share: number): number => Math.round(clamp(share || 0, 0, 1) * 255);
const fromRgb = ([r, g, b]: Rgb): Culori.Rgb => ({ mode: "rgb", r: r / 255, g: g / 255, b: b / 255 });

/** culori throws on some unfinished functions. */
function readCss(css: string): Culori.Rgb | undefined {
  try {
    return culori.rgb(css);
  } catch {
    return undefined;
  }
}

/** A white may be outside the range that lamps make. */
function readColor(text: string): Color | undefined {
  const key = toKey(text);
  if (Object.hasOwn(COLOR_WORDS, key)) return COLOR_WORDS[key];
  const kelvinText = /^(\d{1,5})\s*°?(?:k|kelvin)?$/.exec(text.replace(/^(\d{1,2})[, ](\d{3})/, "$1$2"))?.[1];
  if (kelvinText !== undefined) return { kelvin: Number(kelvinText) };
  const cssName = key.replaceAll("_", "");
  // culori takes any three hex letters with no "#" for a colour, and so would read "bed" as one.
  const parsed = Object.hasOwn(culori.colorsNamed, cssName)
    ? readCss(cssName)
    : /^(#|[0-9a-f]{6}$|[a-z]+\()/.test(text) && readCss(text);
  return parsed ? { rgb: toRgb(parsed) } : undefined;
}

const lampsMake = (color: Color | undefined): boolean =>
  color !== undefined &&
  ("rgb" in color || (color.kelvin >= KELVIN_RANGE.lowest && color.kelvin <= KELVIN_RANGE.highest));

/** For trying many words: a refusal from `parseColor` costs a search for what was meant. */
export const isColor = (text: string): boolean => lampsMake(readColor(tidy(text)));

/** Reads one of our words, a CSS name or function, hex, or kelvin (`2700`, `2700K`). */
export function parseColor(value: string | number): Color {
  const text = tidy(value);
  const color = readColor(text);
  if (color && "kelvin" in color && !lampsMake(color))
    throw new HomieError(
      "unknown_color",
      `${color.kelvin} K is not a white that lamps make. Give ${KELVIN_RANGE.lowest} to ${KELVIN_RANGE.highest}; warm white is 2700.`,
    );
  if (color) return color;
  const hint = didYouMean(text, [...Object.keys(COLOR_WORDS), ...Object.keys(culori.colorsNamed)]);
  throw new HomieError(
    "unknown_color",
    `${quote(String(value))} is not a colour.${hint} Use a word (warm_orange, warm_white, daylight_white), a CSS name, hex (#ff8800) or kelvin (2700K).`,
  );
}

/** A white is placed on the Planckian locus by Krystek's 1985 approximation, at full brightness. */
export function colorToRgb(color: Color): Rgb {
  if ("rgb" in color) return color.rgb;
  const t = clamp(color.kelvin, KELVIN_RANGE.lowest, KELVIN_RANGE.highest);
  const u =
    (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) /
    (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
  const v =
    (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) /
    (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
  const linear = culori.lrgb({ mode: "xyz65", x: (1.5 * u) / v, y: 1, z: (2 - 0.5 * u - 5 * v) / v });
  const peak = Math.max(linear.r, linear.g, linear.b);
  const scaled = (channel: number): number => Math.max(0, channel / peak);
  return toRgb(culori.rgb({ mode: "lrgb", r: scaled(linear.r), g: scaled(linear.g), b: scaled(linear.b) }));
}

export const colorToHex = (color: Color): string => culori.formatHex(fromRgb(colorToRgb(color)));

/** The colour as a lamp shows it: its brightness is set apart, so the strongest channel is full. */
function asLight(color: Color): Culori.Oklab {
  const [r, g, b] = colorToRgb(color);
  const peak = Math.max(r, g, b);
  return culori.oklab(
    peak === 0 ? fromRgb([255, 255, 255]) : { mode: "rgb", r: r / peak, g: g / peak, b: b / peak },
  );
}

/** Distance in OKLab, brightness aside. About 0.02 is just visible. */
export function colorDistance(first: Color, second: Color): number {
  const [a, b] = [asLight(first), asLight(second)];
  return Math.hypot(a.l - b.l, a.a - b.a, a.b - b.b);
}

/** The colour `share` of the way from one to the other: in mireds between whites, else in OKLab. */
export function mixColors(from: Color, to: Color, share: number): Color {
  if (share <= 0) return from;
  if (share >= 1) return to;
  const between = (start: number, end: number): number => start + (end - start) * share;
  if ("kelvin" in from && "kelvin" in to)
    return { kelvin: Math.round(1 / between(1 / from.kelvin, 1 / to.kelvin)) };
  const [a, b] = [asLight(from), asLight(to)];
  return {
    rgb: toRgb(
      culori.rgb({ mode: "oklab", l: between(a.l, b.l), a: between(a.a, b.a), b: between(a.b, b.b) }),
    ),
  };
}

/** The eye is most sensitive at the dim end, so it is the square root of the brightness that moves evenly. */
export const mixBrightness = (from: number, to: number, share: number): number =>
  (Math.sqrt(from) + (Math.sqrt(to) - Math.sqrt(from)) * share) ** 2;

/** The white within a range that looks most like the colour. */
export function nearestKelvin(color: Color, lowest: number, highest: number): number {
  if ("kelvin" in color) return Math.round(clamp(color.kelvin, lowest, highest));
  const steps = Array.from({ length: 41 }, (_, step) =>
    Math.round(1 / (1 / lowest + ((1 / highest - 1 / lowest) * step) / 40)),
  );
  const distances = steps.map((kelvin) => colorDistance(color, { kelvin }));
  return steps[distances.indexOf(Math.min(...distances))] ?? lowest;
}

/** Text that `parseColor` reads back: one of our words where one is very close, else kelvin or hex. */
export function describeColor(color: Color): string {
  const word = Object.entries(COLOR_WORDS).find(([, known]) =>
    "kelvin" in color
      ? "kelvin" in known && Math.abs(known.kelvin - color.kelvin) <= 50
      : colorDistance(known, color) < ("rgb" in known ? 0.02 : 0.005),
  );
  return word?.[0] ?? ("kelvin" in color ? `${Math.round(color.kelvin)}K` : colorToHex(color));
}
