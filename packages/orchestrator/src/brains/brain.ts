import type { Context, Plan, Step } from "@homie/experiences";
import type { Agent } from "../agents/agent-files.js";
import type { ToolClient } from "../agents/tool-client.js";
import type { Spending } from "./claude/budget.js";

export type BrainName = "claude" | "built-in";

/** What any thinking needs. */
export interface Thinking {
  agent: Agent;
  tools: ToolClient;
  spending: Spending;
  signal: AbortSignal;
  /** Writes to the agent's transcript. */
  note: (kind: "prompt" | "reply", text: string) => void;
}

export interface PlanRequest extends Thinking {
  text: string;
  context(): Context;
  /** The built-in plan, for a known experience. */
  draft?: Plan;
  /** The room that the request is about, if that is known. */
  room?: string;
  /** What is playing there. */
  playing?: Plan;
  /** A frame for a request that is in no library. Throws if the room does not exist. */
  improvise(title: string, room: string | undefined): Plan;
}

export type Decision =
  | { type: "plan"; plan: Plan }
  /** New instructions for the specialists of the run that is playing. */
  | { type: "direct"; briefs: Plan["briefs"] }
  | { type: "answer"; text: string };

export interface BoardRow {
  title: string;
  owner?: string;
  status: "todo" | "doing" | "blocked" | "done";
}

export interface Assignment extends Thinking {
  /** The brief in words, with the run and the room as they stand. */
  text(): string;
  /** The brief alone, to find tools by. */
  brief: string;
  room?: string;
  /** The same as steps, counted from now. */
  steps: readonly Step[];
  /** How much faster than life the steps' times pass. */
  speed: number;
  /** The team's tasks, when the brief shows them. */
  board?: readonly BoardRow[];
  /** Tells the person of something that was left undone. */
  warn(text: string): void;
  /** Why a call with this input must not be made; undefined if it may. */
  vet(input: Record<string, unknown>): string | undefined;
  /** Why the cues scheduled so far will not do; undefined if they will. */
  review(): string | undefined;
}

/** What decides for an agent. A brain that cannot, rejects, and the built-in one takes over. */
export interface Brain {
  name: BrainName;
  /** Undefined if it makes nothing of the request. */
  plan(request: PlanRequest): Promise<Decision | undefined>;
  /** Schedules the cues of a brief, and says what it did. */
  work(assignment: Assignment): Promise<string>;
}

/** A brain that can also answer in its own words. */
export interface ModelBrain extends Brain {
  speak(thinking: Thinking, prompt: string): Promise<string>;
}

export interface Brains {
  builtIn: Brain;
  /** Present when there is a key. */
  model?: ModelBrain;
}
