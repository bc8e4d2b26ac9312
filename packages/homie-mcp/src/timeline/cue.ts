import type { Caller, Color } from "@homie/core";
import type { Entity } from "../home/entity.js";
import type { CallResult, ServiceCall } from "../home/home.js";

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
  /** These pass quiet hours. A group that is for security never unlocks, opens or disarms. */
  purpose?: "wake_up" | "security";
  /** The agent that the cue belongs to. */
  agent?: string;
  /** What this call changes is put back when the group is stopped. */
  borrows?: boolean;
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

/** `released`: a person took the device. `dropped`: it was missed, and is now too stale to play. */
export type CueStatus = "waiting" | "playing" | "done" | "failed" | "dropped" | "cancelled" | "released";

/** An accepted request. Its times and lengths are real: its group's speed is already applied. */
export interface Cue {
  id: string;
  entityId: string;
  change: Change;
  /** In epoch milliseconds. */
  startsAt: number;
  endsAt: number;
  status: CueStatus;
  caller: Caller;
  /** The id of the first cue that the same call made, if this is not that one. */
  batch?: string;
  /** The id of its cue group. */
  group?: string;
  agent?: string;
  purpose?: CueGroupRef["purpose"];
  borrows?: boolean;
  speed: number;
  /** When its group was paused, if it still is. */
  pausedAt?: number;
  /** The last thing known of it. */
  report?: DeviceReport;
}

/** What to pass to `play` for another cue in the same group. */
export const groupOf = ({ group, speed, purpose, agent, borrows }: Cue): CueGroupRef | undefined =>
  group === undefined ? undefined : { id: group, speed, purpose, agent, borrows };

export interface CueEvent {
  /** A cue ends with one of `cue_ended`, `cue_failed`, `cue_dropped` and `cue_cancelled`; a performer may report again. */
  type:
    | "cue_scheduled"
    | "cue_started"
    | "cue_ended"
    | "cue_failed"
    | "cue_dropped"
    | "cue_cancelled"
    | "device_released"
    | "device_lost"
    | "device_rejoined";
  /** For a `device_` event, the device's latest cue: there is one event per cue group that holds it. */
  cue: Cue;
  report: DeviceReport;
}

export type Outcome = Pick<DeviceReport, "status" | "code" | "note">;

/** What a performer works with, during `perform` and after it. During it, a volume ramp on the device is held. */
export interface Stage {
  /** Aborts when the cue is cancelled or replaced, its group stopped, its device released, or Homie closes. */
  signal: AbortSignal;
  /** Through the filters and the device's lane. Its effects are not taken for a person's. */
  send(this: void, call: ServiceCall, limitMs?: number): Promise<CallResult>;
  /** As `send`, to another entity of the same device. Whoever may use the cue's entity may use that one, unless it is denied. */
  sendToPart(this: void, call: ServiceCall): Promise<CallResult>;
  /** Whether the cue's device was seen so, now or within the limit. */
  waitFor(this: void, seen: (entity: Entity) => boolean, limitMs: number): Promise<boolean>;
  /** What this device's ramps want at this moment. */
  levelsNow(): Levels;
  /** Replaces the report of a cue that has ended, and tells its owner. */
  report(outcome: Outcome): void;
}

export interface Performer {
  name: string;
  /** Whether it is safe to perform again after a restart that cut it short, or late. */
  repeatable: boolean;
  /** It plays until it is stopped, so a player that goes idle and stays so was stopped by a person. */
  continuous?: boolean;
  /** It stops the sound, so it takes the device from others' cues, as "off" does. */
  silences?: boolean;
  /** Its device goes off by itself at times, so the performer judges whether that was a person, and releases it if so. */
  judgesOff?: boolean;
  perform(cue: Cue, stage: Stage): Promise<Outcome>;
  /** Its group was stopped: silence our sound, take down our page. */
  stop?(cue: Cue, stage: Stage): Promise<void>;
}

/** Sees every service call just before it is sent. Returns it, changed or not, or throws a `HomieError` to refuse. */
export type CallFilter = (
  call: ServiceCall,
  about: { entity: Entity; cue?: Cue; restoring: boolean },
) => FilteredCall;

export interface FilteredCall {
  call: ServiceCall;
  note?: string;
  /** Sent first, as they are. */
  before?: readonly ServiceCall[];
}
