import { type Cancel, type Clock, Emitter } from "@homie/core";
import type { Context, HouseEvent } from "./types.js";

export const isoTime = (epochMs: number): string => new Date(epochMs).toISOString().replace("Z", "000+00:00");

/** Home Assistant's event bus. */
export class Bus {
  readonly #events = new Emitter<HouseEvent>();
  readonly #clock: Clock;
  #contexts = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  newContext(userId: string | null = null): Context {
    const id =
      this.#clock.now().toString(32).padStart(10, "0") + (++this.#contexts).toString(32).padStart(16, "0");
    return { id: id.toUpperCase(), parent_id: null, user_id: userId };
  }

  fire(type: string, data: Record<string, unknown> = {}, context = this.newContext()): void {
    this.#events.emit({
      event_type: type,
      data,
      origin: "LOCAL",
      time_fired: isoTime(this.#clock.now()),
      context,
    });
  }

  /** `*` listens to every type. */
  listen(type: string, listener: (event: HouseEvent) => void): Cancel {
    return this.#events.on((event) => {
      if (type === "*" || type === event.event_type) listener(event);
    });
  }
}
