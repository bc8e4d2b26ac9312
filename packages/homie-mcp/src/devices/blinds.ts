import { foldName } from "@homie/core";
import { type Entity, textAttribute } from "../home/entity.js";

const CLASSES = ["blind", "shade", "curtain", "shutter"];
const WORDS = /\b(blind|shade|curtain|shutter|drape)s?\b/;
// A roller door is often given the class "shutter", and a pool's cover "shade".
const HAZARDS = /\b(garage|gate|pool|spa|hot tub|jacuzzi)s?\b/;

/** Whether a cover is known to keep out only light. One with no class is judged by its name. */
export function isBlind(cover: Entity): boolean {
  const deviceClass = textAttribute(cover, "device_class");
  const name = foldName(cover.name);
  if (cover.domain !== "cover" || HAZARDS.test(name)) return false;
  return deviceClass ? CLASSES.includes(deviceClass) : WORDS.test(name);
}
