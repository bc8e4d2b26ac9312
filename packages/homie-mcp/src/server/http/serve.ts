import { timingSafeEqual } from "node:crypto";
import { type Caller, codeOf, messageOf, OWNER, sleep, type Tokens } from "@homie/core";
import type { Hono } from "hono";
import type { Bridge } from "../../bridge.js";
import type { ApiRoutes } from "../../parts.js";
import { BridgeTools } from "../mcp/bridge-tools.js";
import { McpEndpoint } from "../mcp/endpoint.js";
import type { Claim } from "../owner/claim.js";
import { type Address, bindingFor, isLoopback, isWildcard, localUrl, networkUrl } from "./addresses.js";
import { linksApp, mainApp } from "./apps.js";
import { type Listener, listen, MAIN_SETTING } from "./listen.js";
import { CallRate } from "./rates.js";
import { Traffic } from "./traffic.js";

export interface ServeOptions {
  tokens: Tokens;
  /** Lets commands and stdio clients find this server. */
  claim?: Claim;
  /** More routes behind the bearer token. */
  routes?: readonly ApiRoutes[];
  /** Routes with a sign-in of their own, in front of the bearer token. Never on the public listener. */
  pages?: Hono;
}

export interface Serving {
  url: string;
  /** How long no client has been connected. */
  quietMs(): number;
  /** Lets requests at work finish, for a few seconds. Leaves the bridge open. */
  close(): Promise<void>;
}

const HANDOVER_GRACE_MS = 300;

function sameSecret(given: string, known: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(known)];
  return a.length === b.length && timingSafeEqual(a, b);
}

const covers = (main: Address, links: Address): boolean =>
  main.port !== 0 && main.port === links.port && (isWildcard(main.host) || main.host === links.host);

async function listenForLinks(
  bridge: Bridge,
  traffic: Traffic,
  publicUrl: string,
): Promise<Listener | undefined> {
  const { public_listen: chosen } = bridge.config.server;
  const binding = chosen ?? bindingFor(publicUrl);
  if (covers(bridge.settings, binding)) return undefined;
  const setting = chosen ? "server.public_listen in homie.yaml" : "the port in HOMIE_PUBLIC_URL";
  const listener = await listen(linksApp(bridge, traffic), binding, setting);
  const url = new URL(publicUrl);
  if (url.port === "0") url.port = String(listener.address.port);
  Object.assign(bridge.publicAddress, { url: url.href.replace(/\/$/, ""), configured: true });
  return listener;
}

/** Serves `/health`, `/mcp`, the links and the API routes, and the second listener if there is a public URL. */
export async function serveBridge(
  bridge: Bridge,
  { tokens, claim, routes = [], pages }: ServeOptions,
): Promise<Serving> {
  const { settings, config, clock, logger } = bridge;
  const { host, port, publicUrl } = settings;
  const verify = (secret: string): Caller | undefined =>
    claim && sameSecret(secret, claim.token) ? OWNER : tokens.verify(secret);
  const traffic = new Traffic(clock, (secret) => verify(secret) !== undefined);
  const tools = new BridgeTools(bridge);
  const rate = new CallRate(clock, config.server.calls_per_minute);
  const mcp = new McpEndpoint(tools, rate, bridge);
  const listeners: Listener[] = [];
  let closing: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    claim?.unpublish();
    await traffic.drain();
    // A request on its way now is told to try again. Met by a closing port, it could not know that it did nothing.
    if (claim?.handover.signal.aborted) await sleep(clock, HANDOVER_GRACE_MS);
    tools.close();
    await mcp.close();
    await Promise.all(listeners.map((listener) => listener.close()));
  };

  try {
    const allowedHosts = [
      ...config.server.allowed_hosts,
      ...(publicUrl ? [new URL(publicUrl).hostname] : []),
    ];
    const app = mainApp({ bridge, tools, mcp, traffic, rate, claim, routes, pages, allowedHosts, verify });
    // Nobody chose to run a detached owner, so a port that it cannot have must not stop it.
    const main = await listen(app, { host, port }, MAIN_SETTING).catch((error: unknown) => {
      if (!claim?.detached || codeOf(error) !== "port_taken") throw error;
      return listen(app, { host, port: 0 }, "HOMIE_HOST");
    });
    listeners.push(main);
    try {
      const links = publicUrl ? await listenForLinks(bridge, traffic, publicUrl) : undefined;
      if (links) listeners.push(links);
    } catch (error) {
      if (!claim?.detached) throw error;
      logger.warn(`${messageOf(error)} Until then, speakers and screens cannot reach Homie.`);
      bridge.publicAddress.configured = false;
    }
    if (!bridge.publicAddress.configured) bridge.publicAddress.url = networkUrl(main.address);
    if (!isLoopback(host)) logger.warn(`Homie listens on ${host}, so tokens cross the network unencrypted.`);
    const url = localUrl(main.address);
    claim?.publish(url);
    return { url, quietMs: () => traffic.quietMs, close: () => (closing ??= close()) };
  } catch (error) {
    await close();
    throw error;
  }
}
