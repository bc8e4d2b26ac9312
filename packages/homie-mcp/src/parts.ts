import type { Caller, Clock, Logger, Random, Store, Tool } from "@homie/core";
import type { Hono } from "hono";
import type { BridgeConfig } from "./config.js";
import type { Home } from "./home/home.js";
import type { Settings } from "./settings.js";

/** Where speakers and screens reach Homie. The server sets it once it knows its port. */
export interface PublicAddress {
  /** With no trailing slash. */
  url: string;
  /** False when `HOMIE_PUBLIC_URL` is unset, and `url` is only Homie's own address. */
  configured: boolean;
}

/** What every part of the bridge is built on. */
export interface Parts {
  settings: Settings;
  config: BridgeConfig;
  clock: Clock;
  random: Random;
  logger: Logger;
  store: Store;
  home: Home;
  publicAddress: PublicAddress;
}

/** Routes behind the bearer token. The server sets `caller`. */
export type ApiRoutes = Hono<{ Variables: { caller: Caller } }>;

export interface BridgeTool extends Tool {
  /** The device category that it serves, for filters and scopes. Absent for a general verb. */
  category?: string;
  /** In the default list. The others are reached by `find_tools`, `call_tool` or a filter. */
  listed: boolean;
}

/** What a part of the bridge offers to clients. */
export interface Feature {
  /** Asked again whenever the list may have changed. */
  tools(): readonly BridgeTool[];
  /** Open routes under `/media` or `/screen`. The unguessable link is their only guard. */
  linkRoutes?: Hono;
  apiRoutes?: ApiRoutes;
  close(): void | Promise<void>;
}
