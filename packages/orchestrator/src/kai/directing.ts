import { foldName, formatDuration, HomieError, hours, listOf, quote } from "@homie/core";
import { bareMessage, type Direction, endOf, holdSteps, readDirection } from "@homie/experiences";
import { roomNamed, roomNames, senderRoom } from "../home/rooms.js";
import { isSpokenFor } from "../packs/precedence.js";
import type { Reply, Request } from "../request.js";
import type { Run } from "../runs/run.js";
import { titleOf } from "../runs/summary.js";
import { react } from "../runs/watch/reactions.js";
import { maySee, maySteer, runsConcerned } from "../runs/which-run.js";
import { adjust } from "./adjusting.js";
import type { Desk } from "./desk.js";
import { devicesNamed, leaveOut, restoreMusic, silence } from "./leaving-out.js";
import { saveRun } from "./saving.js";

const UNDO_WITHIN_MS = hours(1);
const LONGEST_HOLD_MS = hours(2);

async function skip({ controls, book }: Desk, run: Run, to: "next" | "last"): Promise<string> {
  const nowMs = controls.timeMs(run);
  const next = run.plan.phases.filter(({ startMs }) => startMs > nowMs).at(to === "next" ? 0 : -1);
  if (!next)
    throw new HomieError("nothing_to_change", `${titleOf(run)} is in its last phase. Say "stop" to end it.`);
  await controls.resume(run, run.caller);
  run.originAt -= Math.ceil((next.startMs - nowMs) / run.speed);
  book.save(run, "retimed");
  await controls.replay(run, `Skip to ${next.name}`, undefined, nowMs);
  return `${titleOf(run)} skips to its ${next.name.replaceAll("_", " ")} phase.`;
}

async function extend({ controls, book }: Desk, run: Run, byMs: number): Promise<string> {
  if (byMs > LONGEST_HOLD_MS)
    throw new HomieError(
      "invalid_input",
      `A run can be held for up to ${formatDuration(LONGEST_HOLD_MS)}. Say "pause" to hold it until you resume.`,
    );
  await controls.resume(run, run.caller);
  const nowMs = controls.timeMs(run);
  const isChanging = run.score.some((step) => endOf(step) > nowMs);
  const phases = run.plan.phases.map((phase) =>
    phase.startMs > nowMs ? { ...phase, startMs: phase.startMs + byMs } : phase,
  );
  run.plan = { ...run.plan, phases, longestMs: run.plan.longestMs + byMs };
  run.score = holdSteps(run.score, nowMs, byMs);
  book.save(run, "retimed");
  await controls.replay(run, `Hold for ${formatDuration(byMs)}`);
  return isChanging
    ? `${titleOf(run)} holds as it is for ${formatDuration(byMs)} more.`
    : `${titleOf(run)} has nothing left to hold back, and will end ${formatDuration(byMs)} later.`;
}

/** Someone else, in a room that only follows a run, ends it for that room alone. */
function followingRoom(
  { bridge }: Desk,
  run: Run,
  direction: Direction,
  request: Request,
): string | undefined {
  if (
    request.run ||
    (direction.type === "stop" && direction.everywhere) ||
    (run.sender === request.sender.id && !direction.room)
  )
    return undefined;
  const room = direction.room
    ? roomNamed(bridge, direction.room, request.caller)
    : senderRoom(bridge, request);
  return run.plan.stage.lamps.some(({ devices, lagMs }) => lagMs > 0 && devices[0]?.room === room)
    ? room
    : undefined;
}

/** In a story, "Wait!" and "Carry on in silence" are lines. Only the plainest words direct it. */
function isNarration(desk: Desk, direction: Direction, request: Request): boolean {
  if (request.intent || !runsConcerned(desk, request).some(({ plan }) => plan.narrated)) return false;
  if (direction.room !== undefined)
    return !roomNames(desk.bridge, request.caller).map(foldName).includes(direction.room);
  return (
    !["adjust", "save", "leave_out"].includes(direction.type) &&
    !bareMessage(request.text).startsWith(direction.type)
  );
}

async function steer(
  desk: Desk,
  run: Run,
  direction: Direction,
  request: Request,
): Promise<string | undefined> {
  const { controls } = desk;
  const { caller } = request;
  if (direction.type === "stop" || direction.type === "undo") {
    const following = followingRoom(desk, run, direction, request);
    if (following) return leaveOut(desk, run, devicesNamed(desk, run, foldName(following)), caller);
    await controls.end(run, direction.type === "stop" ? "stopped" : "undone", caller);
    return run.summary;
  }
  if (direction.type === "save") return saveRun(desk, run, direction.name, request);
  if (run.state === "planning" && direction.type !== "adjust")
    throw new HomieError("not_yet", `${titleOf(run)} is still being planned. Say that again in a moment.`);
  switch (direction.type) {
    case "pause":
      await controls.pause(run, caller);
      await silence(desk, run, Object.keys(run.devices));
      return `${titleOf(run)} is paused: the light holds as it is${run.plan.stage.speaker ? ", and the music stops" : ""}. Say "resume" to go on.`;
    case "resume":
      await controls.resume(run, caller);
      return `${titleOf(run)} goes on.`;
    case "skip":
      return skip(desk, run, "next");
    case "awake":
      if (run.plan.purpose !== "wake_up") return undefined;
      return run.phase === run.plan.phases.at(-1)?.name
        ? `${titleOf(run)} has finished waking you. Say "stop" to end it.`
        : skip(desk, run, "last");
    case "extend":
      return extend(desk, run, direction.byMs);
    case "adjust":
      return adjust(desk, run, direction.word, direction.by, caller);
    case "leave_out": {
      const devices = devicesNamed(desk, run, direction.what);
      desk.memory.leftOut(
        run,
        caller,
        devices.map(({ id }) => id),
      );
      return leaveOut(desk, run, devices, caller);
    }
  }
}

function runsFor(desk: Desk, direction: Direction, request: Request): Run[] {
  const { book, bridge } = desk;
  if (direction.type === "stop" && direction.everywhere)
    return book.active().filter((run) => maySteer(bridge, request.caller, run));
  const runs = runsConcerned(desk, request, direction.room);
  if (direction.type === "stop") return runs;
  if (direction.type !== "undo" || runs.length > 0) return runs.slice(-1);
  const lately = book
    .recent(20)
    .filter(({ endedAt = 0 }) => bridge.clock.now() - endedAt < UNDO_WITHIN_MS)
    .reverse();
  const last =
    runsConcerned(desk, request, direction.room, lately).at(-1) ??
    (request.room || direction.room || request.run
      ? undefined
      : lately.findLast((run) => run.sender === request.sender.id));
  if (!last || last.ending === "undone") return [];
  const since = book
    .recent(20)
    .find(
      (run) =>
        run.startedAt > last.startedAt &&
        run.ending !== "undone" &&
        Object.keys(run.devices).some((id) => last.devices[id]),
    );
  if (since)
    throw new HomieError(
      "too_late",
      `${titleOf(last)} cannot be undone now: ${titleOf(since)} has used its devices since.`,
    );
  return [last];
}

function nothingToEnd({ book, bridge }: Desk, type: "stop" | "undo", { caller }: Request): Reply {
  const elsewhere = book.active().filter((run) => maySee(bridge, caller, run));
  if (elsewhere.length === 0)
    return { outcome: "done", reply: type === "stop" ? "Nothing is playing." : "There is nothing to undo." };
  if (!elsewhere.some((run) => maySteer(bridge, caller, run)))
    return {
      outcome: "refused",
      code: "forbidden",
      reply: `Your token may not ${type} ${listOf(elsewhere.map(titleOf))}.`,
    };
  return {
    outcome: "answered",
    reply: `Nothing is playing here, but elsewhere: ${listOf(elsewhere.map(titleOf))}. Say "${type} in ${elsewhere[0]?.plan.rooms[0]}".`,
  };
}

/** "Stop Good Morning", "end movie mode". */
function runNamedToStop({ book, bridge }: Desk, { text, caller }: Request): Run | undefined {
  const title = /^(?:stop|end|cancel|turn off) (?:the )?(.+)$/.exec(bareMessage(text))?.[1];
  const named = book
    .active()
    .filter((run) => foldName(run.plan.title) === title && maySteer(bridge, caller, run));
  return named.length === 1 ? named[0] : undefined;
}

/** Directions to a run, and the words that prompt its reactions. With no run to steer, most are left to others. */
export async function direct(desk: Desk, request: Request): Promise<Reply | undefined> {
  const named = runNamedToStop(desk, request);
  if (named) return direct(desk, { ...request, text: "stop", run: named.id });
  const direction = readDirection(request.text);
  if (!direction) return reactToWords(desk, request);
  await desk.runs.opened();
  if (isNarration(desk, direction, request)) return undefined;
  const ends = direction.type === "stop" || direction.type === "undo";
  if (!ends && desk.book.active().length === 0 && direction.type !== "save") return undefined;
  if (ends && desk.pending.withdraw(request.sender.id) && desk.book.active().length === 0)
    return { outcome: "done", reply: "Stopped. Nothing had started yet." };
  const runs = runsFor(desk, direction, request);
  if (runs.length === 0 && direction.type === "save")
    return {
      outcome: "refused",
      code: "no_run",
      reply: "Nothing is playing here, so there is nothing to save.",
    };
  if (runs.length === 0)
    return direction.type === "stop" || direction.type === "undo"
      ? nothingToEnd(desk, direction.type, request)
      : undefined;
  for (const run of runs) desk.book.note(run, desk.team.kai, "decision", `Directed: ${quote(request.text)}.`);
  const paused = runs.filter(({ state }) => state === "paused");
  const reply = (await Promise.all(runs.map((run) => steer(desk, run, direction, request)))).join("\n\n");
  for (const run of paused) restoreMusic(desk, run);
  const resumed = direction.type !== "resume" && paused.some(({ state }) => state === "playing");
  return reply
    ? { outcome: "done", reply: resumed ? `${reply} It is no longer paused.` : reply, run: runs.at(-1)?.id }
    : undefined;
}

async function reactToWords(desk: Desk, request: Request): Promise<Reply | undefined> {
  // "Gooooal!" is "goal".
  const squeezed = (text: string): string => bareMessage(text).replace(/(\p{L})\1+/gu, "$1");
  for (const run of runsConcerned(desk, request).reverse()) {
    const reaction = run.plan.reactions.find(({ said }) =>
      said.some((words) => squeezed(words) === squeezed(request.text)),
    );
    if (!reaction || run.state !== "playing") continue;
    if (run.plan.pack && (await isSpokenFor(desk, request))) continue;
    desk.book.note(run, desk.team.kai, "decision", `${reaction.name} (said).`);
    void react(desk.controls, run, reaction);
    return { outcome: "done", reply: `${reaction.name}!`, run: run.id };
  }
  return undefined;
}
