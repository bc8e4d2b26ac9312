import { HomieError, parseColor, seconds } from "@homie/core";
import { type Entity, listAttribute, numberAttribute } from "../../home/entity.js";
import type { Levels } from "../../timeline/cue.js";
import { readLevels } from "../../timeline/levels.js";
import { durationSeconds, oneOf, percent, text, transitionMs } from "../fields.js";
import { type Action, CHANGES, command, type DeviceKind, fieldIf, writes } from "../kind.js";

const COLOR_MODES = ["hs", "xy", "rgb", "rgbw", "rgbww"];
const USUAL_STEP = 20;

/** How to write a colour for this lamp. Undefined if it has only one. */
function colorForms(light: Entity, modes: readonly string[]): string | undefined {
  const warmest = numberAttribute(light, "min_color_temp_kelvin") ?? 2000;
  const coolest = numberAttribute(light, "max_color_temp_kelvin") ?? 6535;
  if (modes.some((mode) => COLOR_MODES.includes(mode)))
    return "A word (warm_white, red), hex or kelvin (2700K)";
  return modes.includes("color_temp")
    ? `Whites only: a word (warm_white) or ${warmest}K to ${coolest}K`
    : undefined;
}

const toLevels = ({ brightness, color }: { brightness?: number; color?: string }): Levels => ({
  ...(brightness !== undefined && { brightness }),
  ...(color !== undefined && { color: parseColor(color) }),
});

/** A step from the level at the time of asking. Dimming never switches a lamp on, or off. */
const steps = (light: Entity, name: string, sign: 1 | -1): Action =>
  writes(
    name,
    { step: percent.describe(`Percentage points, ${USUAL_STEP} by default`).optional() },
    ({ step = USUAL_STEP }) => {
      const now = readLevels(light).brightness ?? 0;
      const lowest = Math.min(now, 1);
      return {
        type: "set",
        to: { brightness: Math.max(lowest, Math.min(100, Math.round(now + sign * step))) },
      };
    },
  );

export default {
  domains: ["light"],
  isPlain: true,
  actions(light, { timeline }) {
    const modes = listAttribute(light, "supported_color_modes");
    const dims = modes.some((mode) => mode !== "onoff" && mode !== "unknown");
    const colors = colorForms(light, modes);
    const levels = {
      ...fieldIf(dims, "brightness", percent),
      ...fieldIf(colors !== undefined, "color", text.describe(colors ?? "")),
    };
    // The timeline steps a lamp that cannot fade by itself.
    const fading = fieldIf(dims, "transition", transitionMs);
    const native = listAttribute(light, "effect_list");
    const effects = [...new Set(timeline.effectsOf(light))].filter(
      (effect) => dims || native.includes(effect),
    );
    return [
      writes("turn_on", { ...levels, ...fading }, (args) => ({
        type: "set",
        to: toLevels(args),
        transitionMs: args.transition,
      })),
      writes("turn_off", fading, (args) => ({
        type: "set",
        to: { brightness: 0 },
        transitionMs: args.transition,
      })),
      command(light, "toggle", "toggle", CHANGES),
      dims && steps(light, "brighten", 1),
      dims && steps(light, "dim", -1),
      dims &&
        writes("fade", { ...levels, duration: durationSeconds }, (args) => {
          const to = toLevels(args);
          if (Object.keys(to).length === 0)
            throw new HomieError("invalid_input", "fade needs a brightness or a color to end at.");
          return { type: "ramp", to, durationMs: seconds(args.duration) };
        }),
      effects.length > 0 &&
        writes(
          "play_effect",
          { effect: oneOf(effects), duration: durationSeconds.optional() },
          ({ effect, duration }) => ({
            type: "effect",
            effect,
            durationMs: duration === undefined ? undefined : seconds(duration),
          }),
        ),
    ];
  },
} satisfies DeviceKind;
