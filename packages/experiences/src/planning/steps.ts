import { validate } from "@homie/core";
import type { Device } from "../context.js";
import { CUE_SCHEMAS, type LightCue } from "../format/cues.js";
import type { LightStep, Sense, Step } from "../plan.js";
import { castRoles, lampsFor } from "./casting.js";
import { devicesFor, type Stage } from "./stage.js";

function lightSteps(
  { at, lamps: role, over, color, colors, effect, brightness }: LightCue,
  lamps: readonly Device[],
  startMs: number,
): LightStep[] {
  const targets = lampsFor(role, castRoles(lamps)).map((lamp) => lamp.id);
  const step: LightStep = { sense: "light", atMs: startMs + at, targets, brightness, overMs: over };
  if (effect) return [{ ...step, effect, colors: colors ?? (color && [color]) }];
  if (!colors?.length) return [{ ...step, color }];
  return colors.map((dealt, turn) => ({
    ...step,
    color: dealt,
    targets: targets.filter((_, index) => index % colors.length === turn),
  }));
}

/** A written cue, with its parameters filled in, as steps for the devices of this stage. */
export function stepsFor(
  sense: Sense,
  written: unknown,
  stage: Stage,
  startMs: number,
  secondRoomLagMs: number,
): Step[] {
  const targets = devicesFor(sense, stage);
  const steps = ((): Step[] => {
    switch (sense) {
      case "light": {
        const cue = validate(CUE_SCHEMAS.light, written);
        return stage.lamps.flatMap((lamps, place) =>
          lightSteps(cue, lamps, startMs + place * secondRoomLagMs),
        );
      }
      case "sound": {
        const { at, over, ...change } = validate(CUE_SCHEMAS.sound, written);
        return [{ sense, atMs: startMs + at, targets, overMs: over, ...change }];
      }
      case "screen": {
        const { at, ...change } = validate(CUE_SCHEMAS.screen, written);
        return [{ sense, atMs: startMs + at, targets, ...change }];
      }
    }
  })();
  return steps.filter((step) => step.targets.length > 0);
}
