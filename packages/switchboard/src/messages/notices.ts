import { hours, messageOf, SlidingWindow, seconds, within } from "@homie/core";
import { type Base, writeMark } from "../base.js";
import { OWNER_SEAT, SYSTEM } from "../names.js";
import type { Message } from "../records.js";
import type { Messages } from "./messages.js";

const UNSENT = "unsent ";
const SEND_WITHIN_MS = seconds(30);
const MOST_FROM_AGENTS_PER_HOUR = 10;

/** Notices to the owner: kept in their inbox, pushed to them, and pushed again at a sweep if that failed. */
export class Notices {
  readonly #fromAgents: SlidingWindow;
  readonly #sending = new Set<string>();

  constructor(
    private readonly base: Base,
    private readonly messages: Messages,
    private readonly push: (text: string) => Promise<void>,
  ) {
    this.#fromAgents = new SlidingWindow(base.clock, MOST_FROM_AGENTS_PER_HOUR, hours(1));
  }

  /** Never rejects. */
  async tell(text: string): Promise<void> {
    try {
      const notice = this.base.journal.commit(() => {
        const posted = this.#post(text);
        if (posted) writeMark(this.base.store, UNSENT + posted.id, this.base.clock.now());
        return posted;
      });
      if (notice) await this.#send(notice);
    } catch (error) {
      this.base.logger.error("A notice to the owner could not be stored", { error: messageOf(error) });
    }
  }

  /** For what agents cause. Past a few an hour it stays in the inbox, so that none can flood a phone. */
  tellSparingly(text: string): void {
    if (this.#fromAgents.take("")) this.#post(text);
    else void this.tell(text);
  }

  async retry(): Promise<void> {
    const { store, clock } = this.base;
    store.run(
      "DELETE FROM board_marks WHERE key GLOB ? AND value < ?",
      `${UNSENT}*`,
      clock.now() - hours(24),
    );
    const marks = store.all<{ key: string }>(
      "SELECT key FROM board_marks WHERE key GLOB ? ORDER BY value",
      `${UNSENT}*`,
    );
    for (const notice of marks.map(({ key }) => this.messages.stored(key.slice(UNSENT.length)))) {
      if (notice && !(await this.#send(notice))) return;
    }
  }

  #post(content: string): Message | undefined {
    return this.messages.post(OWNER_SEAT, { kind: "notice", from: SYSTEM, content });
  }

  async #send({ id, content }: Message): Promise<boolean> {
    const { store, clock, logger, journal } = this.base;
    if (this.#sending.has(id) || journal.closed) return false;
    this.#sending.add(id);
    try {
      await within(clock, SEND_WITHIN_MS, this.push(content), () => new Error("no answer"));
      if (!journal.closed) store.run("DELETE FROM board_marks WHERE key = ?", UNSENT + id);
      return true;
    } catch (error) {
      logger.warn("A notice did not reach the owner; the next sweep tries again", {
        error: messageOf(error),
      });
      return false;
    } finally {
      this.#sending.delete(id);
    }
  }
}
