import { type Caller, minutes, OWNER } from "@homie/core";

export const LONGEST_REQUEST = 2000;
/** How long a question of Kai's waits for its answer. */
export const ANSWER_WITHIN_MS = minutes(5);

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
  /** A schedule makes it, so nobody is there to be asked, and a wake-up plays in full. */
  scheduled?: boolean;
  /** What set off Security, in words, and the camera that may see it. */
  alarm?: { what: string; camera?: string };
  /** The id of the one run that it is about, wherever that plays. */
  run?: string;
  /** What it is for, where a tool or a command says so. It is then read in no other way. */
  intent?: "start" | "steer" | "narrate";
  /** It may be talk among people, so it is neither left to a model nor taken as narration. */
  overheard?: boolean;
}

/** A request that Homie makes in the owner's name, as from the owner's usual room. */
export const fromOwner = (text: string, usualRooms: Record<string, string> = {}): Request => ({
  text,
  caller: OWNER,
  sender: { id: OWNER.name, room: usualRooms[OWNER.name] },
});

export interface Reply {
  outcome: "started" | "done" | "answered" | "question" | "refused" | "failed";
  reply: string;
  /** The id of the run that it started or steered. */
  run?: string;
  /** Why it was refused or failed, for programs. `not_understood` marks what may be only talk. */
  code?: string;
  /** The id of the approval that it, or a part of it, waits for. */
  approval?: string;
}

/** One way of understanding requests. Undefined leaves the request to the next. */
export type Understanding = (request: Request) => Promise<Reply | undefined>;
