import type { Clock } from "./clock.js";
import { HomieError } from "./errors.js";
import { formatDuration } from "./units.js";

// Keys may come from outside, so two generations of them are kept, each of a bounded size.
const MOST_KEYS = 50_000;

export class RateLimited extends HomieError {
  constructor(
    cause: string,
    readonly retryAfterMs: number,
  ) {
    super("rate_limited", `${cause} Try again in ${formatDuration(Math.ceil(retryAfterMs / 1000) * 1000)}.`);
  }
}

/** At most `most` uses of each key in any `spanMs`. */
export class SlidingWindow {
  #uses = new Map<string, number[]>();
  #older = new Map<string, number[]>();
  #turnedAt: number;

  constructor(
    private readonly clock: Clock,
    private readonly most: number,
    private readonly spanMs: number,
  ) {
    this.#turnedAt = clock.elapsed();
  }

  /** Counts a use and returns 0, or returns how long to wait. */
  take(key: string): number {
    const now = this.clock.elapsed();
    if (now - this.#turnedAt >= this.spanMs || this.#uses.size >= MOST_KEYS)
      [this.#older, this.#uses, this.#turnedAt] = [this.#uses, new Map(), now];
    const uses = this.#uses.get(key) ?? this.#older.get(key) ?? [];
    this.#uses.set(key, uses);
    while (uses[0] !== undefined && uses[0] <= now - this.spanMs) uses.shift();
    if (uses[0] !== undefined && uses.length >= this.most) return uses[0] + this.spanMs - now;
    uses.push(now);
    return 0;
  }
}
