import { codeOf } from "@homie/core";
import type { HassConfig, HassUser } from "home-assistant-js-websocket";
import type { Link } from "./link.js";

export interface AreaEntry {
  area_id: string;
  name: string;
  aliases?: string[];
  floor_id?: string | null;
  labels?: string[];
}

export interface FloorEntry {
  floor_id: string;
  name: string;
  aliases?: string[];
  level?: number | null;
}

export interface DeviceEntry {
  id: string;
  name?: string | null;
  name_by_user?: string | null;
  area_id?: string | null;
  labels?: string[];
  manufacturer?: string | null;
  model?: string | null;
  parent_device_id?: string | null;
}

export interface EntityEntry {
  entity_id: string;
  platform?: string;
  area_id?: string | null;
  device_id?: string | null;
  config_entry_id?: string | null;
  /** `null` stands for the entity's own name. */
  aliases?: (string | null)[];
  labels?: string[];
  disabled_by?: string | null;
  hidden_by?: string | null;
  entity_category?: string | null;
  options?: { conversation?: { should_expose?: boolean } };
}

export interface ServiceField {
  name?: string;
  description?: string;
  required?: boolean;
  default?: unknown;
  selector?: Record<string, Record<string, unknown> | null>;
  filter?: { supported_features?: (number | number[])[]; attribute?: Record<string, unknown[]> };
  /** Set on a section, which only groups other fields. */
  fields?: Record<string, ServiceField>;
}

export interface ServiceDescription {
  name?: string;
  description?: string;
  fields?: Record<string, ServiceField>;
  target?: {
    entity?: { domain?: string[]; integration?: string; supported_features?: (number | number[])[] }[];
  } | null;
  response?: { optional: boolean };
}

export type Services = Readonly<Record<string, Readonly<Record<string, ServiceDescription>>>>;

export type CoreConfig = Partial<HassConfig>;

export interface Registries {
  config: CoreConfig;
  services: Services;
  areas: AreaEntry[];
  floors: FloorEntry[];
  labels: { label_id: string; name: string }[];
  devices: DeviceEntry[];
  entities: EntityEntry[];
  /** What is exposed to Assist. Only an admin may ask. */
  exposed?: ReadonlySet<string>;
  /** Whether Assist is given new entities of the usual kinds. */
  exposesNew: boolean;
}

export const NO_REGISTRIES: Registries = {
  config: {},
  services: {},
  areas: [],
  floors: [],
  labels: [],
  devices: [],
  entities: [],
  exposesNew: true,
};

/** The events after which registries are stale. Any user may subscribe to these. */
export const REGISTRY_EVENTS = [
  ...["area", "floor", "label", "device", "entity"].map((registry) => `${registry}_registry_updated`),
  "service_registered",
  "service_removed",
  "core_config_updated",
];

/** For a command that an older Home Assistant lacks, or that only an admin may send. */
async function ifAllowed<Result>(asking: Promise<Result>): Promise<Result | undefined> {
  try {
    return await asking;
  } catch (error) {
    if (["unauthorized", "unknown_command"].includes(codeOf(error))) return undefined;
    throw error;
  }
}

export async function readExposed(link: Link): Promise<ReadonlySet<string> | undefined> {
  type Exposure = { exposed_entities: Record<string, { conversation?: boolean }> };
  const answer = await ifAllowed(link.send<Exposure>({ type: "homeassistant/expose_entity/list" }));
  return (
    answer &&
    new Set(Object.entries(answer.exposed_entities).flatMap(([id, to]) => (to.conversation ? id : [])))
  );
}

async function readEntities(link: Link): Promise<EntityEntry[]> {
  const listed = await link.send<EntityEntry[]>({ type: "config/entity_registry/list" });
  const enabled = listed.filter((entry) => !entry.disabled_by);
  // Only the full entries have aliases.
  const full = await ifAllowed(
    link.send<Record<string, EntityEntry | null>>({
      type: "config/entity_registry/get_entries",
      entity_ids: enabled.map((entry) => entry.entity_id),
    }),
  );
  return enabled.map((entry) => ({ ...entry, aliases: full?.[entry.entity_id]?.aliases }));
}

export async function readRegistries(link: Link, isAdmin: boolean): Promise<Registries> {
  const list = async <Entry>(registry: string): Promise<Entry[]> =>
    (await ifAllowed(link.send<Entry[]>({ type: `config/${registry}_registry/list` }))) ?? [];
  const askExposesNew = { type: "homeassistant/expose_new_entities/get", assistant: "conversation" };
  const [config, services, areas, floors, labels, devices, entities, exposed, newOnes] = await Promise.all([
    link.send<CoreConfig>({ type: "get_config" }),
    link.send<Services>({ type: "get_services" }),
    list<AreaEntry>("area"),
    list<FloorEntry>("floor"),
    list<Registries["labels"][number]>("label"),
    list<DeviceEntry>("device"),
    readEntities(link),
    isAdmin ? readExposed(link) : undefined,
    isAdmin ? ifAllowed(link.send<{ expose_new: boolean }>(askExposesNew)) : undefined,
  ]);
  return {
    config,
    services,
    areas,
    floors,
    labels,
    devices,
    entities,
    exposed,
    exposesNew: newOnes?.expose_new ?? true,
  };
}

/** Each refused command writes an error to Home Assistant's log, so ask once and spare it the rest. */
export async function readIsAdmin(link: Link): Promise<boolean> {
  const user = await ifAllowed(link.send<HassUser>({ type: "auth/current_user" }));
  return user?.is_admin ?? true;
}
