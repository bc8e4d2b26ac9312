import { check, didYouMean, formatDuration, hours, quote, toKey } from "@homie/core";
import { readDirection } from "../direction/read-direction.js";
import { isBasicSense } from "../plan.js";
import type { Condition } from "./conditions.js";
import { CUE_SCHEMAS } from "./cues.js";
import type { ExperienceFile, Parts } from "./experience.js";
import { fillIn, referencesIn, type Values } from "./parameters.js";
import { partsOf } from "./parts.js";

type Path = readonly PropertyKey[];

interface Fault {
  path: Path;
  message: string;
}

export const LONGEST_RUN_MS = hours(12);
const CHANGES = [
  "brightness",
  "color",
  "colors",
  "effect",
  "play",
  "volume",
  "say",
  "stop",
  "show",
  "action",
];
const MOST_FURTHER_SENSES = 8;

export const defaultValues = ({ parameters }: ExperienceFile): Values =>
  Object.fromEntries(Object.entries(parameters).map(([name, parameter]) => [name, parameter.default]));

const unknown = (what: string, name: string, known: string[]): string =>
  `there is no ${what} named ${quote(name)}.${didYouMean(name, known)}`;

/** Each phase and reaction, with where it stands in the file. */
const sectionsOf = ({
  phases,
  reactions,
  longest,
}: ExperienceFile): (Parts & { path: Path; length?: number; when?: Condition })[] => [
  ...phases.map((phase, index) => ({ ...phase, length: phase.length ?? longest, path: ["phases", index] })),
  ...reactions.map((reaction, index) => ({ ...reaction, path: ["reactions", index] })),
];

function checkCue(
  sense: string,
  written: Record<string, unknown>,
  values: Values,
  lengthMs: number | undefined,
): string[] {
  const names = Object.keys(values);
  const missing = referencesIn(JSON.stringify(written)).find((name) => !names.includes(name));
  if (missing) return [unknown("parameter", missing, names)];
  if (!isBasicSense(sense) && "delay" in written) return ['say when with "at", not "delay".'];
  const checked = check(CUE_SCHEMAS[isBasicSense(sense) ? sense : "further"], fillIn(written, values));
  if (!checked.ok) return checked.problems.map(({ message }) => message);
  if (!CHANGES.some((change) => change in checked.value)) return ["this cue changes nothing."];
  const isLate = lengthMs !== undefined && checked.value.at >= lengthMs;
  return isLate ? [`it starts after its phase, which lasts ${formatDuration(lengthMs)}.`] : [];
}

/** Every cue, as it reads with these values. */
function checkCues(experience: ExperienceFile, values: Values): Fault[] {
  return sectionsOf(experience).flatMap((section) =>
    partsOf(section).flatMap(({ sense, path, part }) =>
      part.cues.flatMap((cue, place) =>
        checkCue(sense, cue, values, section.length).map((message) => ({
          path: [...section.path, ...path, "cues", place],
          message,
        })),
      ),
    ),
  );
}

const checkPhrases = ({ name, phrases }: ExperienceFile): Fault[] =>
  [name, ...phrases].flatMap((phrase, place) =>
    readDirection(phrase)
      ? {
          path: place === 0 ? ["name"] : ["phrases", place - 1],
          message: `${quote(phrase)} directs a run, so it cannot start one.`,
        }
      : [],
  );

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

function checkConditions(experience: ExperienceFile): Fault[] {
  const sections = sectionsOf(experience);
  const conditions = [
    ...sections,
    ...sections.flatMap((section) =>
      partsOf(section).map(({ part, path }) => ({ when: part.when, path: [...section.path, ...path] })),
    ),
    ...experience.variations.map(({ when }, index) => ({ when, path: ["variations", index] })),
  ];
  return conditions.flatMap(({ when, path }) =>
    Object.entries(when?.parameters ?? {}).flatMap(([name, options]) => {
      const parameter = experience.parameters[toKey(name)];
      if (!parameter)
        return {
          path: [...path, "when"],
          message: unknown("parameter", name, Object.keys(experience.parameters)),
        };
      const choices = Object.keys(parameter.choices ?? {});
      const stranger = options.find((option) => choices.length > 0 && !choices.includes(toKey(option)));
      return stranger ? { path: [...path, "when"], message: unknown("choice", stranger, choices) } : [];
    }),
  );
}

const checkReactions = ({ reactions }: ExperienceFile): Fault[] =>
  reactions.flatMap(({ on, said }, index) =>
    on.length + said.length > 0
      ? []
      : { path: ["reactions", index], message: 'nothing prompts it. Give it "on" or "said".' },
  );

const checkFurtherSenses = (experience: ExperienceFile): Fault[] =>
  sectionsOf(experience).flatMap((section) => {
    const [path, senses] = [[...section.path, "with"], Object.keys(section.with ?? {})];
    if (senses.length > MOST_FURTHER_SENSES)
      return { path, message: `the limit is ${MOST_FURTHER_SENSES} senses.` };
    return senses
      .filter(isBasicSense)
      .map((sense) => ({ path: [...path, sense], message: `${sense} stands beside "with", not in it.` }));
  });

const checkMessage = ({ message, purpose }: ExperienceFile): Fault[] =>
  message && purpose !== "security" ? [{ path: ["message"], message: "needs purpose: security." }] : [];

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
  const rules = [
    checkPhrases,
    checkPhases,
    checkConditions,
    checkReactions,
    checkFurtherSenses,
    checkMessage,
  ];
  const faults = rules.flatMap((rule) => rule(experience));
  faults.push(...checkCues(experience, defaultValues(experience)));
  return faults.length > 0 ? faults : checkVariations(experience);
}

/** Why a household's values for the parameters will not do; undefined if they will. */
export function checkValues(experience: ExperienceFile, values: Values): string | undefined {
  for (const [name, value] of Object.entries(values)) {
    const parameter = experience.parameters[name];
    if (!parameter) return unknown("parameter", name, Object.keys(experience.parameters));
    const choices = Object.keys(parameter.choices ?? {});
    if (choices.length > 0 && !choices.includes(toKey(String(value))))
      return unknown("choice", String(value), choices);
  }
  return checkCues(experience, { ...defaultValues(experience), ...values })[0]?.message;
}
