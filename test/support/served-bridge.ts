import { newSecret, Tokens } from "@homie/core";
import { type ApiRoutes, serveBridge } from "@homie/mcp";
import { onTestFinished } from "vitest";
import { startTestBridge, type TestBridgeOptions } from "./test-bridge.js";

/** A test bridge behind the real HTTP server, on a loopback port and the fake clock. It closes with the test. */
export async function serveTestBridge({
  routes,
  ...options
}: TestBridgeOptions & { routes?: ApiRoutes[] } = {}) {
  const started = await startTestBridge(options);
  const ownerToken = newSecret();
  const tokens = new Tokens(started.store, started.clock, ownerToken);
  const serving = await serveBridge(started.bridge, { tokens, routes });
  onTestFinished(() => started.clock.until(serving.close()));
  return { ...started, serving, url: serving.url, tokens, ownerToken };
}
