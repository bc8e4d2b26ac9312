import { hasFeature } from "../../home/entity.js";
import { CAN, playerCall } from "../../home/players.js";
import type { Adapter } from "./adapter.js";

// These advertise play_media, but take only channels, apps, sound or video.
const NO_IMAGES = new Set([
  "androidtv_remote",
  "apple_tv",
  "braviatv",
  "browser_mod",
  "fully_kiosk",
  "music_assistant",
  "philips_js",
  "roku",
  "samsungtv",
  "vizio",
  "webostv",
]);

/** A still of the page, for a player that has no browser. */
export const picture: Adapter = {
  name: "picture",
  fits: (entity) => hasFeature(entity, CAN.playMedia) && !NO_IMAGES.has(entity.platform ?? ""),
  putUp: (url, entity) => [
    playerCall(entity.id, "play_media", { media_content_id: url, media_content_type: "image/png" }),
  ],
  takeDown(entity) {
    // Turning a Cast device off only quits its app. Stopping would leave the receiver's logo up.
    const stops = entity.platform !== "cast" && hasFeature(entity, CAN.stop);
    if (stops) return [playerCall(entity.id, "media_stop")];
    return hasFeature(entity, CAN.turnOff) ? [playerCall(entity.id, "turn_off")] : [];
  },
  advice: "If it can, this player does not show images: open a link from `homie screen add` in its browser.",
};
