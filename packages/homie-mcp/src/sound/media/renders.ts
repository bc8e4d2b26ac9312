import { type Cancel, type Clock, minutes } from "@homie/core";
import { render, type Sound } from "../synth/render.js";

// A bed takes 6 MB. A speaker that is still reading one keeps it alive by itself.
const MOST_KEPT = 4;
const KEPT_FOR_MS = minutes(30);

/** Rendered sounds. They are made one at a time, so that many requests cannot pile up memory. */
export class Renders {
  readonly #kept = new Map<string, Promise<Buffer>>();
  readonly #closing = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();
  #cancelForgetting: Cancel | undefined;

  constructor(private readonly clock: Clock) {}

  get(sound: Sound): Promise<Buffer> {
    const key = [sound.form, ...sound.names].join(" ");
    const samples = this.#kept.get(key) ?? this.#enqueue(sound, key);
    this.#kept.delete(key);
    this.#kept.set(key, samples);
    const [oldest = ""] = this.#kept.keys();
    if (this.#kept.size > MOST_KEPT) this.#kept.delete(oldest);
    this.#cancelForgetting?.();
    if (!this.#closing.signal.aborted)
      this.#cancelForgetting = this.clock.after(KEPT_FOR_MS, () => this.#kept.clear());
    return samples;
  }

  close(): void {
    this.#closing.abort();
    this.#cancelForgetting?.();
    this.#kept.clear();
  }

  #enqueue(sound: Sound, key: string): Promise<Buffer> {
    const samples = this.#queue.then(() => render(sound, this.#closing.signal));
    this.#queue = samples.then(
      () => undefined,
      () => this.#kept.delete(key),
    );
    return samples;
  }
}
