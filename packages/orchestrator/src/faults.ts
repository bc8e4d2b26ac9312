import type { Parts } from "./parts.js";

/** Tells the owner of faults that last until a person acts. A notice also goes by Discord, which may be the only way left. */
export function tellOfFaults({ bridge, board, closing }: Parts): void {
  bridge.upkeep.notices.on((text) => void board.notify(text), closing);
  bridge.home.events.on((event) => {
    if (event.type === "disconnected" && event.error.code === "invalid_token" && bridge.home.loaded)
      void board.notify(
        `${event.error.message} Then restart Homie. Until then nothing plays, not even a wake-up.`,
      );
  }, closing);
}
