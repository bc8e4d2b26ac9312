import {
  attributeConnection,
  type Caller,
  type Clock,
  type Logger,
  minutes,
  RateLimited,
  SlidingWindow,
} from "@homie/core";
import type { MiddlewareHandler } from "hono";
import type { Authorized, Guard } from "./context.js";

export const MOST_LINK_REQUESTS_A_MINUTE = 1200;
export const MOST_WRONG_SECRETS_A_MINUTE = 600;

const LINK = /^\/(?:media|screen)\/[^/]{0,64}/;
// These may carry a stop, so they are counted further in, where that is known.
const COUNTED_ONCE_READ = ["/mcp", "/requests"];

/** What each issued token may ask in a minute. The owner's is not counted: whoever has it may do anything. */
export class CallRate {
  readonly #calls: SlidingWindow;

  constructor(
    clock: Clock,
    private readonly most: number,
  ) {
    this.#calls = new SlidingWindow(clock, most, minutes(1));
  }

  /** Counts a call, and gives its refusal if it is one too many. */
  refusal({ kind, name }: Caller): RateLimited | undefined {
    const waitMs = kind === "owner" ? 0 : this.#calls.take(name);
    return waitMs ? new RateLimited(`A token may make ${this.most} calls a minute.`, waitMs) : undefined;
  }

  readonly limit: MiddlewareHandler<Authorized> = (context, next) => {
    const refusal = COUNTED_ONCE_READ.includes(context.req.path)
      ? undefined
      : this.refusal(context.var.caller);
    if (refusal) throw refusal;
    return next();
  };
}

/** Counted for each link at each address, so that nobody can use up a speaker's share. */
export function limitLinks(clock: Clock): Guard {
  const requests = new SlidingWindow(clock, MOST_LINK_REQUESTS_A_MINUTE, minutes(1));
  return async (context, next) => {
    const { socket } = context.env.incoming;
    const key = `${socket.remoteAddress} ${LINK.exec(context.req.path)?.[0]}`;
    const waitMs = requests.take(key);
    if (waitMs)
      throw new RateLimited(`A link takes ${MOST_LINK_REQUESTS_A_MINUTE} requests a minute.`, waitMs);
    await next();
    if (context.res.ok) attributeConnection(socket, key);
  };
}

/**
 * Tells an address that keeps sending wrong tokens, keys or links to slow down, and the owner that it does.
 * A right one always gets in: a lockout would let anyone behind the same proxy keep out a stop.
 */
export function limitWrongSecrets({ clock, logger }: { clock: Clock; logger: Logger }): Guard {
  const failures = new SlidingWindow(clock, MOST_WRONG_SECRETS_A_MINUTE, minutes(1));
  const warnings = new SlidingWindow(clock, 1, minutes(60));
  return async (context, next) => {
    await next();
    const { status } = context.res;
    if (status !== 401 && !(status === 404 && LINK.test(context.req.path))) return;
    const address = context.env.incoming.socket.remoteAddress ?? "An address";
    const waitMs = failures.take(address);
    if (!waitMs) return;
    const cause = `${address} sent over ${MOST_WRONG_SECRETS_A_MINUTE} wrong tokens, keys or links in a minute.`;
    if (!warnings.take(address)) logger.warn(cause);
    throw new RateLimited(cause, waitMs);
  };
}
