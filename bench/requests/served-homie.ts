import { Store } from "@homie/core";
import { serveBridge } from "@homie/mcp";
import type { Reply } from "@homie/orchestrator";
import type { HomeFile, House } from "@homie/simulator";
import { OWNER_TOKEN, openHomie } from "#test/support/homie-rig.js";
import { sayTo } from "../support/servers.js";
import { NO_APPROVALS } from "./data.js";

type Say = (text: string, room?: string) => Promise<Reply>;

/** Runs `work` on a fresh Homie with no model, behind its real HTTP server, on a simulated home. */
export async function withHomie<T>(home: HomeFile, work: (say: Say, house: House) => Promise<T>): Promise<T> {
  const store = new Store(":memory:");
  await using rig = await openHomie({ home, store, config: NO_APPROVALS, env: { HOMIE_PORT: "0" } });
  const serving = await serveBridge(rig.bridge, { tokens: rig.tokens, routes: rig.homie.routes });
  const say: Say = (text, room) => sayTo({ url: serving.url, token: OWNER_TOKEN }, text, room);
  return await work(say, rig.house).finally(() => serving.close());
}
