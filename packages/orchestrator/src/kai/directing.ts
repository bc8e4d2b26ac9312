import { clamp, foldName, formatDuration, HomieError, hours, listOf, quote } from "@homie/core";
import {
  type Adjustment,
  bareMessage,
  type Direction,
  holdSteps,
  readDirection,
  type Sense,
} from "@homie/experiences";
import type { Reply, Request } from "../request.js";
import type { Run } from "../runs/run.js";
import { titleOf } from "../runs/summary.js";
import { react } from "../runs/watch/reactions.js";
import type { Desk } from "./desk.js";
import { saveRun } from "./saving.js";
import { maySee, maySteer, runsConcerned } from "./which-run.js";

const UNDO_WITHIN_MS = hours(1);
const LONGEST_HOLD_MS = hours(2);

async function adjust({ controls }: Desk, run: Run, word: string, by: Adjustment): Promise<string> {
  const { trim } = run;
  const trimmed = {
    brightness: clamp(trim.brightness * (by.brightness ?? 1), 0.05, 10),
    volume: clamp(trim.volume * (by.volume ?? 1), 0.05, 3),
    warmth: clamp(trim.warmth + (by.warmth ?? 0), -1, 1),
  };
  const wanted: Sense[] = [
    ...(by.brightness || by.warmth ? (["light"] as const) : []),
    ...(by.volume ? (["sound"] as const) : []),
  ];
  const senses = wanted.filter((sense) =>
    Object.values(run.devices).some((device) => device.sense === sense && !device.left),
  );
  if (senses.length === 0)
    throw new HomieError(
      "nothing_to_change",
      `${titleOf(run)} has no ${wanted[0] === "sound" ? "speaker" : "lamp"} to make ${word}.`,
    );
  run.trim = { ...trim, ...trimmed };
  await controls.replay(run, `Make it ${word}`, senses);
  return `${titleOf(run)} is ${word} from here on.`;
}

async function skip({ controls, book }: Desk, run: Run): Promise<string> {
  const nowMs = controls.timeMs(run);
  const next = run.plan.phases.find(({ startMs }) => startMs > nowMs);
  if (!next)
    throw new HomieError("nothing_to_change", `${titleOf(run)} is in its last phase. Say "stop" to end it.`);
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
  const nowMs = controls.timeMs(run);
  const phases = run.plan.phases.map((phase) =>
    phase.startMs > nowMs ? { ...phase, startMs: phase.startMs + byMs } : phase,
  );
  run.plan = { ...run.plan, phases, longestMs: run.plan.longestMs + byMs };
  run.score = holdSteps(run.score, nowMs, byMs);
  book.save(run, "retimed");
  await controls.replay(run, `Hold for ${formatDuration(byMs)}`);
  return `${titleOf(run)} holds as it is for ${formatDuration(byMs)} more.`;
}

async function leaveOut(
  { controls, bridge }: Desk,
  run: Run,
  what: string,
  request: Request,
): Promise<string | undefined> {
  const named = (names: readonly string[]): boolean =>
    names.some((name) => ` ${foldName(name)} `.includes(` ${what} `));
  const devices = Object.keys(run.devices).flatMap((id) => bridge.home.entity(id) ?? []);
  const inRoom = devices.filter(({ room }) => room && named([room.name, ...room.aliases]));
  const meant = inRoom.length > 0 ? inRoom : devices.filter(({ name, aliases }) => named([name, ...aliases]));
  if (meant.length === 0)
    return run.plan.narrated
      ? undefined
      : Promise.reject(
          new HomieError(
            "unknown_target",
            `Nothing called ${quote(what)} is in ${titleOf(run)}. It has ${listOf(devices.map(({ name }) => name))}.`,
          ),
        );
  await controls.leaveOut(
    run,
    meant.map(({ id }) => id),
    request.caller,
  );
  return `${listOf(meant.map(({ name }) => name))} ${meant.length > 1 ? "leave" : "leaves"} the run, and ${meant.length > 1 ? "stay as they are" : "stays as it is"}.`;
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
    await controls.end(run, direction.type === "stop" ? "stopped" : "undone", caller);
    return run.summary;
  }
  if (direction.type === "save")
    return `Saved as ${saveRun(desk, run, direction.name, request)}. Say ${quote(direction.name)} to play it.`;
  if (run.state === "planning" && direction.type !== "adjust")
    throw new HomieError("not_yet", `${titleOf(run)} is still being planned. Say that again in a moment.`);
  if (direction.type === "pause")
    return controls.pause(run, caller).then(() => `${titleOf(run)} is paused. Say "resume" to go on.`);
  await controls.resume(run, caller);
  switch (direction.type) {
    case "resume":
      return `${titleOf(run)} goes on.`;
    case "skip":
      return skip(desk, run);
    case "extend":
      return extend(desk, run, direction.byMs);
    case "adjust":
      return adjust(desk, run, direction.word, direction.by);
    case "leave_out":
      return leaveOut(desk, run, direction.what, request);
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
  return last && last.ending !== "undone" ? [last] : [];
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

/** Directions to a run, and the words that prompt its reactions. With no run to steer, most are left to others. */
export async function direct(desk: Desk, request: Request): Promise<Reply | undefined> {
  const direction = readDirection(request.text);
  if (!direction) return reactToWords(desk, request);
  const ends = direction.type === "stop" || direction.type === "undo";
  if (!ends && desk.book.active().length === 0 && direction.type !== "save") return undefined;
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
  const reply = (await Promise.all(runs.map((run) => steer(desk, run, direction, request)))).join("\n\n");
  return reply ? { outcome: "done", reply, run: runs.at(-1)?.id } : undefined;
}

async function reactToWords(desk: Desk, request: Request): Promise<Reply | undefined> {
  // "Gooooal!" is "goal".
  const squeezed = (text: string): string => bareMessage(text).replace(/(\p{L})\1+/gu, "$1");
  for (const run of runsConcerned(desk, request).reverse()) {
    const reaction = run.plan.reactions.find(({ said }) =>
      said.some((words) => squeezed(words) === squeezed(request.text)),
    );
    if (!reaction || run.state !== "playing") continue;
    desk.book.note(run, desk.team.kai, "decision", `${reaction.name} (said).`);
    void react(desk.controls, run, reaction);
    return { outcome: "done", reply: `${reaction.name}!`, run: run.id };
  }
  return undefined;
}
