import type { Entity } from "../home/entity.js";
import type { ServiceDescription, Services } from "../home-assistant/registries.js";

/** A script's service keeps its first name when the entity id is changed, so its title is tried too. */
export function describeScript(script: Entity, services: Services): ServiceDescription | undefined {
  const scripts = services.script ?? {};
  const key = script.id.slice("script.".length);
  if (Object.hasOwn(scripts, key)) return scripts[key];
  const titled = Object.values(scripts).filter(({ name }) => name === script.name);
  return titled.length === 1 ? titled[0] : undefined;
}
