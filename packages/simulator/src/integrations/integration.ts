import type { House } from "../house.js";
import type { Entity } from "../hub/entity.js";

/** Loaded when the home lists its name under `integrations`, or has an entity with it as `platform`. */
export interface Integration {
  name: string;
  setUp?(house: House): void;
  /** Runs for each entity of this platform, those added later included. */
  setUpEntity?(entity: Entity, house: House): void;
}
