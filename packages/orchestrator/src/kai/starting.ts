import { foldName, HomieError, listOf } from "@homie/core";
import { type Match, matchRequest, type Plan } from "@homie/experiences";
import { heldToPack } from "../agents/job.js";
import { nothingSpent } from "../brains/claude/budget.js";
import { placeNames } from "../home/places.js";
import { isSpokenFor } from "../packs/precedence.js";
import type { Reply, Request } from "../request.js";
import { outranks, type Run } from "../runs/run.js";
import { titleOf } from "../runs/summary.js";
import { runsConcerned } from "../runs/which-run.js";
import { chooseRooms } from "./choosing-rooms.js";
import type { Desk } from "./desk.js";
import { announce, openRun, planAndBrief } from "./launching.js";
import { followStory } from "./storytelling.js";

export const findMatch = ({ library, bridge }: Desk, { text, caller }: Request): Match | undefined =>
  matchRequest(text, library.read().experiences, placeNames(bridge, caller));

function assertPlayable(plan: Plan, { caller }: Request): void {
  const { briefs, title, rooms, leftOut } = plan;
  const { categories, rooms: ownRooms, entities } = caller.scope;
  if (outranks({ plan }) && (caller.kind === "seat" || categories || ownRooms || entities))
    throw new HomieError("forbidden", `${title} takes over the whole house, which your token may not do.`);
  if (briefs.length === 0)
    throw new HomieError(
      "nothing_to_play",
      `${title} has nothing to play on in ${listOf(rooms)}. ${leftOut.join(" ")}`,
    );
}

/** To someone who has just been woken, "Good morning!" is a greeting, and must not start the sunrise again. */
const wakingAlready = ({ book }: Desk, { experience }: Match, rooms: readonly string[]): Run | undefined =>
  book
    .active()
    .find(
      ({ plan, phase, state, devices }) =>
        plan.purpose === "wake_up" &&
        plan.experience === experience.id &&
        state !== "paused" &&
        phase !== plan.phases.at(-1)?.name &&
        rooms.length === 1 &&
        plan.rooms[0] === rooms[0] &&
        Object.values(devices).every(({ left }) => left !== "by_hand"),
    );

/** In a story, "Wake up!" is a line. In talk among people, so is "good morning in advance". */
function isMeant(desk: Desk, { experience, rooms }: Match, request: Request): boolean {
  if (request.intent || request.scheduled) return true;
  if (experience.purpose === "security" && request.overheard) return false;
  const inStory = runsConcerned(desk, request).some(({ plan }) => plan.narrated);
  if (inStory && !foldName(request.text).includes(foldName(experience.name))) return false;
  const known = placeNames(desk.bridge, request.caller).map(foldName);
  return !(inStory || request.overheard) || rooms.every((room) => known.some((name) => name.includes(room)));
}

/** Starts an experience of the library, if the whole message names one. */
export async function startExperience(desk: Desk, request: Request): Promise<Reply | undefined> {
  const match = findMatch(desk, request);
  if (!match || !isMeant(desk, match, request)) return undefined;
  if (match.experience.pack && (await isSpokenFor(desk, request))) return undefined;
  const readOnly = desk.bridge.policy.whyReadOnly(request.caller);
  if (readOnly) throw readOnly;
  const { rooms: chosen, certain, notes } = chooseRooms(desk, match, request);
  const play = async (rooms: readonly string[], asker: Request): Promise<Reply> => {
    const asked = { ...asker, text: request.text, caller: heldToPack(asker.caller, match.experience.pack) };
    const waking = wakingAlready(desk, match, rooms);
    if (waking)
      return {
        outcome: "done",
        reply: `${titleOf(waking)} is already playing. Say "skip ahead" to hurry it, or "stop".`,
        run: waking.id,
      };
    const drafted = desk.planner.draft(match, rooms, asked);
    const draft = { ...drafted, leftOut: [...notes, ...drafted.leftOut] };
    assertPlayable(draft, asked);
    // A second alarm would not end with the first, when the house is disarmed.
    const alarm = outranks({ plan: draft }) && desk.book.active().find(outranks);
    if (alarm)
      return {
        outcome: "done",
        reply: `${alarm.plan.title} is already on. Say "stop" to end it.`,
        run: alarm.id,
      };
    const { run, replaced } = await openRun(desk, asked, draft, nothingSpent());
    if (draft.message) void desk.board.notify(draft.message);
    await planAndBrief(desk, run, asked);
    if (run.state === "ended")
      return { outcome: "done", reply: `${titleOf(run)} ended before its plan was made.`, run: run.id };
    const told = match.narration && (await followStory(desk, run, match.narration));
    const announced = announce(run, replaced);
    return told ? { ...announced, reply: `${announced.reply} ${told.reply}` } : announced;
  };
  return certain
    ? play(chosen, request)
    : desk.questions.ask(request, `Which room is ${match.experience.name} for:`, chosen, (room, answer) =>
        play([room], answer),
      );
}
