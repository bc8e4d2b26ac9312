import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { silentLogger } from "@homie/core";
import { expect, it, onTestFinished, vi } from "vitest";
import { connectClient } from "#test/support/mcp-client.js";
import { tempDir } from "#test/support/temp-dir.js";
import { startTestBridge } from "#test/support/test-bridge.js";
import { waitFor } from "#test/support/wait-for.js";
import { SEARCH_HOME } from "./search-home.js";

async function startWithHub(answer: RequestListener, search = "semantic") {
  const requests = vi.fn(answer);
  const hub = createServer(requests).listen(0, "127.0.0.1");
  await once(hub, "listening");
  const endpoint = `http://127.0.0.1:${(hub.address() as AddressInfo).port}`;
  onTestFinished(() => {
    hub.close().closeAllConnections();
  });
  const [warn, cacheDir] = [vi.fn(), tempDir()];
  const env = { HOMIE_SEARCH: search, HOMIE_CACHE_DIR: cacheDir, HF_ENDPOINT: endpoint };
  const started = await startTestBridge({ home: SEARCH_HOME, env, logger: { ...silentLogger, warn } });
  await started.clock.advance(1000);
  return { ...started, requests, warn, cacheDir, mcp: await connectClient(started) };
}

it("serves from words when the hub refuses, says so, and tries again later", async () => {
  const { bridge, clock, mcp, requests, warn } = await startWithHub((_, response) =>
    response.writeHead(503).end(),
  );
  await waitFor("the failure", () => bridge.toolbox.searchState === "words");
  expect(requests.mock.calls[0]?.[0].url).toMatch(/^\/Xenova\/all-MiniLM-L6-v2\/resolve\/main\//);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/words alone.*answered 503/));
  const { data } = await mcp.call("find_tools", { query: "I'm freezing", room: "study" });
  expect(data.tools[0].entity_id).toBe("climate.study");
  expect(data.note).toMatch(/words alone.*answered 503/);

  await clock.advance(61_000);
  await waitFor("a second try", () => requests.mock.calls.length === 2);
});

it("keeps nothing that fails its checksum", async () => {
  const { bridge, warn, cacheDir } = await startWithHub((_, response) =>
    response.end("<html>Sign in to the Wi-Fi</html>"),
  );
  await waitFor("the failure", () => bridge.toolbox.searchState === "words");
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("checksum"));
  expect(
    readdirSync(cacheDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()),
  ).toEqual([]);
});

it("answers at once while a download hangs, and ends it on closing", async () => {
  const { bridge, mcp, requests } = await startWithHub(() => {});
  await waitFor("the download", () => requests.mock.calls.length > 0);
  expect(bridge.toolbox.searchState).toBe("indexing");
  expect((await mcp.call("find_tools", { query: "desk lamp" })).data.tools[0].entity_id).toBe(
    "light.study_desk",
  );
  expect((await mcp.call("find_tools", { query: "I wish I could play Chopin" })).data.note).toContain(
    "still starting",
  );

  const hungUp = once(requests.mock.calls[0]![1], "close");
  await bridge.close();
  await hungUp;
});

it("never downloads with HOMIE_SEARCH=words", async () => {
  const { bridge, mcp, clock, requests, cacheDir } = await startWithHub(() => {}, "words");
  await mcp.call("find_tools", { query: "something vague" });
  await clock.advance(600_000);
  expect(bridge.toolbox.searchState).toBe("words");
  expect(requests).not.toHaveBeenCalled();
  expect(readdirSync(cacheDir)).toEqual([]);
});
