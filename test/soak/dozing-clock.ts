import { minutes, seconds } from "@homie/core";
import { type FakeClock, fakeClock } from "#test/support/fake-clock.js";

const GRAIN_MS = minutes(2);

export type DozingClock = FakeClock & { dozing: boolean };

/**
 * Most of a day's timers are pings and polls that find nothing. While this clock dozes, a wait from 5 s to 2 min ends
 * at the next even minute instead, so those come less often. Every timer still fires.
 */
export function dozingClock(startMs: number): DozingClock {
  const exact = fakeClock(startMs);
  const clock: DozingClock = {
    ...exact,
    dozing: false,
    after(ms, run) {
      const isRounded = clock.dozing && ms >= seconds(5) && ms < GRAIN_MS;
      return exact.after(
        isRounded ? Math.ceil((exact.now() + ms) / GRAIN_MS) * GRAIN_MS - exact.now() : ms,
        run,
      );
    },
  };
  return clock;
}
