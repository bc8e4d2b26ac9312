import type { Device } from "../context.js";
import type { Brief, Stage, Step } from "../plan.js";
import { isLight } from "./casting.js";
import { mergeSteps } from "./join-late.js";
import { devicesFor } from "./stage.js";

/** Leaves out the lamps that are off in a room that has light. A dark room keeps all, or nothing would be seen to start. */
export function withoutUnlit(devices: readonly Device[]): Device[] {
  const litRooms = new Set(devices.filter(({ brightness }) => brightness).map(({ room }) => room));
  return devices.filter((its) => !isLight(its) || its.brightness !== undefined || !litRooms.has(its.room));
}

/** Holds each lamp that is on to the brightness that it has now. */
export function noBrighter(brief: Brief, stage: Stage): Brief {
  const lit = devicesFor("light", stage).filter(({ brightness = 100 }) => brightness < 100);
  if (brief.sense !== "light" || lit.length === 0) return brief;
  const steps = brief.steps.flatMap((step): Step[] => {
    if (step.sense !== "light" || step.switches) return [step];
    return step.targets.map((target) => {
      const most = lit.find(({ id }) => id === target)?.brightness ?? 100;
      return { ...step, targets: [target], brightness: step.brightness && Math.min(step.brightness, most) };
    });
  });
  const limits = lit.map(({ id, brightness }) => `${id} ${brightness}%`).join(", ");
  return {
    ...brief,
    text: `${brief.text}\nMake no lamp brighter than it is now: ${limits}.`,
    steps: mergeSteps(steps),
  };
}
