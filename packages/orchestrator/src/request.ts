import type { Caller } from "@homie/core";

export const LONGEST_REQUEST = 2000;

/** What every way in hands to Kai. */
export interface Request {
  text: string;
  /** Where the person is, and where an experience plays unless the text says otherwise. */
  room?: string;
  caller: Caller;
  /** One person, or one program. A question that Kai asks is answered by the same sender's next request. */
  sender: { id: string; room?: string };
  /** In place of `HOMIE_SPEED`, for a run that this starts. */
  speed?: number;
  /** A run that this starts joins its plan this far in, as when a schedule was missed. */
  lateMs?: number;
}

export interface Reply {
  outcome: "started" | "done" | "answered" | "question" | "refused" | "failed";
  reply: string;
  /** The id of the run that it started or steered. */
  run?: string;
  /** Why it was refused or failed, for programs. `not_understood` marks what may be only talk. */
  code?: string;
}

/** One way of understanding requests. Undefined leaves the request to the next. */
export type Understanding = (request: Request) => Promise<Reply | undefined>;
