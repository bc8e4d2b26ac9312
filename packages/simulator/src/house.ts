import {
  type Cancel,
  type Clock,
  didYouMean,
  HomieError,
  quote,
  type Random,
  seededRandom,
} from "@homie/core";
import type { AreaFile, DeviceFile, EntityFile, HomeFile } from "./homes/home-file.js";
import { ResolvedHome } from "./homes/resolve-home.js";
import type { Entity, Override } from "./hub/entity.js";
import type { Fetch } from "./hub/fetching.js";
import { isGroup } from "./hub/groups.js";
import { Hub } from "./hub/hub.js";
import type { FaultScope } from "./hub/network.js";
import { addEntity, type EntityEdit, editEntity, putArea, putDevice, removeEntity } from "./hub/registry.js";
import type { ServiceDescription, ServiceHandler } from "./hub/services.js";
import type { Call, Change, Command, Physical, ServiceData, State } from "./hub/types.js";
import { INTEGRATIONS } from "./integrations/index.js";
import type { CommandHandler, User } from "./protocol/command.js";
import { executeScript } from "./protocol/script-command.js";
import { builtInCommands } from "./protocol/session.js";
import { HouseSocket } from "./protocol/socket.js";

const AT_REST = ["off", "closed", "locked", "standby", "unknown"];

export interface HouseOptions {
  home: HomeFile;
  clock: Clock;
  random?: Random;
  /** Replaces the home's own `expose`. An entity's `exposed` still decides for itself. */
  expose?: "all" | "default";
  /** Lets players and screens really fetch the loopback URLs that they are given, with this function if it is one. */
  fetchMedia?: boolean | Fetch;
}

/** A simulated Home Assistant and its devices, with handles to inspect and disturb them. */
export class House {
  /** The inside, for integrations. */
  readonly hub: Hub;
  readonly #sockets = new Set<HouseSocket>();
  readonly #commands = builtInCommands().set("execute_script", executeScript);
  readonly #users = new Map<string, User>([
    ["demo", { id: "demo_admin", name: "Demo", isAdmin: true }],
    ["demo-user", { id: "demo_user", name: "Demo user", isAdmin: false }],
  ]);
  #frozen = false;
  #restartTimers: Cancel[] = [];

  constructor({
    home,
    clock,
    random = seededRandom(1),
    expose = home.expose,
    fetchMedia = false,
  }: HouseOptions) {
    this.hub = new Hub({ home: new ResolvedHome({ ...home, expose }), clock, random, fetchMedia });
    const entities = [...this.hub.home.entities.values()].map((spec) => this.hub.add(spec));
    for (const name of this.hub.home.integrations) this.#load(name);
    for (const entity of entities) this.#adopt(entity);
  }

  connect(): HouseSocket {
    const socket = new HouseSocket({ hub: this.hub, users: this.#users, commands: this.#commands });
    socket.setFrozen(this.#frozen);
    socket.addEventListener("close", () => this.#sockets.delete(socket));
    this.#sockets.add(socket);
    return socket;
  }

  /** Drops every connection and timer, for good. */
  close(): void {
    this.hub.phase = "DOWN";
    this.disconnect();
    this.hub.stopTime();
  }

  // Inspecting

  get calls(): Call[] {
    return this.hub.calls;
  }

  get commands(): Command[] {
    return this.hub.network.commands;
  }

  /** The commands that a profile's rate limit turned away, once for each try. */
  get overloads(): Command[] {
    return this.hub.network.overloads;
  }

  entity(id: string): Entity {
    const entity = this.hub.entities.get(id);
    if (entity) return entity;
    throw new HomieError(
      "unknown_entity",
      `The house has no ${quote(id)}.${didYouMean(id, this.hub.entities.keys())}`,
    );
  }

  /** What Home Assistant believes. */
  state(id: string): State {
    const state = this.hub.states.get(this.entity(id).id);
    if (!state)
      throw new HomieError("unknown_entity", `${id} has no state yet. Wait until the house has started.`);
    return state;
  }

  physical(id: string): Physical {
    const entity = this.entity(id);
    const on = entity.available && !AT_REST.includes(entity.state);
    return { on, ...entity.domain.physical?.(entity), ...entity.physical };
  }

  // Disturbing devices

  /** Changes a device as its own switch or app would. Attributes are Home Assistant's: brightness is 0 to 255. */
  byHand(id: string, change: Change): void {
    const entity = this.entity(id);
    if (isGroup(entity)) for (const member of entity.spec.members ?? []) this.byHand(member, change);
    else if (entity.domain.byHand) entity.domain.byHand(entity, change);
    else entity.update(change);
  }

  /** Calls a service as an automation would: with a context of its own, and no user. */
  async automation(domain: string, service: string, data: ServiceData): Promise<void> {
    await this.hub.services.call(domain, service, data, this.hub.bus.newContext());
  }

  unplug(id: string): void {
    this.entity(id).setAvailable(false);
  }

  /** It comes back as it was, but for `change`. */
  plugIn(id: string, change?: Change): void {
    if (change) this.byHand(id, change);
    this.entity(id).setAvailable(true);
  }

  failCalls(
    id: string,
    { message = "The device did not respond", ...scope }: FaultScope & { message?: string } = {},
  ): Cancel {
    return this.hub.network.addFault(this.entity(id), { ...scope, fails: message });
  }

  /** Calls succeed, and the device does nothing. */
  ignoreCalls(id: string, scope: FaultScope = {}): Cancel {
    return this.hub.network.addFault(this.entity(id), { ...scope, ignores: true });
  }

  /** Calls reach the device, and return, this much later. */
  slowCalls(id: string, delayMs: number, scope: FaultScope = {}): Cancel {
    return this.hub.network.addFault(this.entity(id), { ...scope, delayMs });
  }

  // Disturbing Home Assistant

  disconnect(): void {
    for (const socket of this.#sockets) socket.terminate();
  }

  /** Down, then starting, with entities unavailable until half-way through, then running. Devices carry on. */
  restart({ downMs = 5000, startingMs = 5000 }: { downMs?: number; startingMs?: number } = {}): void {
    const { hub } = this;
    const setLoaded = (loaded: boolean): void => {
      for (const entity of hub.entities.values()) {
        entity.loaded = loaded;
        if (loaded || entity.spec.registry !== false) entity.publish();
        else hub.states.remove(entity.id);
      }
    };
    for (const cancel of this.#restartTimers) cancel();
    hub.phase = "DOWN";
    this.disconnect();
    this.thaw();
    setLoaded(false);
    this.#restartTimers = [
      hub.clock.after(downMs, () => (hub.phase = "STARTING")),
      hub.clock.after(downMs + startingMs / 2, () => setLoaded(true)),
      hub.clock.after(downMs + startingMs, () => {
        hub.phase = "RUNNING";
        hub.bus.fire("core_config_updated");
        hub.bus.fire("homeassistant_started");
      }),
    ];
  }

  /** Connections stay open, and new ones are accepted, but nothing is read or sent until `thaw`. */
  freeze(): void {
    this.#setFrozen(true);
  }

  thaw(): void {
    this.#setFrozen(false);
  }

  /** Refuses the token from now on, and drops every connection. */
  revokeToken(token: string): void {
    this.#users.delete(token);
    this.disconnect();
  }

  fireEvent(type: string, data?: Record<string, unknown>): void {
    this.hub.bus.fire(type, data);
  }

  // Changing the home, with the registries' events

  add(entity: EntityFile): void {
    this.#adopt(addEntity(this.hub, entity));
  }

  remove(id: string): void {
    removeEntity(this.entity(id));
    if (id.startsWith("script.")) this.hub.services.remove("script", id.slice("script.".length));
  }

  edit(id: string, edit: EntityEdit): void {
    editEntity(this.entity(id), edit);
    if (edit.entity_id && edit.entity_id !== id) this.#adopt(this.entity(edit.entity_id));
  }

  rename(id: string, name: string): void {
    this.edit(id, { name });
  }

  move(id: string, area: string | null): void {
    this.edit(id, { area });
  }

  expose(id: string, exposed = true): void {
    this.edit(id, { exposed });
  }

  putArea(area: AreaFile): void {
    putArea(this.hub, area);
  }

  putDevice(device: DeviceFile): void {
    putDevice(this.hub, device);
  }

  // Extending

  addService(
    domain: string,
    service: string,
    handler: ServiceHandler,
    description?: ServiceDescription,
  ): void {
    this.hub.services.add(domain, service, handler, description);
  }

  addCommand(type: string, handler: CommandHandler): void {
    this.#commands.set(type, handler);
  }

  /** Replaces what one entity does for one service of its domain. */
  override(id: string, service: string, handler: Override): void {
    this.entity(id).overrides.set(service, handler);
  }

  #setFrozen(frozen: boolean): void {
    this.#frozen = frozen;
    for (const socket of this.#sockets) socket.setFrozen(frozen);
  }

  #load(name: string): void {
    if (this.hub.components.has(name)) return;
    this.hub.components.add(name);
    INTEGRATIONS.find((integration) => integration.name === name)?.setUp?.(this);
    this.hub.bus.fire("component_loaded", { component: name });
  }

  #adopt(entity: Entity): void {
    const { platform } = entity.spec;
    this.#load(platform);
    INTEGRATIONS.find(({ name }) => name === platform)?.setUpEntity?.(entity, this);
  }
}
