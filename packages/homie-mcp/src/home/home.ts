import { type Cancel, Emitter, type Feed, HomieError, newId } from "@homie/core";
import { type ConnectionOptions, stayConnected } from "../home-assistant/connection.js";
import type { Link, Message } from "../home-assistant/link.js";
import type { CoreConfig, Services } from "../home-assistant/registries.js";
import { watch } from "../home-assistant/watch.js";
import type { Entity, Floor, Room } from "./entity.js";
import { Picture, type StateChange, type Update } from "./picture.js";
import type { RoomsConfig } from "./rooms-config.js";

export type HomeEvent =
  /** `missed`: it happened at some time while Homie was not connected. These come before `connected`. */
  | ({ type: "state"; missed: boolean } & StateChange)
  | { type: "layout" }
  | { type: "connected" }
  | { type: "disconnected"; error: HomieError };

export interface ServiceCall {
  domain: string;
  service: string;
  /** Absent for a service that takes its target in `data`, or has none. */
  entityId?: string;
  data?: Record<string, unknown>;
  returnResponse?: boolean;
}

export interface CallResult {
  contextId: string;
  response?: unknown;
}

/** An entity that lives in Homie and not in Home Assistant, such as a browser screen. */
export interface HostedEntity {
  /** Replaces its state and all its attributes. */
  report(state: string, attributes: Record<string, unknown>): void;
  remove(): void;
}

interface HomeOptions extends ConnectionOptions {
  rooms: RoomsConfig;
  /** By entity, whether the owner says that it is a diffuser. */
  diffusers?: ReadonlyMap<string, boolean>;
}

const CONTEXTS_KEPT = 2000;

/** The live picture of Home Assistant, and the one way to it. It knows nothing of policy. */
export class Home {
  readonly #events = new Emitter<HomeEvent>();
  readonly events: Feed<HomeEvent> = this.#events;
  readonly #picture: Picture;
  readonly #closing = new AbortController();
  readonly #hostedHandlers = new Map<string, (call: ServiceCall) => unknown>();
  readonly #ownContexts = new Set<string>();
  #link: Link | undefined;
  #trouble = new HomieError(
    "disconnected",
    "Homie is still connecting to Home Assistant. Try again in a moment.",
  );
  #loaded = false;
  #layoutVersion = 0;

  constructor(private readonly options: HomeOptions) {
    this.#picture = new Picture(options.rooms, options.diffusers);
  }

  /** Resolves once loaded, or rejects with the first failure. Either way it keeps connecting until closed. */
  start(): Promise<void> {
    return new Promise((resolve, reject) => {
      const failed = (error: HomieError): void => {
        const wasConnected = this.#link !== undefined;
        const isNews = wasConnected || error.code !== this.#trouble.code;
        [this.#link, this.#trouble] = [undefined, error];
        if (isNews && this.#loaded) this.options.logger.warn(error.message);
        if (isNews) this.#events.emit({ type: "disconnected", error });
        reject(error);
      };
      const load = (link: Link): Promise<void> => this.#load(link).then(resolve);
      void stayConnected(this.options, { load, failed }, this.#closing.signal).then(() =>
        reject(this.#trouble),
      );
    });
  }

  close(): void {
    this.#closing.abort();
    this.#link = undefined;
  }

  /** Whether it has ever been read. While disconnected, the picture is the last one seen. */
  get loaded(): boolean {
    return this.#loaded;
  }

  /** Why Home Assistant cannot be reached now; undefined when it can. */
  get trouble(): HomieError | undefined {
    return this.#link ? undefined : this.#trouble;
  }

  /** Rises with each `layout` event, so that what is derived from the layout can be cached. */
  get layoutVersion(): number {
    return this.#layoutVersion;
  }

  get rooms(): readonly Room[] {
    return this.#picture.layout.rooms;
  }

  get floors(): readonly Floor[] {
    return this.#picture.layout.floors;
  }

  get labels(): readonly string[] {
    return this.#picture.layout.labels;
  }

  get services(): Services {
    return this.#picture.layout.registries.services;
  }

  get config(): CoreConfig {
    return this.#picture.layout.registries.config;
  }

  /** Whether Homie's token is an administrator's. Only one may read what is exposed. */
  get isAdmin(): boolean {
    return this.#picture.layout.registries.exposed !== undefined;
  }

  /** Whether the entity's state came of a recent call of Homie's, as Home Assistant tells it. */
  isOwnDoing({ context }: Entity): boolean {
    return this.#ownContexts.has(context.id) || this.#ownContexts.has(context.parentId ?? "");
  }

  get timeZone(): string {
    return this.config.time_zone ?? "UTC";
  }

  entity(id: string): Entity | undefined {
    return this.#picture.entities.get(id);
  }

  /** The id stands in for an entity that has gone. */
  nameOf(id: string): string {
    return this.entity(id)?.name ?? id;
  }

  entities(): Entity[] {
    return [...this.#picture.entities.values()];
  }

  /**
   * Success says only that Home Assistant took the call: it says the same for a dead bulb. After
   * `timeout` or `connection_lost` the outcome is unknown; after `disconnected` nothing was sent.
   */
  async call(call: ServiceCall, limitMs?: number): Promise<CallResult> {
    const { domain, service, entityId, data, returnResponse } = call;
    const hosted = this.#hostedHandlers.get(entityId ?? "");
    if (hosted) return { contextId: newId("call"), response: await hosted(call) };
    const target = entityId === undefined ? undefined : { entity_id: entityId };
    const message = {
      type: "call_service",
      domain,
      service,
      service_data: data,
      target,
      return_response: returnResponse,
    };
    const result = await this.send<{ context: { id: string }; response?: unknown }>(message, limitMs);
    this.#noteContext(result.context.id);
    return { contextId: result.context.id, response: result.response };
  }

  /** Any other WebSocket command, such as history or browsing media. */
  async send<Result>(message: Message, limitMs?: number): Promise<Result> {
    return this.#connected().send<Result>(message, limitMs);
  }

  /** Lasts until the connection drops: subscribe again on `connected`. */
  async subscribe<Event>(message: Message, listener: (event: Event) => void): Promise<Cancel> {
    return this.#connected().subscribe(message, listener);
  }

  /** The entity appears with its first report. `handle` gets the service calls that target it. */
  host(id: string, room: string | undefined, handle: (call: ServiceCall) => unknown): HostedEntity {
    this.#picture.hosted.set(id, room);
    this.#hostedHandlers.set(id, handle);
    return {
      report: (s, a) => {
        const lu = this.options.clock.now() / 1000;
        const before = this.entity(id);
        const lc = before?.state === s ? before.changedAt / 1000 : lu;
        this.#announce(this.#picture.apply({ a: { [id]: { s, a, lc, lu, c: newId("report") } } }));
      },
      remove: () => {
        this.#picture.hosted.delete(id);
        this.#hostedHandlers.delete(id);
        this.#announce(this.#picture.apply({ r: [id] }));
      },
    };
  }

  #noteContext(id: string): void {
    const [oldest = id] = this.#ownContexts.add(id);
    if (this.#ownContexts.size > CONTEXTS_KEPT) this.#ownContexts.delete(oldest);
  }

  #connected(): Link {
    if (!this.#link) throw new HomieError("disconnected", this.#trouble.message, { cause: this.#trouble });
    return this.#link;
  }

  #load(link: Link): Promise<void> {
    return watch(link, this.options.clock, {
      loaded: (registries, states) => {
        if (this.#loaded) this.options.logger.info("Connected to Home Assistant again.");
        const update = this.#picture.reload(registries, states);
        [this.#link, this.#loaded] = [link, true];
        this.#announce(update, true);
        this.#events.emit({ type: "connected" });
      },
      registriesChanged: (registries) => this.#announce(this.#picture.setRegistries(registries)),
      statesChanged: (states) => this.#announce(this.#picture.apply(states)),
    });
  }

  #announce({ changes, layoutChanged }: Update, missed = false): void {
    if (layoutChanged) this.#layoutVersion += 1;
    for (const change of changes) this.#events.emit({ type: "state", missed, ...change });
    if (layoutChanged) this.#events.emit({ type: "layout" });
  }
}
