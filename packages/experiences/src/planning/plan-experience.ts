import { formatDuration, HomieError, listOf } from "@homie/core";
import type { Context } from "../context.js";
import { defaultValues } from "../format/check-meaning.js";
import { holds, type Moment } from "../format/conditions.js";
import type { Experience, Parts } from "../format/experience.js";
import { fillIn, type Values } from "../format/parameters.js";
import { partsOf } from "../format/parts.js";
import { type Brief, isBasicSense, type Plan, type Reaction, SENSES, type Stage } from "../plan.js";
import { joinLate } from "./join-late.js";
import { noBrighter, withoutUnlit } from "./only-dimming.js";
import { devicesFor, type Placing, roomsOf, sensesOf, setStage } from "./stage.js";
import { stepsFor } from "./steps.js";

export interface Wishes extends Placing {
  /** The household's and the request's. They stand in for the defaults, and variations still apply. */
  parameters?: Values;
  /** Nobody has just asked for it, as with a schedule: someone may be asleep, or watching the screen. */
  unattended?: boolean;
  /** Senses that the household keeps out of it. */
  without?: readonly string[];
}

const SENSE_OF_KIND = { lamp: "light", plug: "light", speaker: "sound", screen: "screen", other: "" };

type Section = Parts & { name: string; startMs: number };

function timePhases(phases: Experience["phases"]): Section[] {
  let nextMs = 0;
  return phases.map((phase) => {
    const startMs = nextMs;
    nextMs += phase.length ?? 0;
    return { ...phase, startMs };
  });
}

function briefsFor(sections: readonly Section[], stage: Stage, moment: Moment, joinMs = 0): Brief[] {
  return sensesOf(stage).flatMap((sense): Brief | [] => {
    const parts = sections.flatMap((section) => {
      const part = partsOf(section).find((its) => its.sense === sense)?.part;
      return part && holds(part.when, moment)
        ? { ...part, name: section.name, startMs: section.startMs }
        : [];
    });
    const steps = parts
      .flatMap(({ cues, startMs }) => stepsFor(sense, cues, stage, startMs))
      .sort((a, b) => a.atMs - b.atMs);
    const devices = devicesFor(sense, stage).map((device) => device.id);
    const lines = parts.flatMap(({ name, startMs, brief }) =>
      brief && startMs >= joinMs ? `From ${formatDuration(startMs - joinMs)} (${name}): ${brief}` : [],
    );
    if (devices.length === 0 || steps.length + lines.length + parts.flatMap(({ cues }) => cues).length === 0)
      return [];
    // A fan is no reason to brief a specialist whose every cue is for blinds.
    if (!isBasicSense(sense) && steps.length === 0 && parts.some(({ cues }) => cues.length > 0)) return [];
    for (const {
      devices: [lamp],
      lagMs,
    } of sense === "light" ? stage.lamps : []) {
      if (lamp && lagMs > 0) lines.push(`${lamp.room} does the same, ${formatDuration(lagMs)} behind.`);
    }
    return { sense, text: lines.join("\n"), devices, steps: joinLate(steps, joinMs) };
  });
}

const eachApart = ({ joined = [], apart = [], ...stage }: Stage): Stage => ({
  ...stage,
  apart: [...joined, ...apart],
});

/** Speakers join before anything plays on them. */
function withJoining(brief: Brief, { speaker, joined = [] }: Stage): Brief {
  if (brief.sense !== "sound" || !speaker || joined.length === 0) return brief;
  const join = joined.map(({ id }) => id);
  return {
    ...brief,
    text: `${brief.text}\n${speaker.id} leads ${listOf(join, join.length)}. Play on the leader alone; each has its own volume.`,
    steps: [{ sense: "sound", atMs: 0, targets: [speaker.id], join }, ...brief.steps],
  };
}

function startingValues(experience: Experience, { score }: Context, wishes: Wishes): Values {
  const fromHouse = Object.entries(experience.parameters).flatMap(([name, { takes }]) =>
    takes === "team_colors" && score?.colors ? [[name, score.colors] as const] : [],
  );
  return { ...defaultValues(experience), ...Object.fromEntries(fromHouse), ...wishes.parameters };
}

/** The built-in plan: the experience's own cues, shaped by the context and fitted to the devices there are. */
export function planExperience(experience: Experience, context: Context, wishes: Wishes): Plan {
  const { without = [] } = wishes;
  const devices = (experience.only_dims ? withoutUnlit(context.devices) : context.devices).filter(
    ({ of, kind }) => !without.includes(of?.sense ?? SENSE_OF_KIND[kind]),
  );
  const { stage, lacks } = setStage({ ...context, devices }, wishes, {
    lagMs: experience.second_room_lag,
    awaitsLamps: experience.purpose === "wake_up",
    unattended: wishes.unattended,
    urgent: experience.purpose === "security",
  });
  const asked: Moment = {
    context,
    room: wishes.rooms[0] ?? "",
    values: startingValues(experience, context, wishes),
    screenBusy: stage.screen?.busy ?? false,
  };
  const variations = experience.variations.filter(({ when }) => holds(when, asked));
  const moment = {
    ...asked,
    values: variations.reduce<Values>((sofar, { set }) => ({ ...sofar, ...set }), asked.values),
  };
  const phases = timePhases(
    fillIn(experience.phases, moment.values).filter(({ when }) => holds(when, moment)),
  );
  if (phases.length === 0)
    throw new HomieError(
      "no_phase",
      `No phase of ${experience.name} applies right now. Look at their "when" conditions.`,
    );
  const joinAt = variations.findLast((variation) => variation.start_at)?.start_at;
  const joinMs = phases.find((phase) => phase.name === joinAt)?.startMs ?? 0;

  const together: Stage = { ...stage, lamps: stage.lamps.map((room) => ({ ...room, lagMs: 0 })) };
  const reactions = fillIn(experience.reactions, moment.values).map(
    (reaction): Reaction => ({
      name: reaction.name,
      on: reaction.on,
      said: reaction.said,
      briefs: briefsFor([{ ...reaction, startMs: 0 }], together, moment),
    }),
  );
  const leftOut = SENSES.flatMap((sense) =>
    phases.some((phase) => phase[sense]) && !without.includes(sense) ? lacks[sense] : [],
  );
  const briefs = briefsFor(phases, stage, moment, joinMs).map((brief) =>
    experience.only_dims ? noBrighter(brief, stage) : brief,
  );
  const takesScreen = stage.screen?.busy && briefs.some(({ sense }) => sense === "screen");
  if (!stage.scoreSensor && reactions.some(({ on }) => on.includes("score_rises"))) {
    leftOut.push("There is no score to follow: name a sensor as context.score_sensor in homie.yaml.");
  }
  return {
    experience: experience.id,
    title: experience.name,
    intention: experience.intention,
    rooms: roomsOf(wishes),
    purpose: experience.purpose,
    pack: experience.pack,
    message: fillIn(experience.message, moment.values),
    following: experience.follows && {
      lingerMs: experience.follows.linger,
      steps: briefsFor(phases, eachApart(stage), moment, joinMs).flatMap(({ steps }) => steps),
    },
    longestMs: experience.longest,
    compensates: experience.compensate,
    narrated: experience.narrated,
    stage,
    reactions,
    phases: phases
      .filter((phase) => phase.startMs >= joinMs)
      .map(({ name, startMs, light }) => ({ name, startMs: startMs - joinMs, scene: light?.scene })),
    briefs: briefs.map((brief) => (experience.follows ? { ...brief, steps: [] } : withJoining(brief, stage))),
    reasons: [
      ...variations.map((variation) => fillIn(variation.because, moment.values)),
      ...(takesScreen ? [`It takes over ${stage.screen?.name}.`] : []),
    ],
    leftOut,
  };
}
