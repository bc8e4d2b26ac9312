import { formatDuration, isRecord, minutes, seconds } from "@homie/core";
import { applyTrim, endOf, levelsAt, NO_TRIM, type Step, stepsOf } from "@homie/experiences";
import { WAKING } from "../learning/shaping.js";
import type { Job } from "./job.js";

const STARTLING = { brightness: 50, volume: 40 };
const DARK: Step = { sense: "light", atMs: 0, targets: [], brightness: 1 };
const IN_SECONDS = "delay and duration are in seconds";

/** How long the job's wake-up takes. Undefined for any other job. */
function wakeUpMs({ run, atMs }: Job): number | undefined {
  const lastPhaseMs = run.plan.phases.at(-1)?.startMs ?? 0;
  return atMs === 0 && run.plan.purpose === "wake_up" && lastPhaseMs >= minutes(3) ? lastPhaseMs : undefined;
}

/** Why a model's call must not be made. A sleeper cannot be unstartled, so this comes before it. */
export function vetCall(job: Job, input: Record<string, unknown>): string | undefined {
  const lengthMs = wakeUpMs(job);
  const values = isRecord(input.arguments) ? input.arguments : input;
  const read = (key: string): number =>
    Number.parseFloat(String(values[key] ?? values[`target_${key}`])) || 0;
  const arrivesMs = seconds(read("delay") + read("duration")) + read("transition");
  if (lengthMs !== undefined && "playlist" in values && arrivesMs === 0 && !read("volume"))
    return "a wake-up's music needs a volume, as the speaker may have been left loud";
  const flashes = /lightning|celebration/i.test(String(values.effect));
  const startles = flashes || read("brightness") > STARTLING.brightness || read("volume") > STARTLING.volume;
  if (lengthMs === undefined || !startles || arrivesMs > lengthMs / 10) return undefined;
  return `this is a wake-up of ${formatDuration(lengthMs)}, and that would startle someone at its start; ${IN_SECONDS}`;
}

const loudest = (steps: readonly Step[]): number =>
  Math.max(0, ...steps.map((step) => (step.sense === "sound" ? (step.volume ?? 0) : 0)));

/** Holds a model's cues to its brief. It catches the slips that would spoil a run, and leaves taste alone. */
export function reviewSteps(job: Job, steps: readonly Step[]): string | undefined {
  const sounds = steps.filter((step) => step.sense === "sound");
  if (sounds.some(({ play, volume }) => play && volume === 0) && !sounds.some(({ volume }) => volume))
    return "the music is at volume 0 and never rises";
  const lengthMs = wakeUpMs(job);
  if (lengthMs === undefined) return undefined;
  // As they will be played, with what has been learnt.
  const trim = { ...NO_TRIM, ...job.run.plan.trim };
  const [own, usual] = [applyTrim(steps, trim), applyTrim(job.brief.steps, trim)];
  if (sounds.length > 0 && loudest(own) < Math.min(WAKING.volume, loudest(usual)))
    return "the music would be too quiet to wake anyone";
  if (job.brief.sense !== "light") return undefined;
  const brightest = (among: readonly Step[]): number =>
    Math.max(
      ...job.brief.devices.map(
        (id) => levelsAt([DARK, ...stepsOf(among, id)], lengthMs * 1.5).brightness ?? 0,
      ),
    );
  const leastBrightness = Math.max(brightest(usual) / 2, Math.min(WAKING.brightness, brightest(usual)));
  if (steps.length > 0 && brightest(own) < leastBrightness)
    return `the light would be too dim to wake anyone after ${formatDuration(lengthMs)}; ${IN_SECONDS}`;
  const spanMs = Math.max(0, ...steps.map(endOf)) - Math.min(...steps.map((step) => step.atMs));
  return spanMs < lengthMs / 4
    ? `the light should change for ${formatDuration(lengthMs)}, and the cues end long before; ${IN_SECONDS}`
    : undefined;
}
