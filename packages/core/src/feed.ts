import type { Cancel } from "./clock.js";

export interface Feed<Event> {
  /** Listeners run in the emitter's turn and must not throw. */
  on(listener: (event: Event) => void, signal?: AbortSignal): Cancel;
}

export class Emitter<Event> implements Feed<Event> {
  #listeners: readonly ((event: Event) => void)[] = [];

  on(listener: (event: Event) => void, signal?: AbortSignal): Cancel {
    let listening = !signal?.aborted;
    const entry = (event: Event): void => {
      if (listening) listener(event);
    };
    const cancel = (): void => {
      listening = false;
      this.#listeners = this.#listeners.filter((other) => other !== entry);
      signal?.removeEventListener("abort", cancel);
    };
    if (listening) {
      this.#listeners = [...this.#listeners, entry];
      signal?.addEventListener("abort", cancel);
    }
    return cancel;
  }

  emit(event: Event): void {
    for (const listener of this.#listeners) listener(event);
  }
}
