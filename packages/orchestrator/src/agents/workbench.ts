import { type Caller, isRecord, newId, shorten, withAnySignal } from "@homie/core";
import type { CueGroupRef } from "@homie/mcp";
import type { Thinking } from "../brains/brain.js";
import type { Spending } from "../brains/claude/budget.js";
import type { Parts } from "../parts.js";
import type { Agent } from "./agent-files.js";
import { type ToolAnswer, withTools } from "./tool-client.js";

const LONGEST_ENTRY = 8000;

export interface Sitting {
  agent: Agent;
  caller: Caller;
  group?: CueGroupRef;
  spending: Spending;
  signal: AbortSignal;
  /** A run's id keeps all that the agent did for it in one transcript. */
  transcriptId?: string;
  /** Hears of each cue that a call makes. */
  onCue?(cueId: string): void;
}

const cueIdsIn = ({ data }: ToolAnswer): string[] =>
  (Array.isArray(data.devices) ? data.devices : [])
    .filter(isRecord)
    .flatMap(({ cue_id }) => (typeof cue_id === "string" ? cue_id : []));

/** Gives a brain its tools and its transcript for one piece of work. */
export function atWorkbench<T>(
  parts: Parts,
  sitting: Sitting,
  work: (thinking: Thinking) => Promise<T>,
): Promise<T> {
  const { agent, caller, group, spending, transcriptId = newId("talk") } = sitting;
  const append = (
    kind: "prompt" | "reply" | "tool_call" | "tool_result",
    content: string,
    tool?: string,
  ): void => {
    if (!parts.closing.aborted && content.trim())
      parts.board.transcripts.append(agent.seat, {
        transcriptId,
        kind,
        tool,
        content: shorten(content, LONGEST_ENTRY),
      });
  };
  const onCall = (name: string, input: Record<string, unknown>, answer: ToolAnswer): void => {
    append("tool_call", JSON.stringify(input), name);
    append("tool_result", answer.text, name);
    for (const cueId of cueIdsIn(answer)) sitting.onCue?.(cueId);
  };
  return withAnySignal([sitting.signal, parts.closing], (signal) =>
    withTools(parts.bridge, { caller, group, signal, onCall }, (tools) =>
      work({ agent, tools, spending, signal, note: append }),
    ),
  );
}
