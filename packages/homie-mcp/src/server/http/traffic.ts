import type { ServerResponse } from "node:http";
import { type Cancel, type Clock, every, HomieError, seconds, sleep } from "@homie/core";
import type { MiddlewareHandler } from "hono";
import type { Authorized } from "./context.js";

// Another process can revoke a token in the store, so open responses are checked again this often.
const RECHECK_MS = 500;
const DRAIN_LIMIT_MS = seconds(5);
const DRAIN_STEP_MS = 10;

interface Exchange {
  /** Absent for a link. */
  secret: string | undefined;
  /** Still being worked on; false once its response has begun, as a stream's has. */
  working: boolean;
}

/** The responses that are open now. */
export class Traffic {
  readonly #open = new Map<ServerResponse, Exchange>();
  readonly #stopChecking: Cancel;
  #lastEndedAt: number;
  #closing = false;

  constructor(
    private readonly clock: Clock,
    private readonly isValid: (secret: string) => boolean,
  ) {
    this.#lastEndedAt = clock.elapsed();
    this.#stopChecking = every(clock, RECHECK_MS, () => this.dropRevoked());
  }

  /** How long no client has been connected. */
  get quietMs(): number {
    return this.#open.size ? 0 : this.clock.elapsed() - this.#lastEndedAt;
  }

  readonly track: MiddlewareHandler<Authorized> = async (context, next) => {
    if (this.#closing)
      throw new HomieError("closing", "Homie is stopping, and did nothing. Try again in a moment.");
    const { incoming, outgoing } = context.env;
    const exchange: Exchange = { secret: context.get("secret"), working: true };
    this.#open.set(outgoing, exchange);
    outgoing.once("close", () => {
      this.#open.delete(outgoing);
      this.#lastEndedAt = this.clock.elapsed();
    });
    await next();
    // A tool call that answers as a stream is at work until the stream ends.
    exchange.working =
      context.req.method === "POST" && incoming.headers["mcp-method"] !== "subscriptions/listen";
  };

  dropRevoked(): void {
    for (const [response, { secret }] of this.#open) {
      if (secret !== undefined && !this.isValid(secret)) response.destroy();
    }
  }

  /** Refuses new requests, and gives those at work a few seconds to finish. */
  async drain(): Promise<void> {
    this.#closing = true;
    const endsAt = this.clock.elapsed() + DRAIN_LIMIT_MS;
    while ([...this.#open.values()].some(({ working }) => working) && this.clock.elapsed() < endsAt)
      await sleep(this.clock, DRAIN_STEP_MS);
    this.#stopChecking();
  }
}
