import type { EntityState } from "../home-assistant/states.js";

export interface Floor {
  id: string;
  name: string;
  aliases: readonly string[];
  level?: number;
}

export interface Room {
  id: string;
  name: string;
  aliases: readonly string[];
  floor?: Floor;
  labels: readonly string[];
}

/** Where an entity is and what it belongs to. */
export interface Placement {
  aliases: readonly string[];
  room?: Room;
  /** Label names: its own, its device's and its room's. */
  labels: readonly string[];
  /** Whether Assist may see it. Unknown for an entity with no registry entry, unless the token is an admin's. */
  exposure: "exposed" | "hidden" | "unknown";
  /** A setting or a diagnostic, or hidden in Home Assistant. A command to a whole room leaves it out. */
  secondary: boolean;
  /** Whether it is a diffuser, where `homie.yaml` says. */
  diffuses?: boolean;
  /** The integration, such as `hue`. */
  platform?: string;
  /** One per bridge, network or account of an integration. */
  configEntryId?: string;
  device?: { id: string; name?: string; manufacturer?: string; model?: string };
}

/** An entity at one moment. It never changes: ask the home again for a newer one. */
export interface Entity extends EntityState, Placement {
  id: string;
  domain: string;
  name: string;
}

export const domainOf = (entityId: string): string => entityId.slice(0, entityId.indexOf("."));

export const isAvailable = (entity: Entity): boolean => entity.state !== "unavailable";

export function numberAttribute({ attributes }: EntityState, name: string): number | undefined {
  const value = attributes[name];
  return typeof value === "number" ? value : undefined;
}

export function textAttribute({ attributes }: EntityState, name: string): string | undefined {
  const value = attributes[name];
  return typeof value === "string" ? value : undefined;
}

export function listAttribute({ attributes }: EntityState, name: string): string[] {
  const value = attributes[name];
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

export const hasFeature = (entity: EntityState, bits: number): boolean =>
  ((numberAttribute(entity, "supported_features") ?? 0) & bits) === bits;

/** The direct members of a group, or the entities that a scene sets. */
export const memberIds = (entity: EntityState): string[] => {
  const listed = listAttribute(entity, "entity_id");
  return listed.length > 0 ? listed : listAttribute(entity, "group_entities");
};
