import { check, didYouMean, formatDuration, hours, quote } from "@homie/core";
import { SENSES, type Sense } from "../plan.js";
import { CUE_SCHEMAS } from "./cues.js";
import type { ExperienceFile } from "./experience.js";
import { fillIn, referencesIn, type Values } from "./parameters.js";

interface Fault {
  path: readonly PropertyKey[];
  message: string;
}

const LONGEST_RUN_MS = hours(12);
const CHANGES = ["brightness", "color", "colors", "effect", "play", "volume", "say", "show"];

export const defaultValues = ({ parameters }: ExperienceFile): Values =>
  Object.fromEntries(Object.entries(parameters).map(([name, parameter]) => [name, parameter.default]));

const unknown = (what: string, name: string, known: string[]): string =>
  `there is no ${what} named ${quote(name)}.${didYouMean(name, known)}`;

function checkCue(sense: Sense, written: unknown, values: Values, lengthMs: number | undefined): Fault[] {
  const names = Object.keys(values);
  const missing = referencesIn(JSON.stringify(written)).find((name) => !names.includes(name));
  if (missing) return [{ path: [], message: unknown("parameter", missing, names) }];
  const checked = check(CUE_SCHEMAS[sense], fillIn(written, values));
  if (!checked.ok) return checked.problems.map(({ message }) => ({ path: [], message }));
  if (!CHANGES.some((change) => change in checked.value))
    return [{ path: [], message: "this cue changes nothing." }];
  if (lengthMs !== undefined && checked.value.at >= lengthMs) {
    return [{ path: [], message: `it starts after its phase, which lasts ${formatDuration(lengthMs)}.` }];
  }
  return [];
}

/** Every cue, as it reads with these values. */
export function checkCues({ phases }: ExperienceFile, values: Values): Fault[] {
  return phases.flatMap((phase, index) =>
    SENSES.flatMap((sense) =>
      (phase[sense]?.cues ?? []).flatMap((cue, place) =>
        checkCue(sense, cue, values, phase.length).map(({ message }) => ({
          path: ["phases", index, sense, "cues", place],
          message,
        })),
      ),
    ),
  );
}

function checkPhases({ phases, longest }: ExperienceFile): Fault[] {
  const faults: Fault[] = [];
  for (const [index, { name, length }] of phases.entries()) {
    const path = ["phases", index];
    if (phases.findIndex((other) => other.name === name) < index)
      faults.push({ path, message: `two phases are named ${quote(name)}.` });
    if (!length && index < phases.length - 1)
      faults.push({ path, message: "every phase but the last needs a length, such as 5 min." });
  }
  const totalMs = phases.reduce((sum, phase) => sum + (phase.length ?? 0), 0);
  if (longest > LONGEST_RUN_MS)
    faults.push({ path: ["longest"], message: `the limit is ${formatDuration(LONGEST_RUN_MS)}.` });
  if (totalMs > longest || longest === 0) {
    faults.push({
      path: ["longest"],
      message: `the run would end before its phases do, at ${formatDuration(totalMs)}.`,
    });
  }
  return faults;
}

function checkVariations(experience: ExperienceFile): Fault[] {
  const defaults = defaultValues(experience);
  const phaseNames = experience.phases.map((phase) => phase.name);
  return experience.variations.flatMap(({ set, start_at }, index): Fault[] => {
    const path = ["variations", index];
    const stranger = Object.keys(set).find((name) => !Object.hasOwn(defaults, name));
    if (stranger)
      return [
        { path: [...path, "set", stranger], message: unknown("parameter", stranger, Object.keys(defaults)) },
      ];
    if (start_at && !phaseNames.includes(start_at))
      return [{ path: [...path, "start_at"], message: unknown("phase", start_at, phaseNames) }];
    return checkCues(experience, { ...defaults, ...set })
      .slice(0, 1)
      .map(({ message }) => ({ path: [...path, "set"], message }));
  });
}

/** What a file of the right shape can still get wrong. */
export function checkMeaning(experience: ExperienceFile): Fault[] {
  const faults = [...checkPhases(experience), ...checkCues(experience, defaultValues(experience))];
  return faults.length > 0 ? faults : checkVariations(experience);
}
