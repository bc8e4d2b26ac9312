import { type Caller, clamp, HomieError } from "@homie/core";
import {
  type Adjustment,
  applyTrim,
  endOf,
  levelsAt,
  type Sense,
  stepsOf,
  type Trim,
} from "@homie/experiences";
import type { Run } from "../runs/run.js";
import { titleOf } from "../runs/summary.js";
import type { Desk } from "./desk.js";

/** The levels that a trim gives now, and the steps that it leaves to come. */
function outlook(run: Run, trim: Trim, nowMs: number): string {
  const steps = applyTrim(run.score, trim);
  return JSON.stringify([
    Object.keys(run.devices).map((id) => levelsAt(stepsOf(steps, id), nowMs)),
    steps.filter((step) => endOf(step) > nowMs),
  ]);
}

/** Undefined if the run has no such device left: the words may still do as a plain request. */
export async function adjust(
  { controls, memory }: Desk,
  run: Run,
  word: string,
  by: Adjustment,
  caller: Caller,
): Promise<string | undefined> {
  const { trim } = run;
  const nowMs = controls.timeMs(run);
  const wanted: Sense[] = [
    ...(by.brightness || by.warmth ? (["light"] as const) : []),
    ...(by.volume ? (["sound"] as const) : []),
  ];
  const senses = wanted.filter((sense) =>
    Object.values(run.devices).some((device) => device.sense === sense && !device.left),
  );
  if (senses.length === 0) return undefined;

  // What a factor has beyond full brightness does not count, or "dimmer" would first have to use it up.
  const brightest = Math.max(
    1,
    ...Object.keys(run.devices).map((id) => levelsAt(stepsOf(run.score, id), nowMs).brightness ?? 0),
  );
  const effective = (by.brightness ?? 1) < 1 ? Math.min(trim.brightness, 100 / brightest) : trim.brightness;
  const trimmed = {
    ...trim,
    brightness: clamp(effective * (by.brightness ?? 1), 0.05, 10),
    volume: clamp(trim.volume * (by.volume ?? 1), 0.05, 3),
    warmth: clamp(trim.warmth + (by.warmth ?? 0), -1, 1),
  };
  const isComposed =
    Object.values(run.agents).every(({ status }) => status !== "briefed") && run.state !== "planning";
  if (isComposed && outlook(run, trimmed, nowMs) === outlook(run, trim, nowMs))
    throw new HomieError("nothing_to_change", `${titleOf(run)} cannot get any ${word}.`);
  await controls.resume(run, run.caller);
  run.trim = { ...run.trim, brightness: trimmed.brightness, volume: trimmed.volume, warmth: trimmed.warmth };
  memory.adjusted(run, caller, trim);
  await controls.replay(run, `Make it ${word}`, senses);
  return `${titleOf(run)} is ${word} from here on.`;
}
