import { formatDuration } from "@homie/core";
import { ButtonStyle } from "discord.js";
import type { Desk } from "../../kai/desk.js";
import { type AgentState, planTimeMs, type Run } from "../../runs/run.js";
import { plannedBy, titleOf } from "../../runs/summary.js";
import type { Post, Poster } from "./poster.js";
import { countdown, fit } from "./text.js";

const BAR_CELLS = 10;
const MOST_WARNINGS = 4;
const LONGEST_LINE = 180;

const spaced = (key: string): string => key.replaceAll("_", " ");

/** The last phase holds for hours, so progress is the way there. */
function progress(run: Run, nowMs: number): string {
  const { phases, longestMs } = run.plan;
  const timeMs = planTimeMs(run, nowMs);
  const next = phases.find(({ startMs }) => startMs > timeMs);
  const dueAt = countdown(run.originAt + (next?.startMs ?? longestMs) / run.speed);
  if (!next) return run.state === "paused" ? "" : `Holds until it is stopped, and ends by itself ${dueAt}.`;
  const share = timeMs / (phases.at(-1)?.startMs ?? longestMs);
  const cells = Math.floor(share * BAR_CELLS);
  const bar = `${"▰".repeat(cells)}${"▱".repeat(BAR_CELLS - cells)} ${Math.floor(share * 20) * 5}%`;
  return run.state === "paused" ? bar : `${bar} · next phase ${dueAt}`;
}

function doing(run: Run, { sense, status }: AgentState): string {
  if (status !== "active") return status === "briefed" ? "getting ready" : status;
  const devices = Object.values(run.devices).filter((device) => device.sense === sense && !device.left);
  const content = Object.values(run.devices)
    .map((device) =>
      device.left ? undefined : { light: undefined, sound: device.track, screen: device.content }[sense],
    )
    .find(Boolean);
  if (content) return `${sense === "sound" ? "playing" : "showing"} ${content}`;
  if (devices.length === 0) return "has no device left";
  if (sense !== "light" || !devices.some(({ followed }) => followed)) return "cues scheduled";
  const scene = run.plan.phases.find(({ name }) => name === run.phase)?.scene;
  return `${spaced(scene ?? "lit")}, ${devices.length} ${devices.length === 1 ? "lamp" : "lamps"}`;
}

function buttonsOf({ id, state }: Run): Post["buttons"] {
  if (state === "ended") return [];
  const hold = state === "paused" ? "Resume" : "Pause";
  return ["Stop", hold, "Cozier"].map((label) => ({
    id: `run:${label.toLowerCase()}:${id}`,
    label,
    style: label === "Stop" ? ButtonStyle.Danger : ButtonStyle.Secondary,
  }));
}

/** A run as its one message shows it now. */
export function viewRun({ bridge, team }: Desk, poster: Poster, run: Run): Post {
  const line = (text: string): string => fit(poster.plain(text.replace(/\s+/g, " ")), LONGEST_LINE);
  const { phases, reasons, leftOut } = run.plan;
  const isPlanning = run.state === "planning";
  const course = phases.map(({ name, startMs }, index) => {
    const endMs = phases[index + 1]?.startMs;
    const words = line(endMs ? `${spaced(name)} (${formatDuration(endMs - startMs)})` : spaced(name));
    return name === run.phase && !isPlanning ? `**${words}**` : words;
  });
  const warnings = [...leftOut, ...run.troubles];
  const lines = [
    `**${line(titleOf(run))}** · ${run.ending ?? run.state}`,
    phases.length > 1 && `Phases: ${course.join(" → ")}`,
    !isPlanning && run.state !== "ended" && progress(run, bridge.clock.now()),
    ...Object.values(run.agents).map(
      (agent) => `- **${line(team.agentOf(agent.sense)?.name ?? agent.sense)}**: ${line(doing(run, agent))}`,
    ),
    ...warnings.slice(-MOST_WARNINGS).map((warning) => `⚠️ ${fit(poster.plain(warning), 2 * LONGEST_LINE)}`),
    warnings.length > MOST_WARNINGS &&
      `⚠️ And ${warnings.length - MOST_WARNINGS} more, which the summary has.`,
    !isPlanning && `-# ${[...reasons.map(line), plannedBy(run)].join(" ")}`,
  ];
  return { content: fit(lines.filter(Boolean).join("\n")), buttons: buttonsOf(run) };
}
