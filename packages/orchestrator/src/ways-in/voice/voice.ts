import type { WayIn } from "../way-in.js";
import { listenForPhrases } from "./phrases.js";
import { serveWyoming } from "./wyoming.js";

/** Opens Homie to Assist. Call it once the home is loaded. */
export function connectVoice(way: WayIn): void {
  const { phrases, wyoming } = way.desk.config.voice;
  if (phrases) listenForPhrases(way);
  if (wyoming) serveWyoming(way);
}
