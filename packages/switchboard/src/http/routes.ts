import { type Caller, HomieError, messageOf, RateLimited } from "@homie/core";
import { type Context, Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { tidyName } from "../names.js";
import { OPERATIONS } from "../operations/all.js";
import { admit, type Operation, seatOf } from "../operations/operation.js";
import type { Parts } from "../parts.js";
import { eventStream, subscriptionInput } from "./event-stream.js";
import { readBody, readInput } from "./request-input.js";

type Env = { Variables: { caller: Caller } };
type Handler = (context: Context<Env>) => Response | Promise<Response>;

const STATUSES: Record<string, ContentfulStatusCode> = {
  invalid_input: 400,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  already_claimed: 409,
  not_controllable: 409,
  limit_reached: 409,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
};

const answeringErrors =
  (board: Parts, handle: Handler): Handler =>
  async (context) => {
    try {
      return await handle(context);
    } catch (error) {
      if (error instanceof RateLimited)
        context.header("Retry-After", String(Math.ceil(error.retryAfterMs / 1000)));
      if (error instanceof HomieError) {
        return context.json(
          { error: { code: error.code, message: error.message } },
          STATUSES[error.code] ?? 400,
        );
      }
      board.base.logger.error("A switchboard request failed", {
        path: context.req.path,
        error: messageOf(error),
      });
      return context.json(
        { error: { code: "internal", message: "The switchboard failed. Homie's log has the cause." } },
        500,
      );
    }
  };

const perform =
  (board: Parts, operation: Operation): Handler =>
  async (context) => {
    const { raw } = context.req;
    const admitted = admit(board, operation, context.get("caller"), raw.signal);
    const { from, ...body } = await readBody(context.req);
    if (from !== undefined && (typeof from !== "string" || tidyName(from) !== admitted.me)) {
      throw new HomieError(
        "forbidden",
        `The sender comes from the token, and this one is ${admitted.me}'s. Leave "from" out.`,
      );
    }
    const input = readInput(operation.input, raw.url, { ...body, ...context.req.param() });
    context.header("Cache-Control", "no-store");
    return context.json(await operation.run(input, admitted), operation.effect === "create" ? 201 : 200);
  };

const subscribe =
  (board: Parts): Handler =>
  (context) => {
    const caller = context.get("caller");
    const me = seatOf(board, caller).name;
    const lastEventId = context.req.header("Last-Event-ID");
    const input = readInput(subscriptionInput, context.req.url, lastEventId ? { lastEventId } : {});
    const token = context.req.header("Authorization")?.replace(/^bearer\s+/i, "");
    const hasToken = (): boolean => token !== undefined && board.tokens.verify(token) !== undefined;
    // A caller may also have been admitted some other way, such as by the dashboard's cookie.
    const isStillAllowed = hasToken() ? hasToken : (): boolean => board.seats.of(caller) !== undefined;
    return context.body(
      eventStream(board, input, { me, isStillAllowed, signal: context.req.raw.signal }),
      200,
      {
        "Content-Type": "text/event-stream",
        "Cache-Control": "no-store",
        "X-Accel-Buffering": "no",
      },
    );
  };

/** Mount at the root, behind middleware that sets `caller`. */
export function switchboardRoutes(board: Parts): Hono<Env> {
  const app = new Hono<Env>();
  for (const operation of OPERATIONS) {
    const [method = "", path = ""] = operation.route.split(" ");
    app.on(method, path, answeringErrors(board, perform(board, operation)));
  }
  app.get("/events/subscribe", answeringErrors(board, subscribe(board)));
  return app;
}
