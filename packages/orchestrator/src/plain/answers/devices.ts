import { HomieError } from "@homie/core";
import type { Entity } from "@homie/mcp";
import type { Inquiry } from "../grammar/meaning.js";
import type { Scene } from "../scene.js";
import { Doubt } from "../targets/finder.js";
import { describe, readingOf } from "./readings.js";
import { domainOf, type Row, readRows } from "./rows.js";
import { isIn, isUnknown } from "./states.js";
import { statesOf } from "./subjects.js";

const MOST_SENTENCES = 4;

export interface Answer {
  text: string;
  /** What "it" means next. */
  subjects?: readonly Entity[];
}

export interface Verdict extends Answer {
  holds: boolean;
}

function holdsFor(row: Row, inquiry: Inquiry): boolean | undefined {
  const [{ bound, property }, [state]] = [inquiry, statesOf(inquiry)];
  if (isUnknown(row) && state !== "unavailable") return undefined;
  const isSurvey = inquiry.target.head?.kinds.includes("everything") ?? true;
  // A speaker that waits in silence is not what "is anything on?" is asking about.
  if (isSurvey && state === "on" && row.state === "idle") return false;
  if (!bound) return state && isIn(row, state);
  const reading = readingOf(row, property ?? (domainOf(row) === "climate" ? "temperature" : undefined));
  if (typeof reading !== "number") return undefined;
  return bound.side === "above" ? reading > bound.value : reading < bound.value;
}

/** Sorts the devices into those of which a question is true, those of which it is false, and those that do not say. */
function sort(rows: readonly Row[], inquiry: Inquiry): { matches: Row[]; others: Row[]; silent: Row[] } {
  const giving = (result: boolean | undefined): Row[] =>
    rows.filter((row) => holdsFor(row, inquiry) === result);
  return { matches: giving(true), others: giving(false), silent: giving(undefined) };
}

/** Devices that are alike share a sentence. */
function tell(scene: Scene, rows: readonly Row[], { property }: Inquiry): string {
  const { phrasing } = scene;
  const groups = new Map<string, string[]>();
  for (const row of rows) {
    const state = describe(scene, row, property);
    groups.set(state, [...(groups.get(state) ?? []), row.name]);
  }
  const sentences = [...groups].map(([state, names]) =>
    phrasing.say("is", { state, ...phrasing.subject(names) }),
  );
  const rest = sentences.length > MOST_SENTENCES ? [phrasing.say("and_others")] : [];
  return [...sentences.slice(0, MOST_SENTENCES), ...rest].join(" ");
}

export async function answerAbout(
  scene: Scene,
  inquiry: Inquiry,
  entities: readonly Entity[],
): Promise<Answer> {
  const { phrasing } = scene;
  const { form, any, target, bound, property } = inquiry;
  const [rows, states] = [await readRows(scene, entities), statesOf(inquiry)];
  const { matches, others, silent } = sort(rows, inquiry);
  const answer = (opening: string, told: readonly Row[], aside: readonly Row[] = []): Answer => ({
    text: [opening, tell(scene, told, inquiry), tell(scene, aside.filter(isUnknown), inquiry)]
      .filter(Boolean)
      .join(" "),
    subjects: entities.filter(({ id }) => told.some(({ entity_id }) => entity_id === id)),
  });
  if (form === "count" && states.length === 0 && !bound && !property)
    return {
      text: phrasing.say("count_all", {
        names: phrasing.list(rows.map(({ name }) => name)),
        count: rows.length,
      }),
    };
  if (states.length > 1 || silent.length === rows.length) return answer("", rows);
  if (form === "count")
    return answer(phrasing.say("count", { count: matches.length, total: rows.length }), matches, silent);
  if (form !== "whether")
    return matches.length > 0
      ? answer("", matches, silent)
      : rows.length > 1
        ? answer(phrasing.say(target.head ? "none" : "nothing"), [], silent)
        : answer("", rows);

  // "Are the doors locked?" is true only of them all, and "are the lights on?" of any.
  const needsAll = !any && (target.all || ["off", "closed", "locked"].includes(states[0] ?? ""));
  if (needsAll && others.length > 0) return answer(phrasing.say("no"), others);
  if (!needsAll && matches.length > 0) return answer(phrasing.say("yes"), matches);
  const opening = silent.some(isUnknown) ? "" : phrasing.say(needsAll ? "yes" : "no");
  return answer(opening, needsAll ? matches : others, silent);
}

/** Whether the condition of an order holds now, and how things are. Devices that disagree are a doubt. */
export async function check(
  scene: Scene,
  inquiry: Inquiry,
  subjects: readonly Entity[],
  key: string,
): Promise<Verdict> {
  const { matches, others, silent } = sort(await readRows(scene, subjects), inquiry);
  const known = [...matches, ...others];
  if (known.length === 0 || (silent.length > 0 && !inquiry.bound))
    throw new HomieError(
      "unavailable",
      scene.phrasing.say("cannot_check", { why: tell(scene, silent, inquiry) }),
    );
  const needsAll = inquiry.target.all || scene.pins.get(key)?.all;
  const needsOne = inquiry.any || (inquiry.states.length === 0 && !inquiry.bound);
  if (matches.length > 0 && others.length > 0 && !needsAll && !needsOne)
    throw new Doubt(
      key,
      scene.names.devices.filter(({ id }) => known.some(({ entity_id }) => entity_id === id)),
      false,
    );
  const holds = needsAll ? others.length === 0 : matches.length > 0;
  return { holds, text: tell(scene, holds ? matches : others, inquiry), subjects };
}
