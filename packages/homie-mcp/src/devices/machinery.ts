import { foldName } from "@homie/core";
import { type Entity, numberAttribute } from "../home/entity.js";

const WORDS = new RegExp(
  `\\b(${[
    "fridge|refrigerator|freezer|kegerator|wine|beer|beverage|drinks|fermenter",
    "oven|grill|smoker|bbq|sous vide|kettle|espresso",
    "hot tub|jacuzzi|spa|pool|sauna|hot water|water heater|dhw",
    "aquarium|terrarium|vivarium|tank|incubator|greenhouse|grow tent",
    "hood|extractor|exhaust|ventilation|hrv|erv|mvhr|radon",
    "(portable|space|fan|patio) heater|fireplace|stove|blanket|mattress",
    "printer|server|rack|cpu|gpu|car",
  ].join("|")})s?\\b`,
);
/** In Celsius and in Fahrenheit, as an entity does not say which it uses. */
const ROOM_TEMPERATURES = [21, 70];

function canHoldRoom(thermostat: Entity): boolean {
  const lowest = numberAttribute(thermostat, "min_temp") ?? Number.NEGATIVE_INFINITY;
  const highest = numberAttribute(thermostat, "max_temp") ?? Number.POSITIVE_INFINITY;
  return ROOM_TEMPERATURES.some((degrees) => degrees >= lowest && degrees <= highest);
}

/** A thermostat or fan that is not the room's own, such as a fridge, a portable heater or a cooker hood. */
export function isMachinery(entity: Entity): boolean {
  const { domain, name, device } = entity;
  if (domain !== "climate" && domain !== "fan") return false;
  return WORDS.test(foldName(`${name} ${device?.model ?? ""}`)) || !canHoldRoom(entity);
}
