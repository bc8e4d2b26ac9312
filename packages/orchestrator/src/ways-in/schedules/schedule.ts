import type { Caller } from "@homie/core";
import type { Condition } from "../../home/conditions.js";
import type { When } from "./when.js";

/** What someone asks to have scheduled. */
export interface Wish {
  name?: string;
  /** The request that is made when it is due. */
  say: string;
  room?: string;
  when: When;
  /** Whether `when` is the time at which the experience reaches its last phase, and not its start. */
  finishes: boolean;
  conditions: readonly Condition[];
}

/** What a wish comes to in this home, as last seen. */
export interface Outlook {
  /** The experience's name, if the request names one. */
  title?: string;
  rooms: readonly string[];
  wakeUp: boolean;
  /** From the start to the last phase. */
  lengthMs: number;
}

export interface Span {
  fromMs: number;
  /** Not included. */
  toMs: number;
}

/** It is stored as JSON. */
export interface Schedule extends Wish, Outlook {
  id: string;
  source: "homie.yaml" | "request";
  caller: Caller;
  /** The id of the sender who asked for it. */
  sender: string;
  createdAt: number;
  paused: boolean;
  skips: Span[];
  /** The first of its times that has not been dealt with, skipped or not. Absent when there are no more. */
  dueMs?: number;
  /** When and for which place `dueMs` was reckoned, so that a change of either is noticed. */
  reckoned: { atMs: number; place: string };
  /** The time for which its devices were last checked. */
  checkedMs?: number;
  /** What the home lacks for it, of which the owner knows. */
  knownLacks: readonly string[];
}

/** What became of one of a schedule's times. */
export interface Turn {
  dueMs: number;
  /** When it was dealt with. */
  atMs: number;
  outcome: "starting" | "started" | "skipped" | "condition_unmet" | "missed" | "failed";
  note?: string;
}

export const leadMs = ({ finishes, lengthMs }: Schedule): number => (finishes ? lengthMs : 0);

export const isSkipped = ({ skips }: Schedule, dueMs: number): boolean =>
  skips.some(({ fromMs, toMs }) => dueMs >= fromMs && dueMs < toMs);

/** Its own sender, so that it never answers a question which was put to its maker. */
export const senderOf = ({ id }: Pick<Schedule, "id">): string => `schedule:${id}`;
