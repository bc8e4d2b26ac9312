// The bridge in this process on a simulated house, for tests and benchmarks alike. Nothing here needs vitest.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import {
  type Clock,
  type Logger,
  parseYaml,
  Store,
  seededRandom,
  silentLogger,
  systemClock,
} from "@homie/core";
import { type Bridge, bridgeConfig, createBridge, readSettings, type Settings } from "@homie/mcp";
import { demoHome, type HomeFile, House } from "@homie/simulator";
import { EMPTY_SERVER_URL } from "./empty-server.js";
import type { FakeClock } from "./fake-clock.js";

/** Pass a closed rig's clock, house and store to restart it. Disposing of a rig leaves what was passed in. */
export interface RigOptions {
  /** The demo house, unless given. */
  home?: HomeFile;
  /** The text of `homie.yaml`. */
  config?: string;
  env?: Record<string, string>;
  /** The bridge connects to the `HA_URL` of `env`, and not to the house in this process. */
  overNetwork?: boolean;
  /** Written beside `homie.yaml`, by relative path. */
  files?: Record<string, string>;
  logger?: Logger;
  clock?: Clock;
  house?: House;
  /** One on disk, unless given. */
  store?: Store;
}

const isFake = (clock: Clock): clock is FakeClock => "until" in clock;

const bridgeOfHouse = new WeakMap<House, Bridge>();

/** Speakers and screens fetch their links straight from the bridge's routes. */
async function fetchLink(house: House, url: string, init?: RequestInit): Promise<Response> {
  for (const { linkRoutes } of bridgeOfHouse.get(house)?.features ?? []) {
    const response = await linkRoutes?.request(url, init);
    if (response && response.status !== 404) return response;
  }
  return new Response(null, { status: 404 });
}

/** Everything that a bridge stands on. */
export function layGround(options: RigOptions, { fetchesMedia = false } = {}) {
  const { clock = systemClock, logger = silentLogger } = options;
  const folder = mkdtempSync(join(tmpdir(), "homie-"));
  for (const [path, text] of Object.entries(options.files ?? {})) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const store = options.store ?? new Store(join(folder, "homie.db"));
  const house: House =
    options.house ??
    new House({
      home: options.home ?? demoHome(),
      clock,
      fetchMedia: fetchesMedia && ((url, init) => fetchLink(house, url, init)),
    });
  return {
    folder,
    store,
    house,
    clock,
    env: {
      HA_URL: EMPTY_SERVER_URL,
      HA_TOKEN: "demo",
      HOMIE_SEARCH: "words",
      HOMIE_PORT: "0",
      HOMIE_STATE_DIR: folder,
      HOMIE_CACHE_DIR: folder,
      ...options.env,
    },
    createBridge(settings: Settings, config: Bridge["config"]): Bridge {
      const openSocket = options.overNetwork ? undefined : () => house.connect();
      const random = seededRandom(1);
      const bridge = createBridge({ settings, config, store, clock, logger, random, openSocket });
      bridgeOfHouse.set(house, bridge);
      return bridge;
    },
    /** Advances a fake clock until the work is done. */
    wait: <T>(work: Promise<T>): Promise<T> => (isFake(clock) ? clock.until(work) : work),
    clear: (): void => {
      if (!options.house) house.close();
      if (!options.store) store.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

/** A started bridge. Hold it with `await using`. */
export async function openBridge(options: RigOptions = {}) {
  const ground = layGround(options);
  const { house, store, folder } = ground;
  const config = parseYaml(options.config ?? "", bridgeConfig, "homie.yaml");
  const bridge = ground.createBridge(readSettings(ground.env, folder), config);
  const dispose = () => bridge.close().finally(ground.clear);
  await ground.wait(bridge.start()).catch((error: unknown) => dispose().then(() => Promise.reject(error)));
  return { bridge, house, store, folder, [Symbol.asyncDispose]: dispose };
}

export type BridgeRig = Awaited<ReturnType<typeof openBridge>>;
