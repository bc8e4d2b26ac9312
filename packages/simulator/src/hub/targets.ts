import { toKey } from "@homie/core";
import type { Entity } from "./entity.js";
import { HouseError } from "./errors.js";
import type { Hub } from "./hub.js";
import type { ServiceData } from "./types.js";

const TARGET_KEYS = ["entity_id", "device_id", "area_id", "floor_id", "label_id"];

export const idsIn = (value: unknown): string[] =>
  [value].flat().flatMap((item) => (typeof item === "string" ? item.split(",").map((id) => id.trim()) : []));

export const withoutTarget = (data: ServiceData): ServiceData =>
  Object.fromEntries(Object.entries(data).filter(([key]) => !TARGET_KEYS.includes(key)));

export interface Targets {
  named: Entity[];
  /** Found through a device, an area, a floor or a label. One that lacks a feature is skipped, not refused. */
  implied: Entity[];
}

export function resolveTargets(hub: Hub, data: ServiceData): Targets {
  if (!TARGET_KEYS.some((key) => key in data))
    throw new HouseError("invalid_format", `must contain at least one of ${TARGET_KEYS.join(", ")}.`);
  if (data.entity_id === "all") return { named: [], implied: [...hub.entities.values()] };

  const ids = data.entity_id === "none" ? [] : idsIn(data.entity_id).map((id) => id.toLowerCase());
  if (ids.some((id) => !/^\w+\.\w+$/.test(id)))
    throw new HouseError("invalid_format", "not a valid value for dictionary value @ data['entity_id']");
  const named = [...new Set(ids)].flatMap((id) => hub.entities.get(id) ?? []);
  if (TARGET_KEYS.every((key) => key === "entity_id" || !(key in data))) return { named, implied: [] };

  const wants = (key: string, ...ids: (string | null | undefined)[]): boolean =>
    idsIn(data[key]).some((id) => ids.includes(id));
  const implied = [...hub.entities.values()].filter((entity) => {
    const { spec } = entity;
    if (named.includes(entity) || spec.hidden || spec.entity_category || spec.registry === false)
      return false;
    const device = hub.home.devices.get(spec.device ?? "");
    const area = hub.home.areas.get(
      spec.area ?? device?.area ?? hub.home.devices.get(device?.parent ?? "")?.area ?? "",
    );
    return (
      wants("device_id", device?.id, device?.parent) ||
      wants("area_id", area?.id) ||
      wants("floor_id", area?.floor && toKey(area.floor)) ||
      wants("label_id", ...[spec, device, area].flatMap((owner) => owner?.labels?.map(toKey) ?? []))
    );
  });
  return { named, implied };
}
