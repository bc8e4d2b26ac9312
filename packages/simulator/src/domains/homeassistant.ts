import { domainOf } from "../homes/entity-id.js";
import { field } from "../hub/fields.js";
import type { Hub } from "../hub/hub.js";
import { resolveTargets, withoutTarget } from "../hub/targets.js";
import type { Context, ServiceData } from "../hub/types.js";

/** Passes the call to each target's own domain, if that has such a service. */
async function spread(hub: Hub, service: string, data: ServiceData, context: Context): Promise<void> {
  const { named, implied } = resolveTargets(hub, data);
  const ids = [...named, ...implied].flatMap(({ id, spec }) =>
    domainOf(id) === "group" ? (spec.members ?? []) : id,
  );
  const calls = [...new Set(ids.map(domainOf))]
    .filter((domain) => hub.services.has(domain, service))
    .map((domain) => {
      const own = ids.filter((id) => domainOf(id) === domain);
      return hub.services.call(domain, service, { ...withoutTarget(data), entity_id: own }, context);
    });
  await Promise.all(calls);
}

/** The services that belong to no kind of entity. What a notification said is in `house.calls`. */
export function addHomeAssistantServices(hub: Hub): void {
  const { services } = hub;
  for (const service of ["turn_on", "turn_off", "toggle"])
    services.add("homeassistant", service, ({ data, context }) => spread(hub, service, data, context), {
      target: {},
    });
  services.add(
    "homeassistant",
    "update_entity",
    ({ data }) => {
      for (const entity of resolveTargets(hub, data).named) entity.publish();
    },
    { accepts: { entity_id: field.texts() } },
  );
  const note = { message: field.text(), title: field.text().optional() };
  const nothing = (): void => undefined;
  services.add("homeassistant", "reload_core_config", nothing, { adminOnly: true });
  services.add("persistent_notification", "create", nothing, {
    accepts: { ...note, notification_id: field.text().optional() },
  });
  services.add("persistent_notification", "dismiss", nothing, { accepts: { notification_id: field.text() } });
  services.add("notify", "persistent_notification", nothing, {
    accepts: { ...note, data: field.object().optional() },
  });
}
