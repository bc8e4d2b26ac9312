import { foldName } from "@homie/core";
import { type Entity, memberIds } from "../home/entity.js";

export const DIFFUSER_DOMAINS = ["switch", "fan", "humidifier"];

const PLATFORMS = ["rituals_perfume_genie", "moodo", "pura"];
const WORDS =
  /\b(diffus[eo]u?r|difusor|aroma|aromatherapy|scent|fragrance|perfume|air freshener|essential oil|duft)s?\b/;
// A diffuser's device has switches for these too.
const OTHER_PARTS = /\b(light|nightlight|lamp|led|sound|voice|beep|buzzer|lock|display|mode|timer)\b/;

const guesses = new WeakMap<Entity, boolean>();

function looksLikeOne(entity: Entity): boolean {
  const { name, device, platform = "", secondary } = entity;
  if (secondary || memberIds(entity).length > 0 || OTHER_PARTS.test(foldName(name))) return false;
  return PLATFORMS.includes(platform) || WORDS.test(foldName(`${name} ${device?.model ?? ""}`));
}

/** Home Assistant has no such domain or class, so the name, model and integration decide, unless the owner has. */
export function isDiffuser(entity: Entity): boolean {
  if (!DIFFUSER_DOMAINS.includes(entity.domain)) return false;
  const known = entity.diffuses ?? guesses.get(entity) ?? looksLikeOne(entity);
  guesses.set(entity, known);
  return known;
}
