import { hours } from "@homie/core";
import type { Parts } from "../parts.js";
import { Recent } from "../recent.js";
import type { Reply } from "../request.js";

const REPEAT_AFTER_MS = hours(12);
const MOST_AT_ONCE = 20;

export type Tell = (text: string) => void;

/** Tells the owner of what nobody was there to hear. A fault that keeps coming back is told twice a day. */
export function sparingNotices({ bridge, board, closing }: Parts): Tell {
  const told = new Recent(bridge.clock, REPEAT_AFTER_MS);
  return (text) => {
    if (closing.aborted || told.has(text)) return;
    bridge.logger.warn(text);
    if (told.size >= MOST_AT_ONCE) return;
    told.set(text, true);
    void board.notify(text);
  };
}

/** Whether a request came to nothing in a way that the owner can put right. */
export const cameToNothing = ({ outcome, code }: Reply): boolean =>
  outcome === "question" || outcome === "failed" || (outcome === "refused" && code !== "no_run");
