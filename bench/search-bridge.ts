import { tmpdir } from "node:os";
import { join } from "node:path";
import { OWNER, parseYaml, Store, seededRandom, silentLogger, sleep, systemClock } from "@homie/core";
import { type Bridge, bridgeConfig, createBridge, readSettings } from "@homie/mcp";
import { type HomeFile, House } from "@homie/simulator";

/** Kept between runs, so that the model is downloaded once. */
export const BENCH_CACHE = process.env.HOMIE_CACHE_DIR ?? join(tmpdir(), "homie-bench-cache");

export interface SearchBridge {
  bridge: Bridge;
  house: House;
  call: (name: string, args: Record<string, unknown>) => ReturnType<Bridge["toolbox"]["call"]>;
  /** The entity ids that `find_tools` gives, best first. Another tool counts as a place, by its name. */
  find(query: string, room?: string): Promise<string[]>;
  /** False if the model could not be had. */
  indexed(): Promise<boolean>;
  close(): Promise<void>;
}

/** The real bridge on a simulated house, in real time, with every entity exposed. */
export async function startSearchBridge(
  home: HomeFile,
  search: "words" | "semantic",
  cacheDir = BENCH_CACHE,
): Promise<SearchBridge> {
  const clock = systemClock;
  const house = new House({ home, clock, expose: "all" });
  const store = new Store(":memory:");
  const env = {
    HA_URL: "http://127.0.0.1:1",
    HA_TOKEN: "demo",
    HOMIE_SEARCH: search,
    HOMIE_CACHE_DIR: cacheDir,
  };
  const bridge = createBridge({
    settings: readSettings(env, cacheDir),
    config: parseYaml("policy: {expose: everything}", bridgeConfig, "homie.yaml"),
    store,
    clock,
    logger: silentLogger,
    random: seededRandom(1),
    openSocket: () => house.connect(),
  });
  await bridge.start();
  const call: SearchBridge["call"] = (name, args) =>
    bridge.toolbox.call(name, args, { caller: OWNER, meta: {}, signal: new AbortController().signal });
  return {
    bridge,
    house,
    call,
    async find(query, room) {
      const { data, text, isError } = await call("find_tools", { query, room });
      if (isError) throw new Error(text);
      return (data.tools as { name: string; entity_id?: string }[]).map(
        (tool) => tool.entity_id ?? tool.name,
      );
    },
    async indexed() {
      while (bridge.toolbox.searchState === "indexing") await sleep(clock, 50);
      return bridge.toolbox.searchState === "semantic";
    },
    async close() {
      await bridge.close();
      house.close();
      store.close();
    },
  };
}
