import { formatDuration, minutes } from "@homie/core";
import { endOf, levelsAt, type Step, stepsOf } from "@homie/experiences";
import type { Job } from "./job.js";

const STARTLING = { brightness: 50, volume: 40 };

/** Holds a model's cues to its brief. It catches the slips that would spoil a run, and leaves taste alone. */
export function reviewSteps({ run, brief, atMs }: Job, steps: readonly Step[]): string | undefined {
  if (
    steps.some((step) => step.sense === "sound" && step.play && step.volume === 0) &&
    !steps.some((step) => step.sense === "sound" && step.volume)
  ) {
    return "the music is at volume 0 and never rises";
  }
  const lastPhaseMs = run.plan.phases.at(-1)?.startMs ?? 0;
  if (
    atMs > 0 ||
    run.plan.purpose !== "wake_up" ||
    lastPhaseMs < minutes(3) ||
    brief.sense === "screen" ||
    steps.length === 0
  )
    return undefined;

  const startMs = Math.min(...steps.map((step) => step.atMs));
  const early = brief.devices.map((device) => levelsAt(stepsOf(steps, device), startMs + lastPhaseMs / 20));
  if (
    early.some(
      ({ brightness = 0, volume = 0 }) => brightness > STARTLING.brightness || volume > STARTLING.volume,
    )
  ) {
    return `this is a wake-up of ${formatDuration(lastPhaseMs)}, and your cues would startle someone at its start; delay and duration are in seconds`;
  }
  const endsEarly = brief.sense === "light" && Math.max(...steps.map(endOf)) - startMs < lastPhaseMs / 4;
  return endsEarly
    ? `the light should change for ${formatDuration(lastPhaseMs)}, and your cues end long before; delay and duration are in seconds`
    : undefined;
}
