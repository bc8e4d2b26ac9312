import type { Cancel, Clock } from "@homie/core";
import type { Ledger } from "./ledger.js";

export interface Sleeper {
  /** Starts the cues that are due, if that sends nothing. It runs inside a write to the store. */
  startQuietly(): void;
  wake(): void;
}

/** Wakes the devices that fall due at one moment together, so that they wait for the disk once and not once each. */
export class Wakings {
  readonly #due = new Map<number, { sleepers: Set<Sleeper>; cancel: Cancel }>();

  constructor(
    private readonly clock: Clock,
    private readonly ledger: Ledger,
  ) {}

  at(atMs: number, sleeper: Sleeper): Cancel {
    const moment = this.#due.get(atMs) ?? { sleepers: new Set<Sleeper>(), cancel: () => {} };
    const arm = (): void => {
      moment.cancel = this.clock.after(atMs - this.clock.now(), () => {
        // A timer can fire a little before the clock shows its time.
        if (this.clock.now() < atMs) return arm();
        this.#due.delete(atMs);
        this.now([...moment.sleepers]);
      });
    };
    // Set afresh, since the clock may have jumped.
    moment.cancel();
    arm();
    moment.sleepers.add(sleeper);
    this.#due.set(atMs, moment);
    return () => {
      if (!moment.sleepers.delete(sleeper) || moment.sleepers.size > 0) return;
      moment.cancel();
      if (this.#due.get(atMs) === moment) this.#due.delete(atMs);
    };
  }

  now(sleepers: readonly Sleeper[]): void {
    if (sleepers.length > 1) this.ledger.together(() => sleepers.forEach((each) => each.startQuietly()));
    for (const sleeper of sleepers) sleeper.wake();
  }
}
