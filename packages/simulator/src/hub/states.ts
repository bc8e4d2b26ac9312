import { isDeepStrictEqual } from "node:util";
import type { Cancel, Clock } from "@homie/core";
import { type Bus, isoTime } from "./bus.js";
import type { Context, Reading, State } from "./types.js";

const STATES_KEPT_PER_ENTITY = 200;

export type StateChange = { entity_id: string; old_state: State | null; new_state: State | null };

/** What Home Assistant believes of each entity, and has believed lately. */
export class States {
  readonly #current = new Map<string, State>();
  readonly #history = new Map<string, State[]>();
  readonly #bus: Bus;
  readonly #clock: Clock;

  constructor(bus: Bus, clock: Clock) {
    this.#bus = bus;
    this.#clock = clock;
  }

  get(entityId: string): State | undefined {
    return this.#current.get(entityId);
  }

  all(): State[] {
    return [...this.#current.values()];
  }

  history(entityId: string): readonly State[] {
    return this.#history.get(entityId) ?? [];
  }

  onChange(listener: (change: StateChange) => void): Cancel {
    return this.#bus.listen("state_changed", ({ data }) => listener(data as StateChange));
  }

  /** A reading that changes nothing fires no event. */
  set(entityId: string, { state, attributes }: Reading, context: Context): void {
    const before = this.#current.get(entityId);
    if (before?.state === state && isDeepStrictEqual(before.attributes, attributes)) return;
    const now = isoTime(this.#clock.now());
    const after: State = {
      entity_id: entityId,
      state,
      attributes,
      last_changed: before?.state === state ? before.last_changed : now,
      last_reported: now,
      last_updated: now,
      context,
    };
    this.#current.set(entityId, after);
    const past = this.#history.get(entityId) ?? [];
    if (past.push(after) > STATES_KEPT_PER_ENTITY) past.shift();
    this.#history.set(entityId, past);
    this.#bus.fire(
      "state_changed",
      { entity_id: entityId, old_state: before ?? null, new_state: after },
      context,
    );
  }

  remove(entityId: string): void {
    const before = this.#current.get(entityId);
    this.#current.delete(entityId);
    this.#history.delete(entityId);
    if (before) this.#bus.fire("state_changed", { entity_id: entityId, old_state: before, new_state: null });
  }
}
