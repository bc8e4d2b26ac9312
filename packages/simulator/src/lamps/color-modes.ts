import { type Color, clamp, type Rgb } from "@homie/core";
import type { Attributes } from "../hub/types.js";

// Home Assistant's own conversions, rounding included: a client must live with what they lose.

type Pair = [number, number];

/** The attribute that holds each mode's colour, in the order in which Home Assistant prefers them. */
export const COLOR_KEYS = {
  rgb: "rgb_color",
  rgbw: "rgbw_color",
  rgbww: "rgbww_color",
  hs: "hs_color",
  xy: "xy_color",
  color_temp: "color_temp_kelvin",
} as const;

export type ColorMode = keyof typeof COLOR_KEYS;
export const COLOR_MODES = Object.keys(COLOR_KEYS) as ColorMode[];

const round3 = (value: number): number => Math.round(value * 1000) / 1000;
const mapRgb = ([r, g, b]: Rgb, change: (channel: number) => number): Rgb => [
  change(r),
  change(g),
  change(b),
];
const dot = ([a, b, c]: Rgb, [x, y, z]: Rgb): number => a * x + b * y + c * z;

function rgbToHs([r, g, b]: Rgb): Pair {
  const peak = Math.max(r, g, b);
  const span = peak - Math.min(r, g, b);
  if (span === 0) return [0, 0];
  const sixth = peak === r ? (g - b) / span : peak === g ? 2 + (b - r) / span : 4 + (r - g) / span;
  return [round3((sixth * 60 + 360) % 360), round3((span / peak) * 100)];
}

const hsToRgb = ([hue, saturation]: Pair): Rgb =>
  mapRgb([5, 3, 1], (offset) => {
    const sixth = (offset + hue / 60) % 6;
    return Math.round(255 * (1 - (saturation / 100) * clamp(Math.min(sixth, 4 - sixth), 0, 1)));
  });

function rgbToXy(rgb: Rgb): Pair {
  const linear = mapRgb(rgb, (byte) =>
    byte / 255 > 0.04045 ? ((byte / 255 + 0.055) / 1.055) ** 2.4 : byte / 255 / 12.92,
  );
  const x = dot([0.664511, 0.154324, 0.162028], linear);
  const y = dot([0.283881, 0.668433, 0.047685], linear);
  const sum = x + y + dot([0.000088, 0.07231, 0.986039], linear);
  return sum === 0 ? [0, 0] : [round3(x / sum), round3(y / sum)];
}

function xyToRgb([x, given]: Pair): Rgb {
  const y = given || 1e-11;
  const xyz: Rgb = [x / y, 1, (1 - x - y) / y];
  const linear: Rgb = [
    dot([1.656492, -0.354851, -0.255038], xyz),
    dot([-0.707196, 1.655397, 0.036152], xyz),
    dot([0.051713, -0.121364, 1.01153], xyz),
  ];
  const shares = mapRgb(linear, (share) =>
    Math.max(0, share <= 0.0031308 ? 12.92 * share : 1.055 * share ** (1 / 2.4) - 0.055),
  );
  return mapRgb(shares, (share) => Math.trunc((share / Math.max(1, ...shares)) * 255));
}

/** Tanner Helland's fit. */
function kelvinToRgb(kelvin: number): Rgb {
  const t = clamp(kelvin, 1000, 40_000) / 100;
  const red = t <= 66 ? 255 : 329.698727446 * (t - 60) ** -0.1332047592;
  const green =
    t <= 66 ? 99.4708025861 * Math.log(t) - 161.1195681661 : 288.1221695283 * (t - 60) ** -0.0755148492;
  const blue = t >= 66 ? 255 : t <= 19 ? 0 : 138.5177312231 * Math.log(t - 10) - 305.0447927307;
  return mapRgb([red, green, blue], (channel) => clamp(channel, 0, 255));
}

/** McCamy's approximation. */
function xyToKelvin([x, y]: Pair): number {
  const n = (x - 0.332) / (0.1858 - y);
  return Math.trunc(437 * n ** 3 + 3601 * n ** 2 + 6861 * n + 5517);
}

function scaledTo(peak: number, channels: number[]): number[] {
  const own = Math.max(...channels);
  return channels.map((channel) => (own ? Math.round((channel * peak) / own) : 0));
}

function toRgb(mode: ColorMode, value: unknown): Rgb {
  if (mode === "color_temp") return hsToRgb(rgbToHs(kelvinToRgb(Number(value))));
  if (mode === "hs") return hsToRgb(value as Pair);
  if (mode === "xy") return xyToRgb(value as Pair);
  const [r = 0, g = 0, b = 0, ...whites] = value as number[];
  const white = Math.max(0, ...whites);
  const [red = 0, green = 0, blue = 0] = scaledTo(Math.max(r, g, b, white), [
    r + white,
    g + white,
    b + white,
  ]);
  return [red, green, blue];
}

export function convertColor(from: ColorMode, value: unknown, to: ColorMode): unknown {
  if (from === to) return value;
  const rgb = toRgb(from, value);
  if (to === "rgb") return rgb;
  if (to === "hs") return rgbToHs(from === "color_temp" ? kelvinToRgb(Number(value)) : rgb);
  if (to === "xy") return rgbToXy(rgb);
  if (to === "color_temp") return xyToKelvin(from === "xy" ? (value as Pair) : rgbToXy(rgb));
  const white = Math.min(...rgb);
  return scaledTo(Math.max(...rgb), [
    ...rgb.map((channel) => channel - white),
    ...(to === "rgbw" ? [white] : [white, white]),
  ]);
}

/** The mode of the colour among these values. `color_mode` decides between several. */
export function colorModeIn(values: Attributes): ColorMode | undefined {
  const present = COLOR_MODES.filter((mode) => (values[COLOR_KEYS[mode]] ?? undefined) !== undefined);
  return present.find((mode) => mode === values.color_mode) ?? present[0];
}

/** The colour among `values` as the lamp can take it. Kelvin that was asked for is passed on unclamped. */
export function fitColor(
  values: Attributes,
  lamp: Attributes,
): { mode: ColorMode; value: unknown } | undefined {
  const from = colorModeIn(values);
  const supported = lamp.supported_color_modes as string[];
  const mode = [from, ...COLOR_MODES].find((candidate) => supported.includes(candidate ?? ""));
  if (!from || !mode) return undefined;
  const value = convertColor(from, values[COLOR_KEYS[from]], mode);
  const [lowest, highest] = [Number(lamp.min_color_temp_kelvin), Number(lamp.max_color_temp_kelvin)];
  return {
    mode,
    value: mode === "color_temp" && from !== mode ? clamp(Number(value), lowest, highest) : value,
  };
}

export function colorIn(values: Attributes): Color | undefined {
  const mode = colorModeIn(values);
  const value = mode && values[COLOR_KEYS[mode]];
  return mode && (mode === "color_temp" ? { kelvin: Number(value) } : { rgb: toRgb(mode, value) });
}
