import { toKey } from "@homie/core";
import { categoriesOf, type Entity, isBlind, isMachinery } from "@homie/mcp";
import type { Agent, Selector } from "./agent-files.js";

function fits(entity: Entity, { category, not_category, domain, device_class }: Selector): boolean {
  const isIn = (wanted: readonly string[]): boolean =>
    categoriesOf(entity).some((its) => wanted.includes(its));
  return (
    (!domain || domain.includes(entity.domain)) &&
    (!device_class || device_class.includes(String(entity.attributes.device_class))) &&
    (!category || isIn(category)) &&
    !(not_category && isIn(not_category))
  );
}

/** What an agent's file calls this device. Undefined if it is not one of the agent's. */
export function sortOf(entity: Entity, { devices = {}, categories, restores }: Agent): string | undefined {
  const [sort] = Object.entries(devices).find(([, selector]) => fits(entity, selector)) ?? [];
  if (!sort || entity.secondary || isMachinery(entity)) return undefined;
  // The bridge would refuse to lend it.
  if (restores && entity.domain === "cover" && !isBlind(entity)) return undefined;
  return fits(entity, { category: categories }) ? toKey(sort) : undefined;
}
