import type { EntityFile } from "./home-file.js";

const DOMAINS = "climate cover fan humidifier light media_player scene switch todo vacuum water_heater".split(
  " ",
);

const DEVICE_CLASSES: Record<string, string[]> = {
  binary_sensor: "door garage_door lock motion opening presence window".split(" "),
  sensor:
    "aqi carbon_monoxide carbon_dioxide humidity pm10 pm25 temperature volatile_organic_compounds".split(" "),
};

/** What Home Assistant exposes to Assist when nobody has chosen. */
export function isExposedByDefault(domain: string, entity: EntityFile): boolean {
  if (entity.hidden || entity.entity_category) return false;
  return (
    DOMAINS.includes(domain) || !!DEVICE_CLASSES[domain]?.includes(String(entity.attributes?.device_class))
  );
}
