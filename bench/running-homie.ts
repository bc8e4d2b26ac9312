import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Clock, OWNER, parseYaml, Store, silentLogger, systemClock, Tokens } from "@homie/core";
import { type Bridge, createBridge } from "@homie/mcp";
import { createHomie, type Homie, homieConfig, type Reply, readHomieSettings } from "@homie/orchestrator";
import { type HomeFile, House } from "@homie/simulator";

export interface RunningHomie {
  homie: Homie;
  house: House;
  say: (text: string, room?: string) => Promise<Reply>;
  close: () => Promise<void>;
}

async function fetchLink({ features }: Bridge, url: string, init?: RequestInit): Promise<Response> {
  for (const { linkRoutes } of features) {
    const response = await linkRoutes?.request(url, init);
    if (response && response.status !== 404) return response;
  }
  return new Response(null, { status: 404 });
}

/** The whole of Homie in this process, with a store on disk, on a simulated house that exposes everything. */
export async function runHomie(
  home: HomeFile,
  {
    env = {},
    yaml = "",
    clock = systemClock,
  }: { env?: Record<string, string>; yaml?: string; clock?: Clock } = {},
): Promise<RunningHomie> {
  const folder = mkdtempSync(join(tmpdir(), "homie-bench-"));
  const base = {
    HA_URL: "http://127.0.0.1:1",
    HA_TOKEN: "demo",
    HOMIE_STATE_DIR: folder,
    HOMIE_SEARCH: "words",
    HOMIE_PORT: "1",
  };
  const settings = readHomieSettings({ ...base, ...env }, folder);
  const config = parseYaml(yaml, homieConfig, "homie.yaml");
  const store = new Store(join(folder, "homie.db"));
  const house: House = new House({
    home,
    clock,
    expose: "all",
    fetchMedia: (url, init) => fetchLink(bridge, url, init),
  });
  const bridge = createBridge({
    settings,
    config,
    store,
    clock,
    random: Math.random,
    logger: silentLogger,
    openSocket: () => house.connect(),
  });
  const homie = await createHomie({
    bridge,
    tokens: new Tokens(store, clock, "owner-token"),
    settings,
    config,
  });
  await bridge.start();
  homie.start();
  return {
    homie,
    house,
    say: (text, room) => homie.kai.handle({ text, room, caller: OWNER, sender: { id: OWNER.name } }),
    async close() {
      await homie.close();
      await bridge.close();
      house.close();
      store.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
