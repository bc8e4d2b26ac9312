import type { Cancel, Clock } from "@homie/core";
import type { Ledger } from "./ledger.js";

// Further apart than this, the clock has jumped since a timer was set.
const DRIFT_MS = 5;

interface Sleeper {
  /** Starts the cues that are due, if that sends nothing. It runs inside a write to the store. */
  startQuietly(): void;
  wake(): void;
}

interface Moment {
  sleepers: Set<Sleeper>;
  /** `firesAt` is an elapsed time. */
  timer?: { firesAt: number; cancel: Cancel };
}

/** Wakes the devices that fall due at one moment together, so that they wait for the disk once and not once each. */
export class Wakings {
  readonly #moments = new Map<number, Moment>();

  constructor(
    private readonly clock: Clock,
    private readonly ledger: Ledger,
  ) {}

  at(atMs: number, sleeper: Sleeper): Cancel {
    const moment = this.#moments.get(atMs) ?? { sleepers: new Set<Sleeper>() };
    this.#moments.set(atMs, moment);
    moment.sleepers.add(sleeper);
    const firesAt = this.clock.elapsed() + atMs - this.clock.now();
    if (!moment.timer || Math.abs(moment.timer.firesAt - firesAt) > DRIFT_MS) this.#arm(atMs, moment);
    return () => {
      if (!moment.sleepers.delete(sleeper) || moment.sleepers.size > 0) return;
      moment.timer?.cancel();
      if (this.#moments.get(atMs) === moment) this.#moments.delete(atMs);
    };
  }

  now(sleepers: readonly Sleeper[]): void {
    if (sleepers.length > 1) this.ledger.together(() => sleepers.forEach((each) => each.startQuietly()));
    for (const sleeper of sleepers) sleeper.wake();
  }

  #arm(atMs: number, moment: Moment): void {
    const waitMs = atMs - this.clock.now();
    moment.timer?.cancel();
    const cancel = this.clock.after(waitMs, () => {
      // A timer can fire a little before the clock shows its time.
      if (this.clock.now() < atMs) return this.#arm(atMs, moment);
      this.#moments.delete(atMs);
      this.now([...moment.sleepers]);
    });
    moment.timer = { firesAt: this.clock.elapsed() + waitMs, cancel };
  }
}
