import { HomieError } from "@homie/core";
import type { Entity } from "@homie/mcp";
import type { Reply } from "../request.js";
import { answer, checkCondition } from "./answers/answer.js";
import { perform } from "./deeds/perform.js";
import { type Errand, planErrands } from "./deeds/plan.js";
import { report } from "./deeds/report.js";
import type { Meaning } from "./grammar/meaning.js";
import { parse } from "./grammar/parse.js";
import { READINGS } from "./grammar/tokens.js";
import type { Scene } from "./scene.js";
import { Doubt } from "./targets/finder.js";
import { roomNamedIn } from "./targets/match.js";

/** The failures of a reading that may only mean that it was the wrong reading, the most telling first. */
const MISREADINGS = ["hidden", "unsupported", "unknown_target", "not_understood"];

interface Exchange {
  reply: Reply;
  /** What "it" means next. */
  subjects: readonly Entity[];
  /** The cues that wait, which "cancel that" takes back. */
  cueIds: readonly string[];
}

type Prepared = Exchange | { errands: Errand[]; preface?: string };

const answered = (reply: string, subjects: readonly Entity[]): Exchange => ({
  reply: { outcome: "answered", reply },
  subjects,
  cueIds: [],
});

/** Reads, and finds devices, but changes nothing. */
async function prepare(scene: Scene, meaning: Meaning, spokenOf: readonly Entity[]): Promise<Prepared> {
  if (meaning.type === "inquiries") {
    const answers = await Promise.all(
      meaning.inquiries.map((inquiry, index) => answer(scene, inquiry, `inquiry ${index}`, spokenOf)),
    );
    return answered(answers.map(({ text }) => text).join(" "), answers.at(-1)?.subjects ?? []);
  }
  const { orders, condition } = meaning;
  if (!condition) return { errands: planErrands(scene, orders, spokenOf) };
  // In "close the garage if it is open", the order comes first and gives "it" its meaning.
  const pointsAtOrder =
    condition.target.pronoun && condition.target.terms.length === 0 && condition.states.length > 0;
  const planned = pointsAtOrder ? planErrands(scene, orders, spokenOf) : undefined;
  const {
    holds,
    text: why,
    subjects = [],
  } = await checkCondition(
    scene,
    condition,
    planned?.flatMap(({ steps }) => steps.map(({ entity }) => entity)) ?? [],
  );
  const room = roomNamedIn(scene.names, condition.target)?.room.name;
  const errands = planned ?? planErrands(scene, orders, subjects, room);
  return holds
    ? { errands, preface: condition.states.length > 0 ? undefined : why }
    : answered(scene.phrasing.say("condition_unmet", { why }), subjects);
}

function* meaningsOf({ language, names }: Scene, text: string): Generator<Meaning> {
  const seen = new Set<string>();
  for (const reading of READINGS) {
    for (const meaning of parse(text, { language, glossary: names, reading })) {
      const id = JSON.stringify(meaning);
      if (!seen.has(id)) yield meaning;
      seen.add(id);
    }
  }
}

/** Whether the text reads as orders that fit this home with no question. Nothing is read or changed. */
export function wouldCarryOut(scene: Scene, text: string): boolean {
  for (const meaning of meaningsOf(scene, text)) {
    if (meaning.type !== "orders") return false;
    try {
      const room = meaning.condition && roomNamedIn(scene.names, meaning.condition.target)?.room.name;
      return planErrands(scene, meaning.orders, [], room).length > 0;
    } catch (error) {
      if (error instanceof Doubt) return false;
      if (!(error instanceof HomieError)) throw error;
    }
  }
  return false;
}

/**
 * Carries out the first reading of the text that fits the home. Undefined if the language cannot read it.
 * Throws a `Doubt`, or a `HomieError` that says why no reading fits.
 */
export async function carryOut(
  scene: Scene,
  text: string,
  spokenOf: readonly Entity[],
): Promise<Exchange | undefined> {
  const failures: HomieError[] = [];
  for (const meaning of meaningsOf(scene, text)) {
    const prepared = await prepare(scene, meaning, spokenOf).catch((error: unknown) => {
      if (!(error instanceof HomieError) || !MISREADINGS.includes(error.code)) throw error;
      failures.push(error);
    });
    if (!prepared) continue;
    if ("reply" in prepared) return prepared;
    const sightings = await perform(scene, prepared.errands);
    const reply = report(
      scene,
      sightings,
      prepared.errands.flatMap(({ guarded }) => guarded),
    );
    return {
      reply: { ...reply, reply: [prepared.preface, reply.reply].filter(Boolean).join(" ") },
      subjects: [...new Set(prepared.errands.flatMap(({ steps }) => steps.map(({ entity }) => entity)))],
      cueIds: sightings.flatMap(({ status, cue_id }) => (status === "scheduled" && cue_id ? cue_id : [])),
    };
  }
  const [failure] = failures.sort((a, b) => MISREADINGS.indexOf(a.code) - MISREADINGS.indexOf(b.code));
  if (failure && failure.code !== "not_understood") throw failure;
  return undefined;
}
