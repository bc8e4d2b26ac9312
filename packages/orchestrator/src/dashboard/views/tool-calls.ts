import { isRecord, shorten, type ToolCallView } from "@homie/core";
import { safeData } from "@homie/mcp";
import type { TranscriptEntry } from "@homie/switchboard";
import type { Parts } from "../../parts.js";

const MOST_CALLS = 60;
const LATEST_TRANSCRIPTS = 5;
const LONGEST_TEXT = 1500;

function safeInput({ bridge }: Parts, content: string): string {
  try {
    const input: unknown = JSON.parse(content);
    // A call may name its device in many ways, so any `value` is masked in a home that keeps a password in one.
    const password = content.includes('"value"')
      ? bridge.home.entities().find(({ attributes }) => attributes.mode === "password")
      : undefined;
    if (!isRecord(input)) return "";
    const inner = isRecord(input.arguments) && { arguments: safeData(input.arguments, password) };
    const safe = inner ? safeData({ ...input, ...inner }, undefined) : safeData(input, password);
    return JSON.stringify(safe, null, 1).replace(/\n */g, " ");
  } catch {
    // What was cut short cannot be searched for codes.
    return "(too long to show)";
  }
}

function callsIn(parts: Parts, entries: readonly TranscriptEntry[]): ToolCallView[] {
  return entries
    .flatMap((entry, index) => (entry.kind === "tool_call" ? { entry, next: entries[index + 1] } : []))
    .slice(-MOST_CALLS)
    .map(({ entry: { id, at, seat, tool = "", content }, next }) => ({
      id,
      at: Date.parse(at),
      seat,
      tool,
      input: shorten(safeInput(parts, content), LONGEST_TEXT),
      result: next?.kind === "tool_result" ? shorten(next.content, LONGEST_TEXT) : undefined,
    }));
}

function latestEntries({ board: { transcripts } }: Parts, seat: string): TranscriptEntry[] {
  return transcripts
    .list(seat, LATEST_TRANSCRIPTS)
    .reverse()
    .flatMap(({ transcriptId, entries }) =>
      transcripts.read(seat, transcriptId, { offset: Math.max(0, entries - MOST_CALLS * 2) }),
    );
}

export const latestCalls = (parts: Parts, seat: string): ToolCallView[] =>
  callsIn(parts, latestEntries(parts, seat)).sort((a, b) => a.at - b.at);

/** What the task's holder called, from when it was given the task until it handed it in. */
export function callsForTask(parts: Parts, taskId: string): ToolCallView[] {
  const { tasks, transcripts } = parts.board;
  const task = tasks.queue.get(taskId);
  const [seat, run] = [task.holder ?? task.assignee, task.data?.run];
  if (seat === undefined) return [];
  // A task waits for its cues to be seen, and its holder may be given the next in the meantime.
  const next = tasks.queue
    .list("owner", { assignee: seat, limit: 200 })
    .filter((other) => run !== undefined && other.data?.run === run && other.createdAt > task.createdAt)
    .map(({ createdAt }) => createdAt)
    .sort()[0];
  const endedAt = task.status === "doing" ? undefined : task.updatedAt;
  const entries = typeof run === "string" ? transcripts.read(seat, run) : latestEntries(parts, seat);
  return callsIn(
    parts,
    entries.filter(
      ({ at }) => at >= task.createdAt && at <= (endedAt ?? at) && (next === undefined || at < next),
    ),
  );
}
