import { existsSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { createInterface } from "node:readline";
import {
  type Cancel,
  type Clock,
  codeOf,
  Emitter,
  type Feed,
  HomieError,
  type Logger,
  messageOf,
  seconds,
} from "@homie/core";
import type { Settings } from "../../settings.js";
import { type FoundOwner, findOwner } from "../owner/record.js";
import { type OwnerEvent, readAnswer, send } from "../owner/wire.js";
import { chooseOwner } from "./choose-owner.js";

// Leaves a Homie that is taking over the time to do so.
const REJOIN_MS = 250;
const LONGEST_REJOIN_MS = seconds(30);
const LOOK_AGAIN_MS = seconds(2);
const MOST_TRIES = 3;

export interface LinkOptions {
  settings: Settings;
  clock: Clock;
  logger: Logger;
  /** The client's own token. Without one it has the owner's rights. */
  token: string | undefined;
  /** The client's filter. */
  query: string;
}

export interface Connection {
  url: string;
  token: string;
  /** Call when the owner has turned out to be gone. */
  drop(): void;
}

/** The owner stopped before it took the request. */
export const neverArrived = (error: unknown): boolean => ["ECONNREFUSED", "closing"].includes(codeOf(error));

/** A relay's hold on whichever process owns the state folder, through handovers and crashes. */
export class OwnerLink {
  readonly #changed = new Emitter<void>();
  readonly changed: Feed<void> = this.#changed;
  readonly #closing = new AbortController();
  #connection: Promise<Connection> | undefined;
  #cancelTimer: Cancel | undefined;
  #failure: HomieError | undefined;
  #lastTold: string | undefined;
  #lastInstance: string | undefined;
  #quickLosses = 0;
  #hasTried = false;

  constructor(private readonly options: LinkOptions) {}

  /** Why there is no owner to relay to. */
  get failure(): HomieError | undefined {
    return this.#failure;
  }

  /** Rejects with a readable error, which has also gone to the log. */
  connect(): Promise<Connection> {
    this.#connection ??= this.#open().catch((thrown: unknown) => {
      this.#failure =
        thrown instanceof HomieError
          ? thrown
          : new HomieError("start_failed", `Cannot reach Homie: ${messageOf(thrown)}.`);
      this.#connection = undefined;
      this.#tell(this.#failure.message);
      this.#lookLater();
      throw this.#failure;
    });
    return this.#connection;
  }

  close(): void {
    this.#closing.abort();
    this.#cancelTimer?.();
  }

  async #open(): Promise<Connection> {
    const { settings, clock, query } = this.options;
    const isAgain = this.#hasTried;
    this.#hasTried = true;
    this.#cancelTimer?.();
    for (let tries = 1; ; tries += 1) {
      const owner = await chooseOwner(settings, clock, () => {
        // Home Assistant bans an address that keeps sending a wrong token.
        if (this.#failure?.code === "invalid_token") throw this.#failure;
      });
      this.#lastInstance = owner.instance;
      const token = this.options.token ?? owner.token;
      try {
        const events = await send(`${owner.url}/owner/events?${query}`, {
          token,
          signal: this.#closing.signal,
        });
        if (events.statusCode !== 200) await readAnswer(events);
        this.#failure = undefined;
        if (isAgain) this.#changed.emit();
        return { url: owner.url, token, drop: this.#follow(owner, events) };
      } catch (error) {
        if (tries === MOST_TRIES || !(neverArrived(error) || codeOf(error) === "ECONNRESET")) throw error;
      }
    }
  }

  #follow(owner: FoundOwner, events: IncomingMessage): () => void {
    const { settings, clock, logger } = this.options;
    logger.debug(`Relaying to the Homie at ${owner.url} (pid ${owner.pid}).`);
    if (settings.configPath !== owner.configPath && existsSync(settings.configPath))
      logger.warn(`The running Homie reads ${owner.configPath}, so ${settings.configPath} has no effect.`);
    const openedAt = clock.elapsed();
    let dropped = false;
    const drop = (): void => {
      if (dropped) return;
      dropped = true;
      events.destroy();
      this.#connection = undefined;
      // An owner that keeps dying is started less and less often.
      this.#quickLosses = clock.elapsed() - openedAt < LONGEST_REJOIN_MS ? this.#quickLosses + 1 : 0;
      this.#after(Math.min(LONGEST_REJOIN_MS, REJOIN_MS * 2 ** this.#quickLosses), () => this.connect());
    };
    createInterface({ input: events })
      .on("line", (line) => this.#hear(JSON.parse(line) as OwnerEvent))
      .on("error", drop);
    events.on("close", drop);
    return drop;
  }

  #hear(event: OwnerEvent): void {
    if (event.type === "tools_changed") this.#changed.emit();
    // Connecting and reconnecting pass by themselves.
    else if (event.trouble?.code !== "disconnected") this.#tell(event.trouble?.message);
  }

  #tell(problem: string | undefined): void {
    if (problem === this.#lastTold || this.#closing.signal.aborted) return;
    this.#lastTold = problem;
    if (problem) this.options.logger.error(problem);
    else this.options.logger.info("Connected.");
  }

  /** Only a client's request starts an owner after a failure, but one that someone else starts is joined. */
  #lookLater(): void {
    this.#after(LOOK_AGAIN_MS, async () => {
      const owner = await findOwner(this.options.settings);
      if (owner && owner.instance !== this.#lastInstance) await this.connect();
      else if (!this.#connection) this.#lookLater();
    });
  }

  #after(delayMs: number, work: () => Promise<unknown>): void {
    this.#cancelTimer?.();
    if (this.#closing.signal.aborted) return;
    // `connect` has logged its own failure.
    this.#cancelTimer = this.options.clock.after(delayMs, () => void work().catch(() => {}));
  }
}
