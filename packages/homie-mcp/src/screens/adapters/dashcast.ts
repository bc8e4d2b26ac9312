import { playerCall } from "../../home/players.js";
import type { Adapter } from "./adapter.js";

export const dashcast: Adapter = {
  name: "dashcast",
  fits: (entity, home) => entity.platform === "cast" && home.services.dash_cast?.load_url !== undefined,
  // Unforced, DashCast frames the page in its own HTTPS one, where a plain HTTP address is blocked.
  putUp: (url, entity) => [
    { domain: "dash_cast", service: "load_url", entityId: entity.id, data: { url, force: true } },
  ],
  takeDown: (entity) => [playerCall(entity.id, "turn_off")],
  advice: "A Cast device needs an IP address or a public name there: it cannot look up .local names.",
};
