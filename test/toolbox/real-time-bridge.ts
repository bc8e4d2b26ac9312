import { type Logger, OWNER, parseYaml, Store, seededRandom, silentLogger, systemClock } from "@homie/core";
import { bridgeConfig, connectInProcess, createBridge, readSettings } from "@homie/mcp";
import { type HomeFile, House } from "@homie/simulator";
import { onTestFinished } from "vitest";
import { EMPTY_SERVER_URL } from "#test/support/empty-server.js";
import { openClient } from "#test/support/mcp-client.js";
import { tempDir } from "#test/support/temp-dir.js";

interface Options {
  /** Simulated. Without it, `env` names a Home Assistant. */
  home?: HomeFile;
  env?: Record<string, string>;
  config?: string;
  logger?: Logger;
}

/** A bridge on the system's clock, for work that waits on another process. */
export async function startRealTimeBridge({ home, env, config = "", logger = silentLogger }: Options) {
  const house = home && new House({ home, clock: systemClock });
  const folder = tempDir();
  const defaults = {
    HA_URL: EMPTY_SERVER_URL,
    HA_TOKEN: "demo",
    HOMIE_SEARCH: "words",
    HOMIE_CACHE_DIR: folder,
  };
  const bridge = createBridge({
    settings: readSettings({ ...defaults, ...env }, folder),
    config: parseYaml(config, bridgeConfig, "homie.yaml"),
    store: new Store(":memory:"),
    clock: systemClock,
    random: seededRandom(1),
    logger,
    openSocket: house && (() => house.connect()),
  });
  onTestFinished(() => bridge.close().then(() => house?.close()));
  await bridge.start();
  return { bridge, house, caller: OWNER, mcp: await openClient(await connectInProcess(bridge, OWNER)) };
}
