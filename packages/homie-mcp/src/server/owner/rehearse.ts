import { type HomieError, Store, silentLogger } from "@homie/core";
import { Hono } from "hono";
import { type BridgeOptions, createBridge } from "../../bridge.js";
import { bindingFor } from "../http/addresses.js";
import { listen, MAIN_SETTING } from "../http/listen.js";
import { firstConnection, isWorthWaitingFor } from "./first-connection.js";
import type { FoundOwner } from "./record.js";

/** Throws if this process could not listen where it is told to. */
export async function rehearseListening(
  { settings, config }: BridgeOptions,
  owner: FoundOwner,
): Promise<void> {
  if (settings.publicUrl && !config.server.public_listen) bindingFor(settings.publicUrl);
  // The owner's own port comes free when it leaves.
  if (String(settings.port) === new URL(owner.url).port) return;
  await (await listen(new Hono(), settings, MAIN_SETTING)).close();
}

/** Throws if this process would give up on Home Assistant. It plays no cue, as its store is empty. */
export async function rehearseConnecting(options: BridgeOptions, signal: AbortSignal): Promise<void> {
  const store = new Store(":memory:");
  try {
    const settings = { ...options.settings, search: "words" as const };
    const bridge = createBridge({ ...options, settings, store, logger: silentLogger });
    await firstConnection(bridge, signal, () => false)
      .catch((error: HomieError) => {
        if (!isWorthWaitingFor(error, settings, options.store)) throw error;
      })
      .finally(() => bridge.close());
    signal.throwIfAborted();
  } finally {
    store.close();
  }
}
