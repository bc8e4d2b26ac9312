import { type Entity, hasFeature, textAttribute } from "../home/entity.js";
import { CAN } from "../home/players.js";
import { isDiffuser } from "./diffusers.js";

export const CATEGORIES = [
  "light",
  "audio",
  "display",
  "climate",
  "cover",
  "switch",
  "sensor",
  "scene",
  "script",
  "security",
  "water",
  "appliance",
  "control",
  "list",
  "weather",
  "calendar",
  "presence",
  "scent",
  "haptics",
  "other",
] as const;

export type Category = (typeof CATEGORIES)[number];

// Policies and tokens name categories, so a domain never moves from one to another.
const DOMAINS: Partial<Record<Category, readonly string[]>> = {
  light: ["light"],
  audio: ["tts", "assist_satellite"],
  display: ["remote"],
  climate: ["climate", "fan", "humidifier", "water_heater"],
  cover: ["cover"],
  switch: ["switch", "input_boolean"],
  sensor: ["sensor", "binary_sensor", "air_quality", "event", "plant"],
  scene: ["scene"],
  script: ["script", "automation"],
  security: ["lock", "alarm_control_panel", "siren", "camera"],
  water: ["valve"],
  appliance: ["vacuum", "lawn_mower"],
  control: [
    ...["button", "number", "select", "text", "datetime"].flatMap((domain) => [domain, `input_${domain}`]),
    "date",
    "time",
    "counter",
    "timer",
  ],
  list: ["todo"],
  weather: ["weather", "sun"],
  calendar: ["calendar", "schedule"],
  presence: ["person", "device_tracker", "zone"],
  haptics: ["phone"],
};

const BY_DOMAIN = new Map(
  CATEGORIES.flatMap((category) => (DOMAINS[category] ?? []).map((domain) => [domain, category] as const)),
);

const SCREEN_NAME =
  /\b(tv|television|telly|display|screen|projector|tablet|kiosk|nest hub|echo show|roku|chromecast(?! audio))\b/i;
// Home Assistant gives a Cast device with no screen the class "speaker".
const SCREEN_PLATFORMS = ["cast", "fully_kiosk", "browser_mod", "webostv", "androidtv_remote"];

/** Many integrations set no device class, so the platform, the name and the model count too. */
function hasScreen(player: Entity): boolean {
  const deviceClass = textAttribute(player, "device_class");
  if (deviceClass) return deviceClass === "tv" || deviceClass === "projector";
  if (SCREEN_PLATFORMS.includes(player.platform ?? "")) return true;
  return SCREEN_NAME.test(`${player.name} ${player.device?.model ?? ""}`.replaceAll("_", " "));
}

export function categoryOf(entity: Entity): Category {
  if (entity.domain === "media_player") return hasScreen(entity) ? "display" : "audio";
  return BY_DOMAIN.get(entity.domain) ?? "other";
}

/** Its own category first. A display that can play sound or set its volume is in `audio` too, and a diffuser in `scent`. */
export function categoriesOf(entity: Entity): Category[] {
  const category = categoryOf(entity);
  if (isDiffuser(entity)) return [category, "scent"];
  const sounds =
    entity.domain === "media_player" &&
    (hasFeature(entity, CAN.playMedia) || hasFeature(entity, CAN.setVolume));
  return category === "display" && sounds ? ["display", "audio"] : [category];
}
