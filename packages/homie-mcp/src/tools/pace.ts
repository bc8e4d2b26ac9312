import { type Clock, sleep } from "@homie/core";

const LONGEST_TURN_MS = 4;

export type Pace = () => Promise<void> | undefined;

/**
 * For work over every entity. `await pace()` between items gives the event loop back once a turn is
 * used up, so that a cue that falls due waits a few milliseconds at most.
 */
export function pacer(clock: Clock): Pace {
  let turnStartMs = clock.elapsed();
  return () => {
    if (clock.elapsed() - turnStartMs < LONGEST_TURN_MS) return undefined;
    return sleep(clock, 0).then(() => {
      turnStartMs = clock.elapsed();
    });
  };
}
