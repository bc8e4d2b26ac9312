import { tmpdir } from "node:os";
import { type Clock, type Logger, parseYaml, Store, seededRandom, silentLogger } from "@homie/core";
import { bridgeConfig, createBridge, readSettings } from "@homie/mcp";
import type { House } from "@homie/simulator";
import { EMPTY_SERVER_URL } from "#test/support/empty-server.js";

interface RigOptions {
  /** A simulated house in this process, or the address of any other. */
  at: House | { url: string; token: string };
  clock: Clock;
  store?: Store;
  seed?: number;
  logger?: Logger;
}

/** A bridge that belongs to no test, for benchmarks and for runs by the hundred. Start it, and close it. */
export function rig({
  at,
  clock,
  store = new Store(":memory:"),
  seed = 1,
  logger = silentLogger,
}: RigOptions) {
  const { url, token } = "url" in at ? at : { url: EMPTY_SERVER_URL, token: "demo" };
  return createBridge({
    settings: readSettings({ HA_URL: url, HA_TOKEN: token, HOMIE_SEARCH: "words" }, tmpdir()),
    config: parseYaml("policy: { expose: everything, approvals: false }", bridgeConfig, "homie.yaml"),
    store,
    clock,
    logger,
    random: seededRandom(seed),
    openSocket: "url" in at ? undefined : () => at.connect(),
  });
}
