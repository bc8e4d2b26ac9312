import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { OWNER, parseYaml, Store, seededRandom, silentLogger, Tokens } from "@homie/core";
import { type Bridge, createBridge } from "@homie/mcp";
import { createHomie, homieConfig, type Request, readHomieSettings } from "@homie/orchestrator";
import { demoHome, House } from "@homie/simulator";
import { onTestFinished } from "vitest";
import { fakeClock } from "./fake-clock.js";
import { tempDir } from "./temp-dir.js";
import type { TestBridgeOptions } from "./test-bridge.js";

export interface TestHomieOptions extends TestBridgeOptions {
  /** Written beside `homie.yaml`, by relative path. */
  files?: Record<string, string>;
}

/** Speakers and screens fetch their links straight from the bridge's routes. */
async function fetchLink(bridge: Bridge, url: string, init?: RequestInit): Promise<Response> {
  for (const { linkRoutes } of bridge.features) {
    const response = await linkRoutes?.request(url, init);
    if (response && response.status !== 404) return response;
  }
  return new Response(null, { status: 404 });
}

const bridgeOfHouse = new WeakMap<House, Bridge>();

/** The whole of Homie on a simulated house (the demo's, unless given) and a fake clock. It closes with the test. */
export async function startTestHomie(options: TestHomieOptions = {}) {
  const { clock = fakeClock(), store = new Store(":memory:"), logger = silentLogger } = options;
  const house: House =
    options.house ??
    new House({
      home: options.home ?? demoHome(),
      clock,
      fetchMedia: (url, init) => fetchLink(bridgeOfHouse.get(house)!, url, init),
    });
  const folder = tempDir();
  for (const [path, text] of Object.entries(options.files ?? {})) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const env = {
    HA_URL: "http://127.0.0.1:1",
    HA_TOKEN: "demo",
    HOMIE_SEARCH: "words",
    HOMIE_PORT: "1",
    HOMIE_STATE_DIR: folder,
    HOMIE_CACHE_DIR: folder,
    ...options.env,
  };
  const settings = readHomieSettings(env, folder);
  const config = parseYaml(options.config ?? "", homieConfig, "homie.yaml");
  const bridge = createBridge({
    settings,
    config,
    store,
    clock,
    logger,
    random: seededRandom(1),
    openSocket: () => house.connect(),
  });
  bridgeOfHouse.set(house, bridge);
  const tokens = new Tokens(store, clock, "owner-token");
  const homie = await createHomie({ bridge, tokens, settings, config });
  const close = async () => {
    await homie.close();
    await bridge.close();
  };
  onTestFinished(close);
  await clock.until(bridge.start());
  homie.start();
  // What Homie imports on first use takes real time, which the fake clock would outrun.
  await homie.team.warmUp();
  await homie.wouldAct({ text: "hello", caller: OWNER, sender: { id: "owner" } });

  const ask = (text: string, more: Partial<Request> = {}) =>
    homie.kai.handle({ text, caller: OWNER, sender: { id: "owner" }, ...more });
  return {
    homie,
    bridge,
    house,
    clock,
    store,
    tokens,
    folder,
    close,
    /** Leaves the fake clock alone: use it when the reply waits on real sockets, such as a model's. */
    ask,
    /** Advances the fake clock until Kai has replied. */
    say: (text: string, more: Partial<Request> = {}) => clock.until(ask(text, more)),
    roomState: () => JSON.parse(readFileSync(join(folder, "room-state.json"), "utf8")),
  };
}

export type TestHomie = Awaited<ReturnType<typeof startTestHomie>>;
