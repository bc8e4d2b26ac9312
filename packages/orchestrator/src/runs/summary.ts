import { formatDuration, listOf } from "@homie/core";
import { isBasicSense, stepsOf } from "@homie/experiences";
import type { Home } from "@homie/mcp";
import type { Spending } from "../brains/claude/budget.js";
import { describeDevice } from "./observe.js";
import type { DeviceRecord, Ending, Run } from "./run.js";

const ENDINGS: Record<Ending, string> = {
  stopped: "was stopped",
  undone: "was undone",
  replaced: "gave way to another run",
  finished: "finished",
  failed: "failed",
};

const LEFT: Record<NonNullable<DeviceRecord["left"]>, string> = {
  by_hand: "changed by hand, and left alone since",
  on_request: "left out on request",
  offline: "offline",
};

export const titleOf = ({ plan }: Run): string => `${plan.title} in ${listOf(plan.rooms, 4)}`;

export const plannedBy = ({ brain }: Pick<Run, "brain">): string =>
  `Planned by ${brain === "claude" ? "Claude" : "the built-in brain"}.`;

export function describeSpending({ calls, input, cached, output }: Spending): string {
  return `Claude: ${calls} ${calls === 1 ? "call" : "calls"}, ${input + cached} tokens in (${cached} cached), ${output} out.`;
}

function outcomeOf(
  { sense, before, followed, content, track, left }: DeviceRecord,
  now: string,
  isMultiRoom: boolean,
): string {
  if (left) return LEFT[left];
  if (sense === "screen") {
    const shown = content === "off" ? "showed its part, and was taken down" : content && `showed ${content}`;
    return [shown ?? "was not seen to show anything", ...(track ? [`played ${track}`] : [])].join("; ");
  }
  if (sense === "sound" && track) return `played ${track}; now ${now}`;
  if (sense === "sound")
    return `${followed && isMultiRoom ? "followed" : "was not seen to play"}; now ${now}`;
  if (before === now)
    return followed ? `followed, and is ${now} as at the start` : `was not seen to change (${now})`;
  return `${before} → ${now}`;
}

/** What really happened, from what was observed and not from what was planned. */
export function summarize(run: Run, home: Home, nowMs: number): string {
  const alike = new Map<string, string[]>();
  for (const [id, record] of Object.entries(run.devices)) {
    // A room that nobody entered, or a fan that no cue was for, had no part.
    const isSpare = run.plan.following !== undefined || !isBasicSense(record.sense);
    if (isSpare && !record.followed && stepsOf(run.score, id).length === 0) continue;
    const entity = home.entity(id);
    const outcome = outcomeOf(record, describeDevice(entity), run.plan.rooms.length > 1);
    alike.set(outcome, [...(alike.get(outcome) ?? []), entity?.name ?? id]);
  }
  const lasted = formatDuration(Math.max(1000, (nowMs - run.startedAt) * run.speed));
  const phase = run.phase.replaceAll("_", " ");
  const lines = [
    run.ending
      ? `${titleOf(run)} ${ENDINGS[run.ending]} after ${lasted}, in its ${phase} phase.`
      : `${titleOf(run)} has played for ${lasted}, and holds its ${phase} phase until you say "stop".`,
    ...[...alike].map(([outcome, names]) => `- ${listOf(names, 6)}: ${outcome}`),
    ...[...run.plan.leftOut, ...run.troubles].map((trouble) => `! ${trouble}`),
    [plannedBy(run), run.spending.calls > 0 && describeSpending(run.spending)].filter(Boolean).join(" "),
  ];
  return lines.join("\n");
}
