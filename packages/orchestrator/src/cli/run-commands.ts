import { listOf } from "@homie/core";
import type { Command } from "commander";
import type { Reply } from "../request.js";
import type { RunReport } from "../runs/history.js";
import type { RoomState } from "../runs/room-state.js";
import { plannedBy } from "../runs/summary.js";
import { callHomie } from "./setting.js";
import { type JsonFlag, plain, print } from "./terminal.js";

type RoomFlags = JsonFlag & { room?: string };

async function say(text: string, flags: RoomFlags): Promise<void> {
  const answer = await callHomie<Reply>("POST", "/requests", { text, room: flags.room });
  print(flags, answer, () => plain(answer.reply));
  if (answer.outcome === "refused" || answer.outcome === "failed") process.exitCode = 1;
}

function describeState({
  plan,
  status,
  phase,
  started_at,
  agents,
  room,
  troubles,
  summary,
  runs,
  run,
}: RoomState): string {
  if (!plan) return "Homie is running, and nothing has played yet.";
  if (status === "ended") return `Nothing is playing.\n${summary ?? ""}`;
  const lines = [
    `${plan.title} in ${listOf(plan.rooms)}: ${status}, in its ${phase} phase, since ${started_at}. ${plannedBy(plan)}`,
    ...Object.entries(agents).map(
      ([seat, its]) =>
        `  ${seat.padEnd(8)}${its.status.padEnd(9)}${its.current_scene ?? its.current_track ?? its.current_display ?? ""}`,
    ),
    ...Object.entries(room.lights).map(
      ([name, { brightness, color }]) => `  ${name}: ${brightness}% ${color ?? ""}`,
    ),
    ...(room.audio.playing ? [`  volume: ${room.audio.volume}%`] : []),
    ...[...plan.left_out, ...troubles].map((trouble) => `! ${trouble}`),
    ...runs
      .filter(({ id }) => id !== run)
      .map(
        (other) => `Also ${other.status}: ${other.experience} in ${listOf(other.rooms)} (${other.phase}).`,
      ),
  ];
  return lines.join("\n");
}

const runLine = ({ id, started_at, status, plan, tokens, troubles }: RunReport): string =>
  `${id}  ${started_at.slice(0, 16).replace("T", " ")}  ${status.padEnd(9)}${plan.title} in ${listOf(plan.rooms)} (${plan.brain}${tokens.calls ? `, ${tokens.input + tokens.cached + tokens.output} tokens` : ""}${troubles.length ? `, ${troubles.length} to note` : ""})`;

function describeRun(run: RunReport, checks: boolean): string {
  const log = (run.log ?? []).filter(({ kind }) => checks || kind !== "check");
  return [
    runLine(run),
    `Asked: ${JSON.stringify(run.request)}`,
    "",
    ...log.map(
      ({ at, agent, kind, text }) =>
        `${at.slice(11, 19)}  ${agent.padEnd(7)} ${kind === "trouble" ? "! " : ""}${text}`,
    ),
    "",
    run.summary ?? "",
  ]
    .join("\n")
    .trim();
}

async function runs(
  id: string | undefined,
  flags: JsonFlag & { limit: string; checks?: boolean },
): Promise<void> {
  if (id !== undefined) {
    const run = await callHomie<RunReport>("GET", `/runs/${encodeURIComponent(id)}`);
    return print(flags, run, () => plain(describeRun(run, flags.checks ?? false)));
  }
  const answer = await callHomie<{ runs: RunReport[] }>(
    "GET",
    `/runs?limit=${encodeURIComponent(flags.limit)}`,
  );
  print(flags, answer, () => plain(answer.runs.map(runLine).join("\n")) || "Nothing has played yet.");
}

/** The commands that talk to a running Homie about its runs. */
export function addRunCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    program.command(name).description(description).option("--json", "print JSON");
  command("say <words...>", 'ask for something, such as "Good Morning"')
    .option("--room <name>", "where you are")
    .action((words: string[], flags: RoomFlags) => say(words.join(" "), flags));
  command("stop", "end every run, or one room's")
    .option("--room <name>", "only this room's")
    .action((flags: RoomFlags) => say(flags.room ? "stop" : "stop everything", flags));
  command("status", "what is playing, and what the room is seen to do").action(async (flags: JsonFlag) => {
    const state = await callHomie<RoomState>("GET", "/state");
    print(flags, state, () => plain(describeState(state)));
  });
  command("runs [id]", "list past runs, or show one with the reason for each decision")
    .option("--limit <count>", "how many to list", "20")
    .option("--checks", "also show Kai's comparisons of the room with the plan")
    .action(runs);
}
