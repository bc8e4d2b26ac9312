import { setTimeout as delay } from "node:timers/promises";
import { OWNER } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import type { HomeFile } from "@homie/simulator";
import { type BridgeRig, openBridge } from "#test/support/bridge-rig.js";
import { MODEL_CACHE } from "../support/servers.js";

export type Method = "words" | "semantic";

/** The real bridge on a simulated house, in real time, with every entity exposed. */
export const openSearch = (home: HomeFile, method: Method, cacheDir = MODEL_CACHE): Promise<BridgeRig> =>
  openBridge({
    home,
    config: "policy: {expose: everything}",
    env: { HOMIE_SEARCH: method, HOMIE_CACHE_DIR: cacheDir },
  });

export async function callTool(
  { toolbox }: Bridge,
  name: string,
  args: Record<string, unknown>,
): Promise<Record<string, unknown>> {
  const call = { caller: OWNER, meta: {}, signal: new AbortController().signal };
  const { data, text, isError } = await toolbox.call(name, args, call);
  if (isError) throw new Error(text);
  return data;
}

/** The entity ids that `find_tools` gives, best first. Another tool counts as a place, by its name. */
export async function find(bridge: Bridge, query: string, room?: string): Promise<string[]> {
  const { tools } = await callTool(bridge, "find_tools", { query, room });
  return (tools as { name: string; entity_id?: string }[]).map((tool) => tool.entity_id ?? tool.name);
}

export async function untilIndexed({ toolbox, settings }: Bridge): Promise<void> {
  while (toolbox.searchState === "indexing") await delay(50);
  if (toolbox.searchState !== settings.search) throw new Error("The search model could not be had.");
}
