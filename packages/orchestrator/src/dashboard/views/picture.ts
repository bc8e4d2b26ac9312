import { colorToHex, type Lane, minutes, OWNER, type Picture, type RunView } from "@homie/core";
import {
  applyTrim,
  endOf,
  isBasicSense,
  levelsAt,
  type Plan,
  plannedSteps,
  type Step,
  senseOf,
  stepsOf,
} from "@homie/experiences";
import type { Preview } from "../../kai/preview.js";
import type { Parts } from "../../parts.js";
import { planTimeMs, type Run } from "../../runs/run.js";
import { marksOf } from "../marks.js";
import { PLAIN_WHITE } from "./rooms.js";

const SAMPLES = 32;
const MOST_CORNERS = 60;

function captionOf(step: Step): string | undefined {
  if (step.sense === "screen") return step.show;
  if (step.sense === "light") return step.effect;
  if (step.sense === "further") return step.action;
  return step.stop ? "silence" : (step.play ?? step.effect ?? (step.say && "speech"));
}

/** Evenly along the lane, and on both sides of each step's start, so that a jump stays a jump. */
function levelsOf(steps: readonly Step[], spanMs: number): Lane["levels"] {
  const even = Array.from({ length: SAMPLES + 1 }, (_, index) => (index * spanMs) / SAMPLES);
  const corners = steps.slice(-MOST_CORNERS).flatMap((step) => [step.atMs - 1, step.atMs, endOf(step)]);
  const moments = [...new Set([...even, ...corners].map(Math.round))].filter(
    (atMs) => atMs >= 0 && atMs <= spanMs,
  );
  return moments
    .sort((a, b) => a - b)
    .map((atMs) => {
      const { brightness, color, volume = 0 } = levelsAt(steps, atMs);
      if (steps[0]?.sense === "light")
        return { atMs, percent: brightness ?? (color ? 50 : 0), color: colorToHex(color ?? PLAIN_WHITE) };
      const music = steps.findLast(
        (step) => step.sense === "sound" && step.atMs <= atMs && (step.play ?? step.stop),
      );
      return { atMs, percent: music?.sense === "sound" && music.stop ? 0 : volume };
    });
}

function draw(
  { bridge }: Parts,
  plan: Plan,
  steps: readonly Step[],
  reachedMs = 0,
): Omit<Picture, "brain" | "marks"> {
  let spanMs = Math.max(minutes(1), ...steps.map(endOf), ...plan.phases.map(({ startMs }) => startMs)) * 1.15;
  // The last phase holds for hours, and the picture makes room for it in a few jumps.
  while (spanMs < reachedMs * 1.05) spanMs *= 1.5;
  spanMs = Math.round(spanMs);
  const lanes = plan.briefs.flatMap(({ sense, devices }) =>
    devices.flatMap((id): Lane[] => {
      const [entity, own] = [
        bridge.home.entity(id),
        stepsOf(steps, id).filter((step) => senseOf(step) === sense),
      ];
      if (!entity || own.length === 0 || !bridge.policy.canSee(entity, OWNER)) return [];
      const captions = own.flatMap((step) => {
        const text = captionOf(step);
        return text ? { atMs: step.atMs, text: text.replaceAll("_", " ") } : [];
      });
      return [
        {
          id,
          name: entity.name,
          sense: isBasicSense(sense) ? sense : "further",
          captions,
          levels: sense === "light" || sense === "sound" ? levelsOf(own, spanMs) : [],
        },
      ];
    }),
  );
  return {
    title: plan.title,
    rooms: [...plan.rooms],
    reasons: [...plan.reasons],
    leftOut: [...plan.leftOut],
    spanMs,
    phases: plan.phases.map(({ name, startMs }) => ({ name, startMs })),
    lanes,
  };
}

export function previewPicture(parts: Parts, { plan, brain, lapse }: Preview): Picture {
  const leftOut = [...plan.leftOut, ...(lapse ? [lapse] : [])];
  return { ...draw(parts, plan, plannedSteps(plan)), brain, leftOut, marks: [] };
}

export function runView(parts: Parts, run: Run): RunView {
  const { id, state, phase, speed, startedAt, originAt, brain, summary } = run;
  // A device that has left keeps its lane.
  const steps =
    run.score.length > 0 ? applyTrim(run.score, { ...run.trim, without: [] }) : plannedSteps(run.plan);
  const marks = marksOf(parts, run);
  const reachedMs = run.state === "ended" ? marks.at(-1)?.atMs : planTimeMs(run, parts.bridge.clock.now());
  const picture = draw(parts, run.plan, steps, reachedMs);
  return {
    ...picture,
    id,
    state,
    phase,
    speed,
    startedAt,
    originAt,
    brain,
    summary,
    heldAt: run.pausedAt ?? run.endedAt,
    lanes: picture.lanes.map((lane) => ({ ...lane, left: run.devices[lane.id]?.left })),
    marks,
  };
}
