import { formatDuration, HomieError, listOf } from "@homie/core";
import { type Match, matchRequest, type Plan } from "@homie/experiences";
import { addSpending, nothingSpent } from "../brains/claude/budget.js";
import type { Reply, Request } from "../request.js";
import type { Run } from "../runs/run.js";
import { plannedBy, titleOf } from "../runs/summary.js";
import type { Desk } from "./desk.js";
import { settingsFor } from "./planner.js";
import { likelyRooms, roomNamed, roomNames, senderRoom } from "./rooms.js";
import { followStory } from "./storytelling.js";
import { runsConcerned } from "./which-run.js";

export const findMatch = ({ library, bridge }: Desk, { text, caller }: Request): Match | undefined =>
  matchRequest(text, library.read().experiences, roomNames(bridge, caller));

/** The request's rooms, else the sender's, else the household's choice, else the only one of the usual kind. */
export function chooseRooms(
  { bridge, config }: Desk,
  match: Match,
  request: Request,
): { rooms: string[]; certain: boolean } {
  const { caller } = request;
  const here = senderRoom(bridge, request);
  const configured = settingsFor(config, match.experience.id)?.room;
  const named = match.rooms.length > 0 ? match.rooms : [here ?? configured ?? []].flat();
  if (named.length > 0)
    return { rooms: [...new Set(named.map((room) => roomNamed(bridge, room, caller)))], certain: true };
  const { rooms, ofKind } = likelyRooms(bridge, match.experience.usual_room, caller);
  return { rooms, certain: rooms.length === 1 && ofKind };
}

function announce(run: Run): Reply {
  const { phases, reasons, leftOut } = run.plan;
  const lengths = phases.map(({ name, startMs }, index) => {
    const next = phases[index + 1];
    return next ? `${name} (${formatDuration(next.startMs - startMs)})` : name;
  });
  const sentences = [
    `${titleOf(run)}${phases.length > 1 ? `: ${lengths.join(", then ").replaceAll("_", " ")}` : ""}.`,
    ...reasons,
    ...leftOut,
    ...run.troubles,
    plannedBy(run),
  ];
  return { outcome: "started", reply: sentences.join(" "), run: run.id };
}

function assertPlayable({ briefs, title, rooms, leftOut }: Plan): void {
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

async function start(desk: Desk, match: Match, rooms: readonly string[], request: Request): Promise<Run> {
  const { planner, runs, team, book } = desk;
  const draft = planner.draft(match, rooms, request);
  assertPlayable(draft);
  const run = await runs.open(request, draft, nothingSpent());
  if (request.lateMs) {
    // There is no time left to think, and only the library's cues can be joined part-way.
    runs.brief(run, draft, "built-in", desk.bridge.clock.now() - request.lateMs);
    return run;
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
    const skipsWaking =
      request.scheduled && draft.purpose === "wake_up" && plan.phases[0]?.name !== draft.phases[0]?.name;
    if (run.state !== "ended") runs.brief(run, skipsWaking ? draft : plan, skipsWaking ? "built-in" : brain);
  } catch (error) {
    if (run.state !== "ended") throw error;
  } finally {
    running.abort();
  }
  return run;
}

/** Starts an experience of the library, if the whole message names one. */
export async function startExperience(desk: Desk, request: Request): Promise<Reply | undefined> {
  const match = findMatch(desk, request);
  if (!match) return undefined;
  const play = async (rooms: readonly string[], asker: Request): Promise<Reply> => {
    const run = await start(desk, match, rooms, { ...asker, text: request.text });
    if (run.state === "ended")
      return { outcome: "done", reply: `${titleOf(run)} ended before its plan was made.`, run: run.id };
    const told = match.narration && (await followStory(desk, run, match.narration));
    const announced = announce(run);
    return told ? { ...announced, reply: `${announced.reply} ${told.reply}` } : announced;
  };
  const { rooms, certain } = chooseRooms(desk, match, request);
  return certain
    ? play(rooms, request)
    : desk.questions.ask(request, `Which room is ${match.experience.name} for:`, rooms, (room, answer) =>
        play([room], answer),
      );
}

/** Leaves to the model what nothing else understood: a new atmosphere, a change to a run, or a question. */
export async function compose(desk: Desk, request: Request): Promise<Reply | undefined> {
  const { planner, runs, team, controls, book, closing } = desk;
  if (!team.brains.model || request.overheard) return undefined;
  const playing = runsConcerned(desk, request).at(-1);
  const spending = nothingSpent();
  const { decision, brain, lapse } = await planner.decide({
    request,
    playing: playing?.plan,
    spending,
    signal: closing,
  });
  if (!decision)
    return {
      outcome: "failed",
      code: "model_failed",
      reply: `${lapse} Without it, only the library's experiences can be played.`,
    };
  if (decision.type === "answer")
    return { outcome: decision.text.endsWith("?") ? "question" : "answered", reply: decision.text };
  if (decision.type === "plan") {
    const run = await runs.open(request, decision.plan, spending);
    runs.brief(run, decision.plan, brain);
    return announce(run);
  }
  if (!playing || playing.state === "ended")
    return { outcome: "refused", code: "no_run", reply: "That run has ended." };
  addSpending(playing.spending, spending);
  book.note(playing, team.kai, "decision", `Directed: ${JSON.stringify(request.text)}.`);
  await controls.resume(playing, request.caller);
  const troubles = playing.troubles.length;
  await controls.play(playing, request.text, decision.briefs, { composed: true });
  const names = decision.briefs.map(({ sense }) => team.agents[sense].name);
  const lapses = playing.troubles.slice(troubles);
  return {
    outcome: lapses.length > 0 ? "failed" : "done",
    reply: [`${listOf(names)} had a new brief for ${titleOf(playing)}.`, ...lapses].join(" "),
    run: playing.id,
  };
}
