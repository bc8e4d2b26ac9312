import { type Cancel, type Clock, every, HomieError, isRecord, seconds, within } from "@homie/core";
import { Connection, ERR_CONNECTION_LOST } from "home-assistant-js-websocket";
import { librarySocket } from "./library-socket.js";
import type { Socket } from "./sign-in.js";

export type Message = { type: string } & Record<string, unknown>;

// Together these notice a frozen peer within 13 s.
const PING_EVERY_MS = seconds(7);
const PONG_LIMIT_MS = seconds(6);
const COMMAND_LIMIT_MS = seconds(30);

const connectionLost = (): HomieError =>
  new HomieError(
    "connection_lost",
    "The connection to Home Assistant dropped, so it is not known whether this happened. Read the state before trying again.",
  );

/** The client library rejects with a number, `{code, message}` or `{error}`, never with an `Error`. */
function toError(rejection: unknown): Error {
  if (rejection instanceof Error) return rejection;
  const detail = isRecord(rejection) && isRecord(rejection.error) ? rejection.error : rejection;
  if (!isRecord(detail) || detail.code === ERR_CONNECTION_LOST) return connectionLost();
  const cause = typeof detail.message === "string" && detail.message.trim();
  // A refused service call has only a general code, and this word.
  if (cause === "Unauthorized")
    return new HomieError(
      String(detail.code),
      "Home Assistant does not let the user behind HA_TOKEN do that. Use the token of an administrator.",
    );
  return new HomieError(
    String(detail.code),
    cause
      ? `Home Assistant refused: ${cause}`
      : `Home Assistant refused with ${String(detail.code)} and no reason. See its log.`,
  );
}

/**
 * One signed-in socket, from sign-in until it drops. It adds the pings and time limits that the
 * client library lacks, and never reconnects: after a drop, everything must be read afresh.
 */
export class Link {
  /** Aborts when the socket drops, freezes or is closed. */
  readonly ended: AbortSignal;
  readonly #end = new AbortController();
  readonly #connection: Connection;
  readonly #stopPinging: Cancel;

  constructor(
    private readonly socket: Socket,
    private readonly clock: Clock,
  ) {
    this.ended = this.#end.signal;
    // Added first, so that the library hears of the close only after it was told not to reconnect.
    socket.addEventListener("close", () => this.close());
    const isSubscription = (id: number): boolean => "subscribe" in (this.#connection.commands.get(id) ?? {});
    this.#connection = new Connection(librarySocket(socket, isSubscription), {
      setupRetry: 0,
      createSocket: () => Promise.reject(connectionLost()),
    });
    this.#connection.sendMessage({ type: "supported_features", features: { coalesce_messages: 1 } }, 1);
    this.#stopPinging = every(clock, PING_EVERY_MS, () => {
      this.send({ type: "ping" }, PONG_LIMIT_MS).catch(() => this.close());
    });
  }

  /** Rejects with Home Assistant's own code, or `timeout` or `connection_lost`, after which the outcome is unknown. */
  send<Result>(message: Message, limitMs = COMMAND_LIMIT_MS): Promise<Result> {
    // The library writes its own id into the copy, which is quicker if it has a place for one.
    return this.#limited(this.#connection.sendMessagePromise<Result>({ id: 0, ...message }), limitMs);
  }

  /** The subscription lasts until it is cancelled or the link ends. */
  async subscribe<Event>(message: Message, listener: (event: Event) => void): Promise<Cancel> {
    const subscribing = this.#connection.subscribeMessage<Event>(
      listener,
      { ...message },
      { resubscribe: false },
    );
    const unsubscribe = await this.#limited(subscribing, COMMAND_LIMIT_MS);
    return () => void unsubscribe().catch(() => this.close());
  }

  close(): void {
    if (this.ended.aborted) return;
    this.#end.abort();
    this.#stopPinging();
    this.#connection.close();
    this.socket.terminate();
  }

  async #limited<Result>(work: Promise<Result>, limitMs: number): Promise<Result> {
    const late = (): Error =>
      new HomieError(
        "timeout",
        `Home Assistant gave no answer within ${limitMs / 1000} s. Read the state before trying again.`,
      );
    try {
      return await within(this.clock, limitMs, work, late);
    } catch (rejection) {
      throw toError(rejection);
    }
  }
}
