import { notifyOwner } from "@homie/mcp";
import type { Parts } from "./parts.js";
import { sparingNotices } from "./ways-in/notices.js";

const MODEL_KEY_REFUSED = /could not use Claude: its key was refused/;

/** Tells the owner of faults that last until a person acts. A notice also goes by Discord, which may be the only way left. */
export function tellOfFaults(parts: Parts): void {
  const { bridge, board, book, config, closing } = parts;
  const tell = sparingNotices(parts);
  bridge.upkeep.notices.on((text) => {
    // The board stores a notice before it sends it. Upkeep has logged this one, and repeats it.
    if (bridge.store.trouble?.code !== "store_damaged") void board.notify(text);
    else notifyOwner(bridge.home, config.notify, text).catch(() => {});
  }, closing);
  bridge.home.events.on((event) => {
    if (event.type === "disconnected" && event.error.code === "invalid_token" && bridge.home.loaded)
      tell(`${event.error.message} Then restart Homie. Until then nothing plays, not even a wake-up.`);
  }, closing);
  // Nobody reads the reply to a schedule.
  book.events.on((event) => {
    if (event.type === "line" && MODEL_KEY_REFUSED.test(event.line.text))
      tell(
        "Anthropic refused the key, so the built-in brain stands in for Claude. Set a working key as ANTHROPIC_API_KEY, and restart Homie.",
      );
  }, closing);
}
