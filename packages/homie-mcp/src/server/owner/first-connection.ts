import type { HomieError, Store } from "@homie/core";
import type { Bridge } from "../../bridge.js";
import type { Settings } from "../../settings.js";
import { homeOf } from "./record.js";

const MIGRATIONS = ["CREATE TABLE reached_homes (address TEXT PRIMARY KEY) STRICT"];

/** Homie has stopped trying, and only a change of settings helps. */
export const isRefusal = (code: string | undefined): boolean =>
  code === "invalid_token" || code === "invalid_url";

/** An address that never worked is probably mistyped. One that did is probably still starting, as after a power cut. */
export function isWorthWaitingFor(error: HomieError, settings: Settings, store: Store): boolean {
  store.migrate("reached_homes", MIGRATIONS);
  const reached = store.get("SELECT 1 FROM reached_homes WHERE address = ?", homeOf(settings));
  return !isRefusal(error.code) && reached !== undefined;
}

/** Resolves true once the home is loaded, or false on abort. Rejects with a failure that `keepWaiting` does not accept. */
export function firstConnection(
  bridge: Bridge,
  signal: AbortSignal,
  keepWaiting: (error: HomieError) => boolean,
): Promise<boolean> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return resolve(false);
    signal.addEventListener("abort", () => resolve(false));
    const stopListening = bridge.home.events.on((event) => {
      if (event.type === "connected") {
        stopListening();
        resolve(true);
      } else if (event.type === "disconnected" && !keepWaiting(event.error)) reject(event.error);
    }, signal);
    // Failures to connect arrive as events too, and the home goes on trying.
    bridge.start().catch(() => {});
  });
}

export function rememberReached({ store, settings }: Bridge): void {
  store.migrate("reached_homes", MIGRATIONS);
  store.run("INSERT OR IGNORE INTO reached_homes VALUES (?)", homeOf(settings));
}
