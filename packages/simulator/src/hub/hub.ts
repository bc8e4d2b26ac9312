import { type Cancel, type Clock, Emitter, type Random } from "@homie/core";
import { addHomeAssistantServices } from "../domains/homeassistant.js";
import { DOMAINS, domainNamed } from "../domains/index.js";
import { domainOf } from "../homes/entity-id.js";
import type { EntitySpec, ResolvedHome } from "../homes/resolve-home.js";
import { Bus } from "./bus.js";
import { Entity } from "./entity.js";
import { type Fetch, Fetcher } from "./fetching.js";
import { followMembers, isGroup } from "./groups.js";
import { Network } from "./network.js";
import { Services } from "./services.js";
import { States } from "./states.js";
import type { Call } from "./types.js";

export interface HubOptions {
  home: ResolvedHome;
  clock: Clock;
  random: Random;
  fetchMedia: boolean | Fetch;
}

export interface Sentence {
  text: string;
  deviceId: string | null;
  satelliteId: string | null;
  /** Set by a trigger that takes it. */
  matched: boolean;
}

/** The simulated Home Assistant, behind its protocol: states, services, events and the entities. */
export class Hub {
  readonly home: ResolvedHome;
  /** The given clock, with every timer owned by this hub. */
  readonly clock: Clock;
  readonly random: Random;
  readonly fetcher: Fetcher;
  readonly bus: Bus;
  readonly states: States;
  readonly network: Network;
  readonly services = new Services(this);
  readonly entities = new Map<string, Entity>();
  readonly calls: Call[] = [];
  readonly sentences = new Emitter<Sentence>();
  readonly components = new Set([
    "http",
    "websocket_api",
    "config",
    "conversation",
    "history",
    "recorder",
    "media_source",
  ]);
  phase: "DOWN" | "STARTING" | "RUNNING" = "RUNNING";
  readonly #groups = new Set<Entity>();
  readonly #timers = new Set<Cancel>();
  #isStopped = false;

  constructor({ home, clock, random, fetchMedia }: HubOptions) {
    this.home = home;
    this.random = random;
    this.fetcher = new Fetcher(fetchMedia);
    this.clock = {
      now: () => clock.now(),
      elapsed: () => clock.elapsed(),
      after: (ms, run) => this.#after(clock, ms, run),
    };
    this.bus = new Bus(this.clock);
    this.states = new States(this.bus, this.clock);
    this.network = new Network(this.clock);

    addHomeAssistantServices(this);
    for (const [name, domain] of Object.entries(DOMAINS)) {
      this.components.add(name);
      for (const [service, definition] of Object.entries(domain.services ?? {}))
        this.services.addForEntities(name, service, definition);
    }
    this.states.onChange(({ entity_id: id }) => {
      for (const group of this.#groups) if (group.spec.members?.includes(id)) followMembers(group);
    });
  }

  add(spec: EntitySpec): Entity {
    const entity = new Entity(this, spec, domainNamed(domainOf(spec.entity_id)));
    this.entities.set(entity.id, entity);
    entity.domain.added?.(entity);
    if (isGroup(entity)) {
      this.#groups.add(entity);
      followMembers(entity);
    } else entity.publish();
    return entity;
  }

  remove(entity: Entity): void {
    this.entities.delete(entity.id);
    this.home.entities.delete(entity.id);
    this.#groups.delete(entity);
    this.states.remove(entity.id);
  }

  /** Cancels every timer, and any that a fetch still under way goes on to set. */
  stopTime(): void {
    this.#isStopped = true;
    for (const cancel of this.#timers) cancel();
  }

  #after(clock: Clock, ms: number, run: () => void): Cancel {
    if (this.#isStopped) return () => {};
    const cancel = (): void => {
      stop();
      this.#timers.delete(cancel);
    };
    const stop = clock.after(ms, () => {
      this.#timers.delete(cancel);
      run();
    });
    this.#timers.add(cancel);
    return cancel;
  }
}
