import { EventEmitter } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  HomieError,
  newSecret,
  Store,
  seconds,
  silentLogger,
  systemClock,
  Tokens,
  within,
} from "@homie/core";
import { type Bridge, createBridge, type OpenSocket, socketsFor } from "@homie/mcp";
import type { HomieConfig } from "../../config.js";
import type { HomieSettings } from "../../settings.js";

const LOAD_LIMIT_MS = seconds(30);

export interface Visit {
  bridge: Bridge;
  tokens: Tokens;
  settings: HomieSettings;
  config: HomieConfig;
  /** This machine's end of the socket to Home Assistant. */
  localAddress: string | undefined;
}

/** Loads the home on a bridge with an empty store: it has no cue to play, and leaves a running Homie alone. */
export async function visitHome<T>(
  real: HomieSettings,
  config: HomieConfig,
  work: (visit: Visit) => T | Promise<T>,
  open: OpenSocket = socketsFor(real),
): Promise<T> {
  let localAddress: string | undefined;
  const openSocket: OpenSocket = (address) => {
    const socket = open(address);
    if (socket instanceof EventEmitter)
      socket.once("upgrade", (response: IncomingMessage) => (localAddress = response.socket.localAddress));
    return socket;
  };
  const stateDir = mkdtempSync(join(tmpdir(), "homie-visit-"));
  const settings = { ...real, stateDir, search: "words" as const, host: "127.0.0.1", port: 0 };
  const [store, clock] = [new Store(":memory:"), systemClock];
  let bridge: Bridge | undefined;
  try {
    bridge = createBridge({
      settings,
      config,
      store,
      clock,
      random: Math.random,
      logger: silentLogger,
      openSocket,
    });
    await within(
      clock,
      LOAD_LIMIT_MS,
      bridge.start(),
      () =>
        new HomieError(
          "no_answer",
          "Home Assistant took the token, but is still starting. Try again in a minute.",
        ),
    );
    return await work({
      bridge,
      tokens: new Tokens(store, clock, newSecret()),
      settings,
      config,
      localAddress,
    });
  } finally {
    await bridge?.close();
    store.close();
    rmSync(stateDir, { recursive: true, force: true });
  }
}
