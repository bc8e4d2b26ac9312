import { messageOf, minutes, seconds, sleep } from "@homie/core";
import type { Parts } from "../../parts.js";

const FIRST_RETRY_MS = seconds(5);
const LONGEST_RETRY_MS = minutes(5);

export const retryDelayMs = (failures: number): number =>
  Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** (failures - 1));

/**
 * Gives a function that asks for `work` to be done. It is done at once, then no more than once in
 * `gapMs`, however often it is asked for; and again, ever more slowly, for as long as it rejects.
 */
export function paced({ bridge, closing }: Parts, gapMs: number, work: () => Promise<void>): () => void {
  let isWanted = false;
  let isBusy = false;

  async function loop(): Promise<void> {
    isBusy = true;
    for (let failures = 0; isWanted && !closing.aborted; ) {
      isWanted = false;
      try {
        await work();
        failures = 0;
      } catch (error) {
        [isWanted, failures] = [true, failures + 1];
        if (failures === 1 && !closing.aborted)
          bridge.logger.warn(`Cannot use Discord: ${messageOf(error)}. Homie keeps trying.`);
      }
      await sleep(bridge.clock, failures > 0 ? retryDelayMs(failures) : gapMs, closing);
    }
    isBusy = false;
  }

  return () => {
    isWanted = true;
    if (!isBusy) void loop();
  };
}
