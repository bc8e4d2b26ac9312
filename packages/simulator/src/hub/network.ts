import { type Cancel, type Clock, sleep } from "@homie/core";
import type { Order } from "./domain.js";
import type { Entity } from "./entity.js";
import { HouseError } from "./errors.js";
import { record } from "./log.js";
import type { Command } from "./types.js";

// A Hue bridge's client waits a quarter of a second longer before each new try.
const RETRY_STEP_MS = 250;
const MOST_TRIES = 25;

export interface FaultScope {
  /** How many commands it hits. Without it, all of them until it is cancelled. */
  times?: number;
  /** Only this service, such as `play_media`. */
  service?: string;
}

export type Fault = FaultScope & ({ fails: string } | { ignores: true } | { delayMs: number });

/** The way from Home Assistant to the devices: its delays, its limits and its faults. */
export class Network {
  readonly commands: Command[] = [];
  /** Each time that a bridge or a cloud turned a command away for being one too many. */
  readonly overloads: Command[] = [];
  readonly #faults = new WeakMap<Entity, Set<Fault>>();
  readonly #sentAtMs = new Map<string, number[]>();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  addFault(entity: Entity, fault: Fault): Cancel {
    const faults = this.#faults.get(entity) ?? new Set();
    this.#faults.set(entity, faults.add(fault));
    return () => void faults.delete(fault);
  }

  /** Carries an order to a device, which then acts. With no delay on the way, it acts in this turn. */
  async deliver(entity: Entity, order: Order, act: () => unknown): Promise<unknown> {
    const { latency_ms: latencyMs, linger_ms: lingerMs, rate_limit: limit } = entity.profile;
    const fault = this.#takeFault(entity, order.service);
    for (let tries = 1; limit && !this.#admit(entity, limit); tries++) {
      record(this.overloads, this.#stamp(entity, order));
      if (limit.excess === "unavailable") {
        entity.setAvailable(false);
        entity.after(limit.per_ms, () => entity.setAvailable(true));
        return undefined;
      }
      if (limit.excess === "refused" || tries === MOST_TRIES)
        throw new HouseError("home_assistant_error", "Failed to send request: the network is busy");
      await sleep(this.#clock, RETRY_STEP_MS * tries);
    }
    const delayMs = latencyMs + (fault && "delayMs" in fault ? fault.delayMs : 0);
    if (delayMs) await sleep(this.#clock, delayMs);
    if (!entity.available) return undefined;

    if (!entity.spec.members || entity.id.startsWith("scene."))
      record(this.commands, this.#stamp(entity, order));
    if (fault && "fails" in fault) throw new HouseError("home_assistant_error", fault.fails);
    const response = fault && "ignores" in fault ? undefined : await act();
    if (lingerMs) await sleep(this.#clock, lingerMs);
    return response;
  }

  #stamp(entity: Entity, order: Order): Command {
    return { at: this.#clock.now(), entityId: entity.id, ...order };
  }

  #takeFault(entity: Entity, service: string): Fault | undefined {
    for (const fault of this.#faults.get(entity) ?? []) {
      if ((fault.service ?? service) !== service || fault.times === 0) continue;
      if (fault.times !== undefined) fault.times--;
      return fault;
    }
    return undefined;
  }

  #admit(entity: Entity, limit: { commands: number; per_ms: number }): boolean {
    const key = `${entity.spec.config_entry} ${limit.commands}/${limit.per_ms}`;
    const nowMs = this.#clock.elapsed();
    const recent = (this.#sentAtMs.get(key) ?? []).filter((atMs) => nowMs - atMs < limit.per_ms);
    this.#sentAtMs.set(key, recent);
    return recent.length < limit.commands && recent.push(nowMs) > 0;
  }
}
