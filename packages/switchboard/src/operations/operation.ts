import { type Caller, HomieError, type Tool } from "@homie/core";
import { z } from "zod";
import { LIMITS } from "../config.js";
import type { BoardEvent } from "../journal.js";
import { OWNER_SEAT, tidyName } from "../names.js";
import type { Parts } from "../parts.js";
import type { Seat } from "../records.js";

export type Data = Record<string, unknown>;

export interface Context {
  board: Parts;
  /** The caller's seat, from its token. */
  me: string;
  signal: AbortSignal;
}

/** One thing that can be done on the switchboard. Its tool, its route and its command all come from this. */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Output extends Data = Data> {
  name: string;
  description: string;
  input: Input;
  /** A path parameter fills the input field of the same name. */
  route: `${"GET" | "POST" | "PATCH" | "PUT" | "DELETE"} /${string}`;
  /** As in `task done <id> [result]`. Fields that are not arguments become flags. */
  command: string;
  /** `create` answers 201. `take` changes only what was handed to the seat, and is not rate-limited. */
  effect: "read" | "take" | "create" | "change" | "end";
  /** Absent means every seat. */
  only?: "coordinator" | "owner";
  /** Its result holds a token, which must not reach a model: it is no tool. */
  secret?: true;
  run(input: z.output<Input>, context: Context): Output | Promise<Output>;
  /** The result as text, for a model or a terminal. */
  render(output: Output): string;
}

export const defineOperation = <Input extends z.ZodObject, Output extends Data>(
  operation: Operation<Input, Output>,
): Operation => operation;

export const annotationsOf = ({ effect }: Operation): Tool["annotations"] => ({
  readOnlyHint: effect === "read",
  destructiveHint: effect === "end",
  openWorldHint: false,
});

export const mayCall = ({ only }: Operation, seat: Seat): boolean =>
  only === undefined || (only === "owner" ? seat.name === OWNER_SEAT : seat.role === "coordinator");

export function seatOf(board: Parts, caller: Caller): Seat {
  if (board.base.journal.closed)
    throw new HomieError("unavailable", "The switchboard is closing. Try again shortly.");
  const seat = board.seats.of(caller);
  if (seat) return seat;
  throw new HomieError(
    "forbidden",
    "This token has no seat on the switchboard. The owner can make one: homie seat add NAME",
  );
}

/** Checks the caller, and gives the context in which the operation may run. */
export function admit(board: Parts, operation: Operation, caller: Caller, signal: AbortSignal): Context {
  const seat = seatOf(board, caller);
  if (!mayCall(operation, seat)) {
    const who = operation.only === "owner" ? "the owner" : "a coordinator";
    throw new HomieError("forbidden", `Only ${who} may call ${operation.name}. Ask with send_message.`);
  }
  board.attendance.touch(seat.name);
  if (operation.effect !== "read" && operation.effect !== "take") board.limits.write(seat.name);
  return { board, me: seat.name, signal };
}

/** Whose inbox, notes or events are meant: the caller's own, or for the owner anyone's. */
export function subjectOf({ board, me }: Pick<Context, "board" | "me">, agent: string | undefined): string {
  if (agent === undefined || tidyName(agent) === me || tidyName(agent) === "me") return me;
  if (me === OWNER_SEAT) return board.seats.get(agent).name;
  throw new HomieError(
    "forbidden",
    `Only the owner can act for another seat. You are ${me}: name yourself, or nobody.`,
  );
}

/** Tries at once, and again after each event for the seat on the topic, until there is a result or time is up. */
export async function waitFor<Result>(
  { board, me, signal }: Context,
  { seat, topic, waitSeconds }: { seat: string; topic: BoardEvent["topic"]; waitSeconds: number },
  attempt: () => Result | undefined,
): Promise<Result | undefined> {
  const { clock, journal } = board.base;
  let result = attempt();
  if (result !== undefined || waitSeconds === 0) return result;
  const deadline = clock.elapsed() + waitSeconds * 1000;
  const tokenHolds = board.seats.watchToken(me);
  const stopListening = board.attendance.listen(me);
  try {
    while (result === undefined && clock.elapsed() < deadline) {
      const concernsSeat = (event: BoardEvent): boolean =>
        event.topic === topic && event.audience.includes(seat);
      await journal.next(concernsSeat, { ms: deadline - clock.elapsed(), signal });
      // Nothing is claimed for a caller that has hung up or lost its token.
      if (signal.aborted || journal.closed || !tokenHolds()) break;
      result = attempt();
    }
    return result;
  } finally {
    stopListening();
  }
}

export const fields = {
  name: z.string().min(1).max(80),
  id: z.string().min(1).max(80),
  names: z.array(z.string().min(1).max(80)).max(LIMITS.listLength),
  content: z.string().min(1).max(LIMITS.contentLength),
  agent: z.string().min(1).max(80).optional().describe("Owner only: another seat"),
  limit: z.number().int().min(1).max(LIMITS.pageLength).optional().describe("The most to return"),
  offset: z.number().int().min(0).max(1e9).optional().describe("How many to skip"),
  wait: z
    .number()
    .min(0)
    .max(LIMITS.waitSeconds)
    .optional()
    .describe("Seconds to wait if there is none; 50 suits most clients"),
};

/** A field's own type, beneath `optional`. */
export function fieldSchema({ shape }: z.ZodObject, key: string): z.core.$ZodType | undefined {
  const field: z.core.$ZodType | undefined = Object.hasOwn(shape, key) ? shape[key] : undefined;
  return field instanceof z.ZodOptional ? field.unwrap() : field;
}
