import { isBasicSense, type Step } from "@homie/experiences";
import type { Cue } from "@homie/mcp";
import type { Run } from "../runs/run.js";

/** A cue as a step of the run's score, so that a model's work can be trimmed, replayed and saved like the library's. */
export function stepOfCue({ entityId, change, startsAt }: Cue, run: Run): Step | undefined {
  if (!isBasicSense(run.devices[entityId]?.sense ?? "light")) return undefined;
  const timed = { targets: [entityId], atMs: Math.max(0, Math.round((startsAt - run.originAt) * run.speed)) };
  const inPlanTime = (ms: number | undefined): number | undefined =>
    ms ? Math.round(ms * run.speed) : undefined;
  switch (change.type) {
    case "set":
    case "ramp": {
      const { brightness, color, volume } = change.to;
      const overMs = inPlanTime(change.type === "ramp" ? change.durationMs : change.transitionMs);
      if (volume !== undefined) return { ...timed, sense: "sound", volume, overMs };
      return brightness !== undefined || color
        ? { ...timed, sense: "light", brightness, color, overMs }
        : undefined;
    }
    case "effect":
      return {
        ...timed,
        sense: "light",
        effect: change.effect,
        colors: change.colors,
        brightness: change.brightness,
        overMs: inPlanTime(change.durationMs),
      };
    case "perform": {
      const { playlist, volume, words } = change.data;
      if (typeof playlist === "string")
        return {
          ...timed,
          sense: "sound",
          play: playlist,
          volume: typeof volume === "number" ? volume : undefined,
        };
      return change.performer === "screen" && typeof words === "string"
        ? { ...timed, sense: "screen", show: words }
        : undefined;
    }
    case "call":
      return undefined;
  }
}
