import { toKey } from "@homie/core";
import { z } from "zod";
import type { DeviceSpec, EntitySpec } from "../homes/resolve-home.js";
import { HouseError } from "../hub/errors.js";
import type { Hub } from "../hub/hub.js";
import { editEntity, floorsOf, labelsOf } from "../hub/registry.js";
import { type CommandHandler, command, requireAdmin } from "./command.js";

const CATEGORIES = ["config", "diagnostic"];
const STAMPS = { created_at: 1_767_225_600, modified_at: 1_767_225_600 };

const labelIds = (owner: { labels?: string[] }): string[] => owner.labels?.map(toKey) ?? [];
const registered = (hub: Hub): EntitySpec[] =>
  [...hub.home.entities.values()].filter(({ registry }) => registry !== false);

/** The registry holds an entity's name without its device's in front. */
function ownName(hub: Hub, { name, device }: EntitySpec): string {
  const prefix = hub.home.devices.get(device ?? "")?.name;
  return prefix && `${name} `.startsWith(`${prefix} `) ? name.slice(prefix.length + 1) : name;
}

const entityEntry = (hub: Hub, spec: EntitySpec): Record<string, unknown> => ({
  ...STAMPS,
  entity_id: spec.entity_id,
  id: spec.entity_id.replace(".", "_"),
  unique_id: spec.entity_id,
  platform: spec.platform,
  area_id: spec.area ?? null,
  device_id: spec.device ?? null,
  config_entry_id: spec.config_entry,
  config_subentry_id: null,
  name: null,
  original_name: ownName(hub, spec),
  labels: labelIds(spec),
  categories: {},
  entity_category: spec.entity_category ?? null,
  hidden_by: spec.hidden ? "user" : null,
  disabled_by: null,
  icon: null,
  translation_key: null,
  options: { conversation: { should_expose: spec.exposed } },
});

function extendedEntry(hub: Hub, id: string): unknown {
  const entity = hub.entities.get(id);
  if (!entity || entity.spec.registry === false) return null;
  const capabilities = Object.entries(entity.attributes).filter(([key]) =>
    entity.domain.capabilities?.includes(key),
  );
  return {
    ...entityEntry(hub, entity.spec),
    aliases: entity.spec.aliases,
    capabilities: capabilities.length ? Object.fromEntries(capabilities) : null,
    device_class: null,
    original_device_class: entity.attributes.device_class ?? null,
    original_icon: null,
  };
}

const displayEntry = (hub: Hub, spec: EntitySpec): unknown => ({
  ei: spec.entity_id,
  pl: spec.platform,
  lb: labelIds(spec),
  ai: spec.area ?? undefined,
  di: spec.device ?? undefined,
  ec: spec.entity_category && CATEGORIES.indexOf(spec.entity_category),
  hb: spec.hidden || undefined,
  en: ownName(hub, spec) || undefined,
});

function deviceEntry(device: DeviceSpec): unknown {
  const entryId = device.config_entry || "simulated";
  const common = {
    ...STAMPS,
    id: device.id,
    name: device.name,
    name_by_user: null,
    area_id: device.area ?? null,
    labels: labelIds(device),
    identifiers: [[entryId, device.id]],
    config_entry_id: entryId,
    config_subentry_id: null,
    disabled_by: null,
    parent_device_id: device.parent ?? null,
  };
  if (device.parent) return common;
  return {
    ...common,
    manufacturer: device.manufacturer ?? null,
    model: device.model ?? null,
    model_id: null,
    via_device_id: device.via ?? null,
    config_entries: [entryId],
    primary_config_entry: entryId,
    connections: [],
    entry_type: null,
    sw_version: null,
  };
}

export const REGISTRY_COMMANDS: Record<string, CommandHandler> = {
  "config/entity_registry/list": command({}, (_, { hub }) =>
    registered(hub).map((spec) => entityEntry(hub, spec)),
  ),
  "config/entity_registry/list_for_display": command({}, (_, { hub }) => ({
    entity_categories: Object.fromEntries(CATEGORIES.entries()),
    entities: registered(hub).map((spec) => displayEntry(hub, spec)),
  })),
  "config/entity_registry/get": command({ entity_id: z.string() }, ({ entity_id: id }, { hub }) => {
    const entry = extendedEntry(hub, id);
    if (!entry) throw new HouseError("not_found", "Entity not found");
    return entry;
  }),
  "config/entity_registry/get_entries": command(
    { entity_ids: z.array(z.string()) },
    ({ entity_ids: ids }, { hub }) => Object.fromEntries(ids.map((id) => [id, extendedEntry(hub, id)])),
  ),
  "config/device_registry/list": command({}, (_, { hub }) => [...hub.home.devices.values()].map(deviceEntry)),
  "config/area_registry/list": command({}, (_, { hub }) =>
    [...hub.home.areas.values()].map((area) => ({
      ...STAMPS,
      area_id: area.id,
      name: area.name,
      aliases: area.aliases ?? [],
      floor_id: area.floor ? toKey(area.floor) : null,
      labels: labelIds(area),
      icon: null,
      picture: null,
      humidity_entity_id: null,
      temperature_entity_id: null,
    })),
  ),
  "config/floor_registry/list": command({}, (_, { hub }) =>
    [...floorsOf(hub.home)].map(([id, name]) => ({
      ...STAMPS,
      floor_id: id,
      name,
      aliases: [],
      level: null,
      icon: null,
    })),
  ),
  "config/label_registry/list": command({}, (_, { hub }) =>
    [...labelsOf(hub.home)].map(([id, name]) => ({
      ...STAMPS,
      label_id: id,
      name,
      color: null,
      description: null,
      icon: null,
    })),
  ),

  "homeassistant/expose_entity/list": command({}, (_, request) => {
    requireAdmin(request);
    const exposed = [...request.hub.home.entities.values()].filter((spec) => spec.exposed);
    return {
      exposed_entities: Object.fromEntries(exposed.map((spec) => [spec.entity_id, { conversation: true }])),
    };
  }),
  "homeassistant/expose_entity": command(
    { assistants: z.array(z.string()), entity_ids: z.array(z.string()), should_expose: z.boolean() },
    ({ assistants, entity_ids: ids, should_expose: exposed }, request) => {
      requireAdmin(request);
      const changed = ids
        .flatMap((id) => request.hub.entities.get(id) ?? [])
        .filter(({ spec }) => assistants.includes("conversation") && spec.exposed !== exposed);
      for (const entity of changed) editEntity(entity, { exposed });
      return { changed_entity_ids: changed.map(({ id }) => id) };
    },
  ),
};
