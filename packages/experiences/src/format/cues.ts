import {
  type Color,
  colorField,
  durationMsField,
  parseColor,
  percentField,
  readWith,
  toKey,
} from "@homie/core";
import { z } from "zod";
import { ROLES } from "../context.js";

export const LIGHT_EFFECTS = [
  "flicker",
  "pulse",
  "breathe",
  "color_cycle",
  "lightning",
  "celebration",
] as const;

/** A list, or one text such as "red and white", so that a parameter can hold several. */
function parseColors(written: string | number | (string | number)[]): Color[] {
  const listed = Array.isArray(written) ? written : String(written).split(/,(?![^(]*\))|\band\b|&/i);
  return listed.filter((color) => String(color).trim() !== "").map(parseColor);
}

const at = durationMsField.default(0).describe("When, from the start of the phase, such as 30 s.");
const over = durationMsField.optional().describe("How long the change takes, or how long an effect lasts.");
const colorList = z.union(
  [z.string(), z.number(), z.array(z.union([z.string(), z.number()])).max(8)],
  "must be a list of colours.",
);
const colors = colorList.transform(readWith(parseColors)).optional();
const words = z.string().trim().min(1).max(400);

const lightCue = z.strictObject({
  at,
  lamps: z
    .enum(["all", ...ROLES])
    .default("all")
    .describe("Which lamps, by role."),
  only_one: z.boolean().optional().describe("Just one of those lamps."),
  brightness: percentField.optional().describe("0 is off."),
  color: colorField.optional().describe("A word, a CSS name, hex or kelvin."),
  colors: colors.describe("Dealt out among the lamps, or played by the effect."),
  effect: z.enum(LIGHT_EFFECTS).optional(),
  over,
});

const soundCue = z.strictObject({
  at,
  play: words.optional().describe("A mood, a playlist's name or a URL."),
  volume: percentField.optional(),
  over,
  effect: words.optional().describe("A short sound over the music, such as horn."),
  say: words.optional(),
  stop: z.boolean().optional().describe("Ends the music."),
});

const screenCue = z.strictObject({
  at,
  show: words.describe("weather, calendar, clock, score, board, camera, timer 40 s, a scene's name, or off."),
  title: words.optional(),
  text: words.optional(),
  colors: colors.describe("The scene's palette."),
});

// The other keys are the action's fields, which only the device's own tool can check.
const actionCue = z
  .object({
    at,
    devices: words
      .transform(toKey)
      .optional()
      .describe("Which of the agent's devices, such as fan. All unless given."),
    action: words.transform(toKey).describe("An action of the device's own tool."),
  })
  .catchall(
    z.union([z.string().max(400), z.number(), z.boolean()], "must be text, a number, true or false."),
  );

/** A cue of each sense, once its parameters are filled in. */
export const CUE_SCHEMAS = { light: lightCue, sound: soundCue, screen: screenCue, further: actionCue };

export type LightCue = z.output<typeof lightCue>;
