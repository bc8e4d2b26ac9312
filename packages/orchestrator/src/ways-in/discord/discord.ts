import { messageOf } from "@homie/core";
import type { Desk } from "../../kai/desk.js";
import type { Kai } from "../../kai/kai.js";
import type { Schedules } from "../schedules/schedules.js";
import { Notices } from "./notices.js";
import { ScheduleMakers } from "./schedule-makers.js";
import { type DiscordStatus, OFF } from "./status.js";

export interface Discord {
  status(): DiscordStatus;
  /** Connects in the background, and stays connected until Homie closes. The rest of Homie runs either way. */
  start(): void;
}

/** discord.js is large, so a home with no token never loads it. */
export function createDiscord(desk: Desk, kai: Kai, schedules: Schedules): Discord {
  const { settings, bridge, closing } = desk;
  const token = settings.discordToken?.replace(/^Bot\s+/i, "");
  const makers = new ScheduleMakers(desk, schedules);
  if (!token) return { status: () => ({ state: "off", detail: OFF }), start: () => makers.followConfig() };

  const notices = new Notices(desk);
  let status: DiscordStatus = { state: "connecting", detail: "Connecting to Discord." };
  function report(next: DiscordStatus): void {
    if (next.detail !== status.detail && !closing.aborted)
      bridge.logger[next.state === "connected" ? "info" : "warn"](next.detail);
    if (next.state === "failed" && status.state !== "failed" && !closing.aborted)
      void desk.board.notify(next.detail);
    status = next;
  }
  return {
    status: () => status,
    start() {
      makers.followConfig();
      import("./serve.js")
        .then(({ serveDiscord }) =>
          closing.aborted ? undefined : serveDiscord(desk, kai, { notices, makers, token, report }),
        )
        .catch((error: unknown) =>
          report({ state: "failed", detail: `The Discord bot failed: ${messageOf(error)}.` }),
        );
    },
  };
}
