import { defineTool, HomieError, parseColor, seconds } from "@homie/core";
import { z } from "zod";
import type { BridgeTool } from "../../parts.js";
import { EFFECT_NAMES } from "../../timeline/effects.js";
import type { ToolContext } from "../context.js";
import {
  colorOf,
  lightField,
  lightsNamed,
  percent,
  requestsFor,
  roomField,
  secondsField,
  toMs,
  WRITES,
} from "./fields.js";

const setLight = (context: ToolContext): BridgeTool => ({
  category: "light",
  listed: true,
  ...defineTool({
    name: "set_light",
    description: "Switch on, dim, colour or switch off lights now. Reports what each was seen to do.",
    annotations: { ...WRITES, idempotentHint: true },
    input: z.strictObject({
      light: lightField,
      brightness: percent.optional().describe("Percent; 0 is off"),
      color: z.string().optional().describe("warm_white, warm_orange, CSS name, hex or kelvin"),
      transition: z.number().min(0).optional().describe("Milliseconds"),
      room: z.string().optional(),
    }),
    run({ light, brightness, color, transition, room }, call) {
      const to = { brightness, color: colorOf(color) };
      const lights = lightsNamed(context, light, call.caller, room);
      return context.writer.write(call, requestsFor(lights, { type: "set", to, transitionMs: transition }));
    },
  }),
});

const scheduleTransition = (context: ToolContext): BridgeTool => ({
  category: "light",
  listed: true,
  ...defineTool({
    name: "schedule_transition",
    description:
      "Fade lights over duration seconds, after delay seconds. Either may be 0. Fades chain. Returns a cue id.",
    annotations: WRITES,
    input: z.strictObject({
      light: lightField,
      target_brightness: percent.optional().describe("Percent; 0 is off"),
      target_color: z.string().optional(),
      delay: secondsField,
      duration: secondsField,
      room: z.string().optional(),
    }),
    run({ light, target_brightness: brightness, target_color: color, delay, duration, room }, call) {
      if (brightness === undefined && color === undefined)
        throw new HomieError(
          "invalid_input",
          "There is nothing to fade to. Give target_brightness, target_color or both.",
        );
      const to = { brightness, color: colorOf(color) };
      const lights = lightsNamed(context, light, call.caller, room);
      return context.writer.write(
        call,
        requestsFor(lights, { type: "ramp", to, durationMs: seconds(duration) }, delay),
      );
    },
  }),
});

const playEffect = (context: ToolContext): BridgeTool => ({
  category: "light",
  listed: false,
  ...defineTool({
    name: "play_effect",
    description:
      "Animate lights: a candle or torch flicker, a pulse, slow breathing, a colour cycle, lightning or a celebration. With a duration they then return to what they were doing; with none it plays until it is cancelled or replaced.",
    annotations: WRITES,
    input: z.strictObject({
      light: lightField,
      effect: z
        .string()
        .describe(`${EFFECT_NAMES.join(", ")}, or a calm one of the lamp's own, such as candle`),
      colors: z.array(z.string()).max(12).optional().describe("Words, CSS names, hex or kelvin"),
      brightness: z.number().min(1).max(100).optional().describe("Percent; the lamp's own if absent"),
      duration: z.number().positive().optional().describe("Seconds"),
      delay: secondsField.optional().describe("Seconds"),
      room: roomField,
    }),
    run({ light, effect, colors, brightness, duration, delay, room }, call) {
      const change = {
        type: "effect",
        effect,
        colors: colors?.map(parseColor),
        brightness,
        durationMs: toMs(duration),
      } as const;
      return context.writer.write(
        call,
        requestsFor(lightsNamed(context, light, call.caller, room), change, delay),
      );
    },
  }),
});

export const lightTools = (context: ToolContext): BridgeTool[] => [
  setLight(context),
  scheduleTransition(context),
  playEffect(context),
];
