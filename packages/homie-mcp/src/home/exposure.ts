import type { EntityEntry, Registries } from "../home-assistant/registries.js";
import { domainOf, type Placement } from "./entity.js";

// Home Assistant settles an entity's exposure only when Assist first asks. Until then, these are its rules.
const USUAL_DOMAINS = new Set([
  "climate",
  "cover",
  "fan",
  "humidifier",
  "light",
  "media_player",
  "scene",
  "switch",
  "todo",
  "vacuum",
  "water_heater",
]);
const USUAL_CLASSES: Record<string, readonly string[]> = {
  binary_sensor: ["door", "garage_door", "lock", "motion", "opening", "presence", "window"],
  sensor: [
    "aqi",
    "carbon_monoxide",
    "carbon_dioxide",
    "humidity",
    "pm10",
    "pm25",
    "temperature",
    "volatile_organic_compounds",
  ],
};

export function exposureOf(
  entityId: string,
  deviceClass: string | undefined,
  entry: EntityEntry | undefined,
  { exposed, exposesNew }: Registries,
): Placement["exposure"] {
  const chosen = entry?.options?.conversation?.should_expose;
  if (chosen ?? exposed?.has(entityId)) return "exposed";
  if (!entry) return exposed ? "hidden" : "unknown";
  const domain = domainOf(entityId);
  const usual = USUAL_DOMAINS.has(domain) || (USUAL_CLASSES[domain]?.includes(deviceClass ?? "") ?? false);
  return chosen === undefined && exposesNew && usual && !entry.entity_category && !entry.hidden_by
    ? "exposed"
    : "hidden";
}
