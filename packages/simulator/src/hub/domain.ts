import type { z } from "zod";
import type { Entity } from "./entity.js";
import { validationError } from "./errors.js";
import type { Fields } from "./fields.js";
import type { Attributes, Change, Context, Physical, Reading, ServiceData } from "./types.js";

export interface Order {
  service: string;
  data: ServiceData;
}

/** A service that acts on each entity that the call targets. */
export interface EntityService<Data = ServiceData> {
  fields?: Fields;
  /** Feature masks, of which the entity must have one in full. */
  needs?: number[];
  response?: "optional" | "only";
  /** What Home Assistant checks and converts before the device hears of it. It may name another service. */
  translate?(entity: Entity, data: Data): Order | undefined;
  /** What the device does. Its value is the response. */
  run?(entity: Entity, data: Data, context: Context): unknown;
}

/** Types a service's data from its fields. */
export const service = <Shape extends Fields>(
  definition: { fields?: Shape } & Omit<EntityService<z.output<z.ZodObject<Shape>>>, "fields">,
): EntityService => definition as EntityService;

/** One kind of entity. */
export interface Domain {
  /** The states that it can have, the default first. */
  states?: string[];
  /** What an entity has unless the home says otherwise. */
  attributes?: Attributes;
  /** The attributes that stay while it is unavailable, besides those that all domains keep. */
  capabilities?: string[];
  services?: Record<string, EntityService>;
  /** Makes what a home file says into something that a real entity could report. */
  normalize?(reading: Reading): Reading;
  /** Turns the device's own values into those that Home Assistant shows. */
  present?(entity: Entity): Reading;
  physical?(entity: Entity): Partial<Physical>;
  added?(entity: Entity): void;
  byHand?(entity: Entity, change: Change): void;
}

export const becomes = (state: string, needs?: number): EntityService => ({
  needs: needs === undefined ? undefined : [needs],
  run: (entity) => entity.update({ state }),
});

export const toggles = (isOn: (entity: Entity) => boolean, on: string, off: string): EntityService => ({
  translate: (entity, data) => ({ service: isOn(entity) ? off : on, data }),
});

export const ON_OFF: Record<string, EntityService> = {
  turn_on: becomes("on"),
  turn_off: becomes("off"),
  toggle: toggles((entity) => entity.state === "on", "turn_on", "turn_off"),
};

/** Refuses a value that is not in one of the entity's lists, such as `preset_modes`. */
export function requireListed(entity: Entity, list: string, value: string | undefined): undefined {
  const options = entity.list(list);
  if (value !== undefined && !options.includes(value))
    throw validationError(`${value} is not valid for ${entity.id}. Valid options are: ${options.join(", ")}`);
}

/** Refuses a value outside the range that two of the entity's attributes give. */
export function requireBetween(
  entity: Entity,
  [min, max]: [string, string],
  value: number | undefined,
): undefined {
  const [lowest, highest] = [entity.number(min), entity.number(max)];
  if (value !== undefined && (value < lowest || value > highest))
    throw validationError(`Value ${value} for ${entity.id} is outside valid range ${lowest} - ${highest}`);
}

/** State that a domain keeps beside each entity, made on first use. */
export function perEntity<Kept>(make: (entity: Entity) => Kept): (entity: Entity) => Kept {
  const kept = new WeakMap<Entity, Kept>();
  return (entity) => {
    const value = kept.get(entity) ?? make(entity);
    kept.set(entity, value);
    return value;
  };
}
