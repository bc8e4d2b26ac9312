import { type Clock, minutes, RateLimited, SlidingWindow } from "@homie/core";
import { bareMessage, readDirection } from "@homie/experiences";
import type { Request } from "./request.js";

export const MOST_REQUESTS_A_MINUTE = 120;

/** "Stop", "enough", "stop the music": what no limit may keep out. */
export const asksToStop = (text: string): boolean =>
  readDirection(text)?.type === "stop" || /^stop\b/.test(bareMessage(text));

/** Counts each caller's requests, by whichever way they come in. The owner's and a schedule's are not counted. */
export class RequestLimit {
  readonly #requests: SlidingWindow;

  constructor(clock: Clock) {
    this.#requests = new SlidingWindow(clock, MOST_REQUESTS_A_MINUTE, minutes(1));
  }

  /** Throws `rate_limited`. */
  admit({ caller, scheduled, text, intent }: Request): void {
    const waitMs = caller.kind === "owner" || scheduled ? 0 : this.#requests.take(caller.name);
    if (waitMs && (intent === "narrate" || !asksToStop(text)))
      throw new RateLimited(
        `Homie takes ${MOST_REQUESTS_A_MINUTE} requests a minute from one caller.`,
        waitMs,
      );
  }
}
