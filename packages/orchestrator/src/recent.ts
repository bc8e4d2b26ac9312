import type { Clock } from "@homie/core";

/** A map whose entries are forgotten after a while. It sets no timer, so it needs no closing. */
export class Recent<Value = true> {
  readonly #entries = new Map<string, { value: Value; atMs: number }>();

  constructor(
    private readonly clock: Clock,
    private readonly forMs: number,
  ) {}

  get size(): number {
    return this.#fresh().size;
  }

  has(key: string): boolean {
    return this.#fresh().has(key);
  }

  set(key: string, value: Value): void {
    this.#fresh().set(key, { value, atMs: this.clock.elapsed() });
  }

  /** Gives the entry once, and forgets it. */
  take(key: string): Value | undefined {
    const entry = this.#fresh().get(key);
    this.#entries.delete(key);
    return entry?.value;
  }

  #fresh(): Map<string, { value: Value; atMs: number }> {
    const oldestMs = this.clock.elapsed() - this.forMs;
    for (const [key, { atMs }] of this.#entries) if (atMs <= oldestMs) this.#entries.delete(key);
    return this.#entries;
  }
}
