import { adaptiveLighting } from "./adaptive-lighting.js";
import { browserMod } from "./browser-mod.js";
import { cast } from "./cast.js";
import { dashCast } from "./dash-cast.js";
import { fullyKiosk } from "./fully-kiosk.js";
import type { Integration } from "./integration.js";
import { mobileApp } from "./mobile-app.js";
import { musicAssistant } from "./music-assistant.js";
import { sonos } from "./sonos.js";
import { spotify } from "./spotify.js";
import { webos } from "./webos.js";

export const INTEGRATIONS: readonly Integration[] = [
  adaptiveLighting,
  browserMod,
  cast,
  fullyKiosk,
  webos,
  dashCast,
  mobileApp,
  musicAssistant,
  sonos,
  spotify,
];
