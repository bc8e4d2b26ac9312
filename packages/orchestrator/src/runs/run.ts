import type { Caller } from "@homie/core";
import { type Plan, type Step, type Story, stepsOf, type Trim } from "@homie/experiences";
import type { BrainName } from "../brains/brain.js";
import type { Spending } from "../brains/claude/budget.js";

export interface AgentState {
  sense: string;
  /** `briefed` until its cues are on the timeline. */
  status: "briefed" | "active" | "failed" | "done";
  brain: BrainName;
}

/** What became of one device in a run, by observation. */
export interface DeviceRecord {
  sense: string;
  /** How it was when the run began, in words. */
  before: string;
  /** Whether it was seen to do anything that it was asked. */
  followed: boolean;
  /** What it was last seen to show, and to play. A tablet can do both. */
  content?: string;
  track?: string;
  /** Set once it has left the run, or while it is offline. */
  left?: "by_hand" | "on_request" | "offline";
}

export type Ending = "stopped" | "undone" | "replaced" | "finished" | "failed";

/** One playing of a plan. It is stored as JSON, and its id is its cue group's. */
export interface Run {
  id: string;
  request: string;
  caller: Caller;
  /** The id of the sender who asked for it. */
  sender: string;
  plan: Plan;
  /** The brain that planned. */
  brain: BrainName;
  state: "planning" | "playing" | "paused" | "ended";
  phase: string;
  speed: number;
  startedAt: number;
  /** The moment that the plan's times count from. Pausing and skipping move it. */
  originAt: number;
  pausedAt?: number;
  /** The run that outranks it, and whether it is to go on after that one, or was paused already. */
  yieldsTo?: { run: string; resumes: boolean };
  /** For a plan that follows people: the rooms that it is in, the person's own last, with the devices that it has there. */
  visits?: { room: string; look: string[]; music?: string[] }[];
  /** The volume of the person's own music, when such a plan carries that. */
  ownVolume?: number;
  agents: Record<string, AgentState>;
  devices: Record<string, DeviceRecord>;
  /** What the specialists have scheduled, in the plan's time and before any trim. */
  score: Step[];
  trim: Trim;
  story: Story;
  /** The latest lines of the story, for the storyteller. */
  tale: string[];
  troubles: string[];
  spending: Spending;
  /** Whether its last phase has been reached and its cues played. */
  settled: boolean;
  endedAt?: number;
  ending?: Ending;
  summary?: string;
}

export interface LogLine {
  at: number;
  agent: string;
  kind: "decision" | "action" | "phase" | "check" | "trouble";
  text: string;
}

export type RunEvent =
  | { type: "started" | "planned" | "changed" | "retimed" | "phase" | "settled" | "ended"; run: Run }
  | { type: "line"; run: Run; line: LogLine };

export const outranks = ({ plan }: Pick<Run, "plan">): boolean => plan.purpose === "security";

/** Whether it has put music on a speaker that is still its own. */
export function playsMusicOn({ devices, score, plan }: Run, id: string): boolean {
  if (!devices[id] || devices[id].left) return false;
  // A leader that has been left behind plays on unheard, with only its volume in the score.
  if (plan.following && id === plan.stage.speaker?.id) return devices[id].track !== undefined;
  return stepsOf(score, id).some((step) => step.sense === "sound" && step.play);
}

/** How far the run is into its plan. */
export const planTimeMs = (run: Run, nowMs: number): number =>
  Math.max(0, ((run.pausedAt ?? nowMs) - run.originAt) * run.speed);
