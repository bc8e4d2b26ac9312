import { toKey } from "@homie/core";
import type { AreaFile, DeviceFile, EntityFile } from "../homes/home-file.js";
import type { EntitySpec, ResolvedHome } from "../homes/resolve-home.js";
import type { Entity } from "./entity.js";
import type { Hub } from "./hub.js";

export type EntityEdit = Partial<
  Pick<EntityFile, "entity_id" | "name" | "area" | "aliases" | "labels" | "hidden" | "exposed">
>;

const byKey = (names: string[]): Map<string, string> => new Map(names.map((name) => [toKey(name), name]));

/** Floors and labels exist by being used. Each of these gives their names by id. */
export const floorsOf = (home: ResolvedHome): Map<string, string> =>
  byKey([...home.areas.values()].flatMap(({ floor }) => floor ?? []));

export const labelsOf = (home: ResolvedHome): Map<string, string> =>
  byKey(
    [...home.areas.values(), ...home.devices.values(), ...home.entities.values()].flatMap(
      ({ labels }) => labels ?? [],
    ),
  );

/** Makes an edit, then fires an event for each floor, label, area and device that it brought about. */
function announcingNew<Result>(hub: Hub, edit: () => Result): Result {
  const { home } = hub;
  const ids = (): [string, Set<string>][] =>
    Object.entries({
      floor: floorsOf(home),
      label: labelsOf(home),
      area: home.areas,
      device: home.devices,
    }).map(([kind, known]) => [kind, new Set(known.keys())]);
  const before = new Map(ids());
  const result = edit();
  for (const [kind, after] of ids())
    for (const id of after)
      if (!before.get(kind)?.has(id))
        hub.bus.fire(`${kind}_registry_updated`, { action: "create", [`${kind}_id`]: id });
  return result;
}

function announce(hub: Hub, spec: EntitySpec, action: string, more = {}): void {
  if (spec.registry !== false)
    hub.bus.fire("entity_registry_updated", { action, entity_id: spec.entity_id, ...more });
}

export function addEntity(hub: Hub, file: EntityFile): Entity {
  const spec = announcingNew(hub, () => hub.home.addEntity(file));
  announce(hub, spec, "create");
  return hub.add(spec);
}

export function removeEntity(entity: Entity): void {
  entity.hub.remove(entity);
  announce(entity.hub, entity.spec, "remove");
}

export function editEntity(entity: Entity, edit: EntityEdit): void {
  const { hub, spec } = entity;
  // The event tells what each changed field used to be.
  const former: Record<keyof EntityEdit, object> = {
    entity_id: { entity_id: spec.entity_id },
    name: { name: spec.name },
    area: { area_id: spec.area ?? null },
    aliases: { aliases: spec.aliases },
    labels: { labels: spec.labels?.map(toKey) ?? [] },
    hidden: { hidden_by: spec.hidden ? "user" : null },
    exposed: { options: { conversation: { should_expose: spec.exposed } } },
  };
  const changes: object = Object.assign(
    {},
    ...Object.keys(edit).map((key) => former[key as keyof EntityEdit]),
  );
  const oldId = spec.entity_id;
  const movesId = (edit.entity_id ?? oldId) !== oldId;
  if (movesId) hub.remove(entity);
  announcingNew(hub, () => Object.assign(spec, edit, edit.area && { area: hub.home.areaId(edit.area) }));
  hub.home.entities.set(spec.entity_id, spec);
  announce(hub, spec, "update", { changes, ...(movesId && { old_entity_id: oldId }) });
  if (movesId)
    hub.add(
      Object.assign(spec, {
        state: entity.state,
        attributes: entity.attributes,
        available: entity.available,
      }),
    );
  else entity.publish();
}

/** Adds the area, or changes the one that has its id. */
export function putArea(hub: Hub, area: AreaFile): void {
  const known = hub.home.areas.get(area.id ?? "");
  announcingNew(hub, () => hub.home.addArea({ ...known, ...area }));
  if (known) hub.bus.fire("area_registry_updated", { action: "update", area_id: known.id });
}

/** Adds the device, or changes the one that has its id. */
export function putDevice(hub: Hub, device: DeviceFile): void {
  const known = hub.home.devices.get(device.id);
  announcingNew(hub, () => hub.home.addDevice({ ...known, ...device }));
  if (known)
    hub.bus.fire("device_registry_updated", {
      action: "update",
      device_id: known.id,
      changes: { area_id: known.area ?? null },
    });
}
