import { type Logger, parseYaml, Store, seededRandom, silentLogger } from "@homie/core";
import { bridgeConfig, createBridge, readSettings } from "@homie/mcp";
import { House, type HomeFile } from "@homie/simulator";
import { onTestFinished } from "vitest";
import { type FakeClock, fakeClock } from "./fake-clock.js";
import { tempDir } from "./temp-dir.js";

export interface TestBridgeOptions {
  home?: HomeFile;
  /** The text of `homie.yaml`. */
  config?: string;
  env?: Record<string, string>;
  logger?: Logger;
  /** Pass a closed bridge's clock, house and store to restart it. */
  clock?: FakeClock;
  house?: House;
  store?: Store;
}

/** The real bridge on a simulated house and a fake clock. It closes with the test. */
export async function startTestBridge(options: TestBridgeOptions = {}) {
  const { clock = fakeClock(), store = new Store(":memory:"), logger = silentLogger } = options;
  const house = options.house ?? new House({ home: options.home ?? { areas: [], entities: [] }, clock });
  const folder = tempDir();
  const env = {
    HA_URL: "http://127.0.0.1:1",
    HA_TOKEN: "demo",
    HOMIE_SEARCH: "words",
    HOMIE_PORT: "0",
    HOMIE_STATE_DIR: folder,
    HOMIE_CACHE_DIR: folder,
    ...options.env,
  };
  const bridge = createBridge({
    settings: readSettings(env, folder),
    config: parseYaml(options.config ?? "", bridgeConfig, "homie.yaml"),
    store,
    clock,
    logger,
    random: seededRandom(1),
    openSocket: () => house.connect(),
  });
  onTestFinished(() => bridge.close());
  await clock.until(bridge.start());
  return { bridge, house, clock, store };
}
