import { type Clock, formatDuration, minutes } from "@homie/core";

export const MOST_A_MINUTE = 20;
export const REST_MS = minutes(5);

/** Ends a loop that runs through the house's own automations, which Homie cannot see into. */
export class Breaker {
  #recentMs: number[] = [];
  #restsUntilMs = 0;

  constructor(
    private readonly clock: Clock,
    private readonly subject: string,
    private readonly tell: (text: string) => void,
  ) {}

  /** Counts one firing, and says whether it may go ahead. */
  admits(): boolean {
    const nowMs = this.clock.elapsed();
    if (nowMs < this.#restsUntilMs) return false;
    this.#recentMs = [...this.#recentMs.filter((atMs) => nowMs - atMs < minutes(1)), nowMs];
    if (this.#recentMs.length <= MOST_A_MINUTE) return true;
    this.#restsUntilMs = nowMs + REST_MS;
    this.tell(
      `${this.subject} fired over ${MOST_A_MINUTE} times in a minute, so Homie ignores it for ${formatDuration(REST_MS)}. Look for an automation that answers what Homie does.`,
    );
    return false;
  }
}
