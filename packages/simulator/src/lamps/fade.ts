import { type Clock, clamp } from "@homie/core";

/** A value that moves evenly to wherever it was last sent. */
export class Fade<Value> {
  #from: Value;
  #to: Value;
  #startMs = 0;
  #lengthMs = 0;
  readonly #clock: Clock;
  readonly #mix: (from: Value, to: Value, share: number) => Value;

  constructor(clock: Clock, value: Value, mix: (from: Value, to: Value, share: number) => Value) {
    this.#clock = clock;
    this.#from = value;
    this.#to = value;
    this.#mix = mix;
  }

  get leftMs(): number {
    return clamp(this.#startMs + this.#lengthMs - this.#clock.elapsed(), 0, this.#lengthMs);
  }

  get now(): Value {
    return this.leftMs ? this.#mix(this.#from, this.#to, 1 - this.leftMs / this.#lengthMs) : this.#to;
  }

  moveTo(value: Value, lengthMs: number, from = this.now): void {
    this.#from = from;
    this.#to = value;
    this.#startMs = this.#clock.elapsed();
    this.#lengthMs = lengthMs;
  }
}
