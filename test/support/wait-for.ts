import { setTimeout as delay } from "node:timers/promises";

/** Polls in real time, for what another process or a socket does. Gives the first truthy value. */
export async function waitFor<T>(what: string, read: () => T | Promise<T>, limitMs = 40_000) {
  const endsAt = performance.now() + limitMs;
  for (;;) {
    const value = await read();
    if (value) return value;
    if (performance.now() > endsAt) throw new Error(`Still waiting for ${what} after ${limitMs} ms`);
    await delay(20);
  }
}
