import { seconds } from "@homie/core";
import {
  applyTrim,
  endOf,
  isBasicSense,
  joinLate,
  narrowSteps,
  type Step,
  senseOf,
  shiftSteps,
  stepsFromNow,
} from "@homie/experiences";
import type { Cue } from "@homie/mcp";
import { planTimeMs, type Run } from "../runs/run.js";
import { stepOfCue } from "./cue-steps.js";
import type { Job } from "./job.js";

const EASE_MS = seconds(2);
// Less than this, and the steps are simply played from their start.
const LATE_MS = seconds(3);
const MOST_STEPS = 600;

/** The score as it is being played. */
export const trimmedScore = (run: Run, sense: string): Step[] =>
  applyTrim(
    run.score.filter((step) => senseOf(step) === sense),
    run.trim,
  );

export function addToScore(run: Run, steps: readonly Step[], nowMs: number): void {
  const score = [...run.score, ...steps].sort((a, b) => a.atMs - b.atMs);
  const spent = score
    .filter((step) => endOf(step) < planTimeMs(run, nowMs))
    .slice(0, Math.max(0, score.length - MOST_STEPS));
  run.score = score.filter((step) => !spent.includes(step));
}

/** Adds a job's own steps to the score, and gives them as they are to be played from now. */
export function takeSteps({ run, brief, atMs }: Job, nowMs: number): Step[] {
  addToScore(run, shiftSteps(brief.steps, atMs), nowMs);
  const lateMs = planTimeMs(run, nowMs) - atMs;
  return joinLate(applyTrim(brief.steps, run.trim), lateMs > LATE_MS * run.speed ? lateMs : 0);
}

/** The rest of the score, for the devices that can follow, and the cues that it replaces. */
export function replaySteps(
  { run, brief, replayFromMs = 0 }: Job,
  cues: readonly Cue[],
  nowMs: number,
): { steps: Step[]; stale: string[] } {
  // An offline device keeps its cues, and rejoins by them.
  const follows = (id: string): boolean => run.devices[id]?.left !== "offline";
  const steps = narrowSteps(
    stepsFromNow(trimmedScore(run, brief.sense), replayFromMs, planTimeMs(run, nowMs), EASE_MS * run.speed),
    follows,
  );
  const isReplaced = (cue: Cue): boolean =>
    follows(cue.entityId) &&
    (cue.status === "waiting" || (cue.change.type !== "perform" && isBasicSense(brief.sense))) &&
    (run.score.some(
      (step) => senseOf(step) === brief.sense && step.targets.includes(cue.entityId) && step.atMs > 0,
    ) ||
      stepOfCue(cue, run) !== undefined);
  return { steps, stale: cues.filter(isReplaced).map((cue) => cue.id) };
}
