import type { Cancel } from "@homie/core";
import type { EntitySpec } from "../homes/resolve-home.js";
import { type Profile, profileNamed } from "../profiles.js";
import type { Domain } from "./domain.js";
import type { Hub } from "./hub.js";
import type { Attributes, Change, Context, Physical, Reading, ServiceData } from "./types.js";

/** How long Home Assistant puts a call's context on an entity's changes, whoever made them. */
const CONTEXT_LASTS_MS = 5000;
const KEPT_WHILE_UNAVAILABLE = [
  "supported_features",
  "device_class",
  "unit_of_measurement",
  "icon",
  "entity_id",
];

/** `builtIn` does what the device would have done, with other data if given. */
export type Override = (
  entity: Entity,
  data: ServiceData,
  builtIn: (data?: ServiceData) => unknown,
) => unknown;

/** One device as it really is. Home Assistant knows only what it has reported. */
export class Entity {
  readonly profile: Profile;
  readonly overrides = new Map<string, Override>();
  /** What an integration adds to `house.physical()`, such as the page on a screen. */
  readonly physical: Partial<Physical> = {};
  state: string;
  attributes: Attributes;
  available: boolean;
  /** False while Home Assistant is starting and has yet to set this entity up. */
  loaded = true;
  #call?: { context: Context; atMs: number };
  #pollIsDue = false;

  constructor(
    readonly hub: Hub,
    readonly spec: EntitySpec,
    readonly domain: Domain,
  ) {
    this.profile = profileNamed(spec.profile);
    this.state = spec.state;
    this.attributes = structuredClone(spec.attributes);
    this.available = spec.available;
  }

  get id(): string {
    return this.spec.entity_id;
  }

  number(attribute: string, fallback = 0): number {
    const value = this.attributes[attribute];
    return typeof value === "number" ? value : fallback;
  }

  list(attribute: string): string[] {
    const value = this.attributes[attribute];
    return Array.isArray(value) ? value.map(String) : [];
  }

  supports(features: number): boolean {
    return (this.number("supported_features") & features) === features;
  }

  /** A timer that does nothing once the entity is removed, and ends with the house. */
  after(ms: number, run: () => void): Cancel {
    return this.hub.clock.after(ms, () => {
      if (this.hub.entities.get(this.id) === this) run();
    });
  }

  calledWith(context: Context): void {
    this.#call = { context, atMs: this.hub.clock.elapsed() };
  }

  /** Changes the device, and reports it. An attribute set to undefined goes away. */
  update(change: Change): void {
    this.change(change);
    this.report();
  }

  /** Changes the device, and tells nobody. */
  change({ state = this.state, attributes }: Change): void {
    this.state = state;
    this.attributes = { ...this.attributes, ...attributes };
  }

  /** Tells Home Assistant, as soon as the profile lets it hear. */
  report(reading?: Reading): void {
    const { poll_ms: pollMs, report_delay_ms: delayMs } = this.profile;
    if (pollMs) {
      if (this.#pollIsDue) return;
      this.#pollIsDue = true;
      this.after(pollMs - (this.hub.clock.elapsed() % pollMs), () => {
        this.#pollIsDue = false;
        this.publish();
      });
    } else if (delayMs) {
      const sent = reading ?? this.read();
      this.after(delayMs, () => this.publish(sent));
    } else this.publish(reading);
  }

  read(): Reading {
    return this.domain.present?.(this) ?? { state: this.state, attributes: this.attributes };
  }

  /** Writes the state now. */
  publish({ state, attributes }: Reading = this.read()): void {
    const reachable = this.available && this.loaded;
    const shown = Object.entries(attributes).filter(
      ([key, value]) =>
        value !== undefined &&
        (reachable || KEPT_WHILE_UNAVAILABLE.includes(key) || this.domain.capabilities?.includes(key)),
    );
    shown.push(["friendly_name", this.spec.name]);
    if (!this.loaded) shown.push(["restored", true]);
    const call = this.#call;
    const recent = call && this.hub.clock.elapsed() - call.atMs <= CONTEXT_LASTS_MS;
    this.hub.states.set(
      this.id,
      { state: reachable ? state : "unavailable", attributes: Object.fromEntries(shown) },
      recent ? call.context : this.hub.bus.newContext(),
    );
  }

  setAvailable(available: boolean): void {
    this.available = available;
    this.publish();
  }
}
