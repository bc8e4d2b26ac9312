import { SAMPLE_RATE } from "./track.js";

/** A two-pole state-variable filter, which stays stable while it is retuned. */
export class Filter {
  #gain = 0;
  #damping = 0;
  #scale = 0;
  #bandState = 0;
  #lowState = 0;
  #band = 0;

  constructor(hz: number, q = Math.SQRT1_2) {
    this.#damping = 1 / q;
    this.tune(hz);
  }

  tune(hz: number): void {
    this.#gain = Math.tan(Math.PI * Math.min(0.45, hz / SAMPLE_RATE));
    this.#scale = 1 / (1 + this.#gain * (this.#gain + this.#damping));
  }

  low(sample: number): number {
    this.#band = this.#scale * (this.#bandState + this.#gain * (sample - this.#lowState));
    const low = this.#lowState + this.#gain * this.#band;
    this.#bandState = 2 * this.#band - this.#bandState;
    this.#lowState = 2 * low - this.#lowState;
    return low;
  }

  band(sample: number): number {
    this.low(sample);
    return this.#band * this.#damping;
  }

  high(sample: number): number {
    return sample - this.low(sample) - this.#damping * this.#band;
  }
}
