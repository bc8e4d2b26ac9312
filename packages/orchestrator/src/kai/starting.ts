import { foldName, formatDuration, HomieError, listOf } from "@homie/core";
import { type Match, matchRequest, type Plan } from "@homie/experiences";
import { heldToPack } from "../agents/job.js";
import { nothingSpent, type Spending } from "../brains/claude/budget.js";
import { isSpokenFor } from "../packs/precedence.js";
import type { Reply, Request } from "../request.js";
import { outranks, type Run } from "../runs/run.js";
import { plannedBy, titleOf } from "../runs/summary.js";
import { chooseRooms } from "./choosing-rooms.js";
import type { Desk } from "./desk.js";
import { placeNames } from "./places.js";
import { isImmediate } from "./planner.js";
import { followStory } from "./storytelling.js";
import { runsConcerned } from "./which-run.js";

export const findMatch = ({ library, bridge }: Desk, { text, caller }: Request): Match | undefined =>
  matchRequest(text, library.read().experiences, placeNames(bridge, caller));

export function announce(run: Run, replaced: readonly Run[]): Reply {
  const { phases, reasons, leftOut } = run.plan;
  const lengths = phases.map(({ name, startMs }, index) => {
    const next = phases[index + 1];
    return next ? `${name} (${formatDuration(next.startMs - startMs)})` : name;
  });
  const sentences = [
    `${titleOf(run)}${phases.length > 1 ? `: ${lengths.join(", then ").replaceAll("_", " ")}` : ""}.`,
    ...replaced.map((other) => `It replaces ${titleOf(other)}.`),
    ...(run.yieldsTo ? ['It starts when Security has ended. Say "stop" to end that.'] : []),
    ...reasons,
    ...leftOut,
    ...run.troubles,
    plannedBy(run),
  ];
  return { outcome: "started", reply: sentences.join(" "), run: run.id };
}

function assertMayChange({ bridge }: Desk, { caller }: Request): void {
  if (bridge.policy.readOnly)
    throw new HomieError(
      "read_only",
      "Homie is read-only. To change devices, take policy.read_only out of homie.yaml.",
    );
  if (caller.scope.readOnly) throw new HomieError("read_only", "This token is read-only.");
}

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

/** Aborts when the run ends, so that a stop need not wait for a model. */
function whileRunning({ book }: Desk, run: Run): AbortController {
  const running = new AbortController();
  book.events.on((event) => event.run === run && run.state === "ended" && running.abort(), running.signal);
  return running;
}

export async function openRun(
  { runs, book, pending }: Desk,
  request: Request,
  plan: Plan,
  spending: Spending,
): Promise<{ run: Run; replaced: Run[] }> {
  pending.withdraw(undefined, plan.rooms);
  const before = book.active();
  const run = await runs.open(request, plan, spending);
  return { run, replaced: before.filter(({ ending }) => ending === "replaced") };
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

async function planAndBrief(desk: Desk, run: Run, request: Request): Promise<void> {
  const { planner, runs, team, book } = desk;
  const draft = run.plan;
  if (request.lateMs || isImmediate(draft)) {
    // There is no time left to think, and only the library's cues can be joined part-way.
    runs.brief(run, draft, "built-in", desk.bridge.clock.now() - (request.lateMs ?? 0));
    return;
  }
  if (team.brains.model) runs.lightOpening(run);
  const running = whileRunning(desk, run);
  try {
    const { decision, brain, lapse } = await planner.decide({
      request,
      draft,
      spending: run.spending,
      signal: running.signal,
      transcriptId: run.id,
    });
    if (lapse) book.trouble(run, team.kai, `${lapse} The built-in brain took over.`);
    const plan = decision?.type === "plan" ? decision.plan : draft;
    const lengthOf = ({ phases }: Plan): number => phases.at(-1)?.startMs ?? 0;
    const skipsWaking =
      request.scheduled && draft.purpose === "wake_up" && lengthOf(plan) < lengthOf(draft) * 0.75;
    if (skipsWaking)
      book.trouble(
        run,
        team.kai,
        "Claude's plan woke too quickly for someone asleep. The built-in brain took over.",
      );
    if (run.state !== "ended") runs.brief(run, skipsWaking ? draft : plan, skipsWaking ? "built-in" : brain);
  } catch (error) {
    if (run.state !== "ended") throw error;
  } finally {
    running.abort();
  }
}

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
  assertMayChange(desk, request);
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
