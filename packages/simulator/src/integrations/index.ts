import { adaptiveLighting } from "./adaptive-lighting.js";
import { dashCast } from "./dash-cast.js";
import type { Integration } from "./integration.js";
import { musicAssistant } from "./music-assistant.js";
import { sonos } from "./sonos.js";
import { spotify } from "./spotify.js";

export const INTEGRATIONS: readonly Integration[] = [
  adaptiveLighting,
  dashCast,
  musicAssistant,
  sonos,
  spotify,
];
