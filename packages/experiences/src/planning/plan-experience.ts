import { formatDuration } from "@homie/core";
import type { Context } from "../context.js";
import { defaultValues } from "../format/check-meaning.js";
import { holds } from "../format/conditions.js";
import type { Experience } from "../format/experience.js";
import { fillIn, type Values } from "../format/parameters.js";
import { type Brief, type Plan, SENSES, type Sense } from "../plan.js";
import { joinLate } from "./join-late.js";
import { devicesFor, type Placing, type Stage, setStage } from "./stage.js";
import { stepsFor } from "./steps.js";

export interface Wishes extends Placing {
  /** The household's or the request's. They stand in for the defaults, and variations still apply. */
  parameters?: Values;
}

type TimedPhase = Experience["phases"][number] & { startMs: number };

function timePhases(phases: Experience["phases"]): TimedPhase[] {
  let nextMs = 0;
  return phases.map((phase) => {
    const startMs = nextMs;
    nextMs += phase.length ?? 0;
    return { ...phase, startMs };
  });
}

function briefFor(
  sense: Sense,
  phases: readonly TimedPhase[],
  stage: Stage,
  lagMs: number,
  joinMs: number,
): Brief {
  const steps = phases.flatMap((phase) =>
    (phase[sense]?.cues ?? []).flatMap((cue) => stepsFor(sense, cue, stage, phase.startMs, lagMs)),
  );
  const lines = phases.flatMap(({ name, startMs, [sense]: part }) =>
    part?.brief && startMs >= joinMs
      ? `From ${formatDuration(startMs - joinMs)} (${name}): ${part.brief}`
      : [],
  );
  const follower = stage.lamps[1]?.[0]?.room;
  if (sense === "light" && follower && lagMs > 0)
    lines.push(`${follower} does the same, ${formatDuration(lagMs)} behind.`);
  return {
    sense,
    text: lines.join("\n"),
    devices: devicesFor(sense, stage),
    steps: joinLate(
      steps.toSorted((a, b) => a.atMs - b.atMs),
      joinMs,
    ),
  };
}

/** The built-in plan: the experience's own cues, shaped by the context and fitted to the devices there are. */
export function planExperience(experience: Experience, context: Context, wishes: Wishes): Plan {
  const asked = { ...defaultValues(experience), ...wishes.parameters };
  const variations = experience.variations.filter(({ when }) => holds(when, context, wishes.room, asked));
  const values = variations.reduce<Values>((sofar, { set }) => ({ ...sofar, ...set }), asked);
  const phases = timePhases(
    fillIn(experience.phases, values).filter(
      ({ when }) => !when || holds(when, context, wishes.room, values),
    ),
  );
  const joinAt = variations.findLast((variation) => variation.start_at)?.start_at;
  const joinMs = phases.find((phase) => phase.name === joinAt)?.startMs ?? 0;

  const stage = setStage(context, wishes);
  const senses = SENSES.filter((sense) => phases.some((phase) => phase[sense]));
  return {
    experience: experience.id,
    title: experience.name,
    intention: experience.intention,
    rooms: wishes.secondRoom ? [wishes.room, wishes.secondRoom] : [wishes.room],
    purpose: experience.purpose,
    longestMs: experience.longest,
    phases: phases
      .filter((phase) => phase.startMs >= joinMs)
      .map(({ name, startMs, light }) => ({ name, startMs: startMs - joinMs, scene: light?.scene })),
    briefs: senses
      .map((sense) => briefFor(sense, phases, stage, experience.second_room_lag, joinMs))
      .filter((brief) => brief.devices.length > 0),
    reasons: variations.map((variation) => fillIn(variation.because, values)),
    leftOut: senses.flatMap((sense) => stage.lacks[sense]),
  };
}
