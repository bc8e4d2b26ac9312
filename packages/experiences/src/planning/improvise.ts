import { hours, toKey } from "@homie/core";
import type { Context } from "../context.js";
import { type Plan, SENSES } from "../plan.js";
import { narrate } from "../story/narrate.js";
import { devicesFor, type Placing, roomsOf, sensesOf, setStage } from "./stage.js";

const LONGEST_MS = hours(2);
const QUIET_VOLUME = 20;

/** A frame for a request that is in no library. Its steps, for when a model fails, are what motifs make of the words. */
export function improvise(title: string, request: string, context: Context, placing: Placing): Plan {
  const { stage, lacks } = setStage(context, placing);
  const told = narrate(request, [], stage).briefs.flatMap((brief) => brief.steps);
  const briefs = sensesOf(stage).map((sense) => ({
    sense,
    text: request,
    devices: devicesFor(sense, stage).map((device) => device.id),
    steps: told
      .filter((step) => step.sense === sense)
      .map((step) => (step.sense === "sound" && step.play ? { ...step, volume: QUIET_VOLUME } : step)),
  }));
  return {
    experience: toKey(title),
    title,
    intention: request,
    rooms: roomsOf(placing),
    longestMs: LONGEST_MS,
    compensates: false,
    narrated: false,
    stage,
    reactions: [],
    phases: [{ name: "active", startMs: 0 }],
    briefs: briefs.filter((brief) => brief.devices.length > 0),
    reasons: [],
    leftOut: SENSES.flatMap((sense) => lacks[sense]),
  };
}
