import type { Clock } from "@homie/core";
import { createClock } from "@sinonjs/fake-timers";

export interface FakeClock extends Clock {
  /** Fires each due timer in order, and lets the promises that it starts settle before the next. */
  advance(ms: number): Promise<void>;
  /** Advances until the promise settles, for work that itself waits on this clock. */
  until<T>(work: Promise<T>, limitMs?: number): Promise<T>;
  /** Moves the wall clock alone, as a time server or a wake from sleep does. */
  jump(ms: number): void;
  pendingTimers(): number;
}

export const CLOUDY_MONDAY = Date.parse("2027-01-04T07:00:00Z");

export const settle = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

export function fakeClock(startMs = CLOUDY_MONDAY): FakeClock {
  const timers = createClock(0);
  let wallOffsetMs = startMs;

  async function runUntil(ms: number, finished: () => boolean): Promise<void> {
    let reached = false;
    await settle();
    const end = timers.setTimeout(() => (reached = true), ms);
    while (!reached && !finished()) {
      timers.next();
      await settle();
    }
    timers.clearTimeout(end);
  }

  return {
    now: () => timers.now + wallOffsetMs,
    elapsed: () => timers.now,
    after(ms, run) {
      const timer = timers.setTimeout(run, Math.max(0, Math.ceil(ms)));
      return () => timers.clearTimeout(timer);
    },
    async advance(ms) {
      await runUntil(ms, () => false);
      // Timers made on the way that fall due at the very end sort after the first marker.
      await runUntil(0, () => false);
    },
    async until(work, limitMs = 120_000) {
      let finished = false;
      const finish = () => (finished = true);
      work.then(finish, finish);
      await runUntil(limitMs, () => finished);
      if (!finished) throw new Error(`Still waiting after ${limitMs} ms of fake time`);
      return work;
    },
    jump(ms) {
      wallOffsetMs += ms;
    },
    pendingTimers: () => timers.countTimers(),
  };
}
