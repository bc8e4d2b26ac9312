import type { Color } from "@homie/core";
import type { ServiceCall } from "../home/home.js";

/** The values of a device that can move smoothly. All but colour and temperature are percentages. */
export interface Levels {
  /** 0 is off. */
  brightness?: number;
  color?: Color;
  volume?: number;
  position?: number;
  fanSpeed?: number;
  /** In the home's unit. */
  temperature?: number;
}

/** What a device must be seen to do for a call to count as done. */
export interface Expectation {
  states?: readonly string[];
  /** States on the way there, such as `opening`: the result is then pending. */
  underway?: readonly string[];
  attributes?: Readonly<Record<string, string | number | boolean>>;
  /** For numeric attributes. */
  tolerance?: number;
  /** Any new state counts, as for a button or a scene, whose state is when it was last used. */
  anyChange?: boolean;
}

/** What a cue does. It is stored as JSON. */
export type Change =
  /** A lamp given no brightness is switched on at its last one. */
  | { type: "set"; to: Levels; transitionMs?: number }
  | { type: "ramp"; to: Levels; from?: Levels; durationMs: number }
  | { type: "effect"; effect: string; durationMs?: number; colors?: readonly Color[]; brightness?: number }
  /** One service call. Only a `repeatable` one is ever retried or sent late. */
  | { type: "call"; call: ServiceCall; expect?: Expectation; repeatable: boolean; summary: string }
  /** Played by the performer of that name: music, speech, a screen's content. */
  | { type: "perform"; performer: string; data: Readonly<Record<string, unknown>>; summary: string };

export interface CueRequest {
  entityId: string;
  change: Change;
  delayMs: number;
}

/** The key in a tool call's `_meta` that holds a `CueGroupRef`. */
export const CUE_GROUP_META = "homie/cue-group";

/** The cue group of a call. A group is made by its first cue. */
export interface CueGroupRef {
  id: string;
  /** Divides every delay and duration: at 60, ten minutes play in ten seconds. */
  speed?: number;
  /** These pass quiet hours. */
  purpose?: "wake_up" | "security";
  /** The agent that the cue belongs to. */
  agent?: string;
}

/** What one device was seen to do. */
export interface DeviceReport {
  entityId: string;
  status: "done" | "pending" | "unchanged" | "failed" | "scheduled";
  cueId?: string;
  /** For a failure, such as `unavailable`. */
  code?: string;
  /** Why it failed or is pending, or what it did in place of what was asked. */
  note?: string;
  /** When a scheduled cue starts, in epoch milliseconds. */
  startsAt?: number;
}
