import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { newSecret, parseYaml, Store, seededRandom, silentLogger, systemClock, Tokens } from "@homie/core";
import { createBridge, serveBridge } from "@homie/mcp";
import { createHomie, homieConfig, type Reply, readHomieSettings } from "@homie/orchestrator";
import { type HomeFile, House } from "@homie/simulator";

export const NO_APPROVALS = "policy: { approvals: false }";

export type Say = (text: string, room?: string) => Promise<Reply>;

export const sayTo =
  (url: string, token: string | undefined): Say =>
  async (text, room) => {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const response = await fetch(`${url}/requests`, {
      method: "POST",
      headers,
      body: JSON.stringify({ text, room }),
    });
    return (await response.json()) as Reply;
  };

/** Runs `work` on a fresh Homie with no model, behind its real HTTP server, on a simulated home. */
export async function withHomie<T>(home: HomeFile, work: (say: Say, house: House) => Promise<T>): Promise<T> {
  const [folder, token, clock] = [mkdtempSync(join(tmpdir(), "homie-bench-")), newSecret(), systemClock];
  const house = new House({ home, clock });
  const env = {
    HA_URL: "http://127.0.0.1:1",
    HA_TOKEN: "demo",
    HOMIE_SEARCH: "words",
    HOMIE_PORT: "0",
    HOMIE_STATE_DIR: folder,
  };
  const [settings, config] = [
    readHomieSettings(env, folder),
    parseYaml(NO_APPROVALS, homieConfig, "homie.yaml"),
  ];
  const store = new Store(":memory:");
  const bridge = createBridge({
    settings,
    config,
    store,
    clock,
    logger: silentLogger,
    random: seededRandom(1),
    openSocket: () => house.connect(),
  });
  const tokens = new Tokens(store, clock, token);
  const homie = await createHomie({ bridge, tokens, settings, config });
  await bridge.start();
  const serving = await serveBridge(bridge, { tokens, routes: homie.routes });
  try {
    return await work(sayTo(serving.url, token), house);
  } finally {
    await serving.close();
    await homie.close();
    await bridge.close();
    house.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
