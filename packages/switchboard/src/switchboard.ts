import {
  type Cancel,
  type Clock,
  every,
  type Feed,
  type Logger,
  messageOf,
  type Store,
  seconds,
  type Tokens,
  type ToolExtension,
} from "@homie/core";
import type { SwitchboardConfig } from "./config.js";
import { expire } from "./expiry.js";
import { toExtension } from "./extension.js";
import { type BoardEvent, Journal } from "./journal.js";
import { Mirror } from "./log/mirror.js";
import { Parts } from "./parts.js";
import type { AgentControl, Attachment } from "./seats/agents.js";
import { sweep } from "./sweep.js";
import { MIGRATIONS } from "./tables.js";

export interface SwitchboardOptions {
  store: Store;
  clock: Clock;
  tokens: Tokens;
  /** Where the JSONL log goes. */
  logDir: string;
  config: SwitchboardConfig;
  logger: Logger;
  /** Reaches the owner's phone or Home Assistant. If it rejects, the next sweep tries again. */
  notifyOwner: (text: string) => Promise<void>;
}

const LONGEST_CHECK_INTERVAL_MS = seconds(30);

/** Its parts are the in-process API. They trust the seat names that they are given; tools and routes do not. */
export class Switchboard extends Parts {
  /** Every change, once it is committed. */
  readonly events: Feed<BoardEvent>;
  readonly extension: ToolExtension;
  readonly #mirror: Mirror;
  readonly #timers: Cancel[];

  constructor({ store, clock, tokens, logDir, config, logger, notifyOwner }: SwitchboardOptions) {
    store.migrate("switchboard", MIGRATIONS);
    super({ store, clock, config, logger, journal: new Journal(store, clock, logger) }, tokens, notifyOwner);
    this.events = this.base.journal;
    this.extension = toExtension(this);
    this.#mirror = new Mirror(this.base, logDir);
    store.history.rule("switchboard", (beforeMs) => expire(store, beforeMs));

    const repeat = (ms: number, chore: () => unknown): Cancel =>
      every(clock, ms, () => {
        new Promise((resolve) => resolve(chore())).catch((error: unknown) =>
          logger.error("The switchboard's upkeep failed", { error: messageOf(error) }),
        );
      });
    this.#timers = [
      repeat(config.sweepEveryMs, () => sweep(this.base, this)),
      repeat(Math.min(LONGEST_CHECK_INTERVAL_MS, config.claimExpiresAfterMs / 4), () => {
        this.attendance.review();
        this.tasks.expireClaims();
      }),
    ];
  }

  /** Puts a real agent loop behind a seat. It is woken at once if work is waiting. */
  attach(seat: string, control: AgentControl): Attachment {
    return this.agents.attach(seat, control);
  }

  /** A notice to the owner, from anywhere in Homie. Never rejects. */
  notify(text: string): Promise<void> {
    return this.notices.tell(text);
  }

  /** Ends every stream and waiting call, and writes the rest of the log. The store stays open. */
  close(): void {
    if (this.base.journal.closed) return;
    for (const cancel of this.#timers) cancel();
    this.base.journal.close();
    this.#mirror.flush();
  }
}
