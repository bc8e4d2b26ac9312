import { stripVTControlCharacters } from "node:util";
import { type Color, colorToRgb, printable, type Rgb } from "@homie/core";

const { NO_COLOR, FORCE_COLOR } = process.env;
const colored = FORCE_COLOR ? FORCE_COLOR !== "0" : !NO_COLOR && process.stdout.isTTY;

/** Someone else's text, fit to stand in a column. */
export const plain = (text: string): string =>
  printable(stripVTControlCharacters(text).replace(/[\t\r]/g, " "));

const styled = (code: string, text: string): string => (colored ? `\u001b[${code}m${text}\u001b[0m` : text);

export const bold = (text: string): string => styled("1", text);
export const dim = (text: string): string => styled("2", text);
export const tint = (rgb: Rgb, text: string): string => styled(`38;2;${rgb.join(";")}`, text);

const SHADES = "░▒▓█";

/** One cell of a lamp's light. Without colour, its shade shows the brightness. */
export function glow(percent: number, color: Color = { kelvin: 3000 }): string {
  if (percent <= 0) return dim("·");
  if (!colored) return SHADES.charAt(Math.min(3, Math.floor(percent / 25)));
  const share = 0.25 + 0.75 * Math.sqrt(percent / 100);
  const [red, green, blue] = colorToRgb(color);
  return tint([Math.round(red * share), Math.round(green * share), Math.round(blue * share)], "█");
}

/** `7:05`, or `1:07:05`. */
export function stopwatch(ms: number): string {
  const total = Math.round(ms / 1000);
  const [hours, minutes, seconds] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const two = (count: number): string => String(count).padStart(2, "0");
  return hours > 0 ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

export interface JsonFlag {
  json?: boolean;
}

export function print({ json }: JsonFlag, data: unknown, text: () => string): void {
  console.log(json ? JSON.stringify(data, null, 2) : text());
}
