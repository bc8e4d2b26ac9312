import { HomieError, silentLogger, Tokens } from "@homie/core";
import { type ApiRoutes, serveBridge } from "@homie/mcp";
import { Hono } from "hono";
import { stream } from "hono/streaming";
import { describe, expect, onTestFinished, test } from "vitest";
import { takePort } from "#test/support/processes.js";
import { serveTestBridge } from "#test/support/served-bridge.js";
import { startTestBridge } from "#test/support/test-bridge.js";
import { waitFor } from "#test/support/wait-for.js";
import { HOME, INITIALIZE, raw } from "./fixtures.js";

function exampleRoutes(): ApiRoutes {
  const routes: ApiRoutes = new Hono();
  routes.post("/echo", async (context) =>
    context.json({ by: context.get("caller").name, got: await context.req.json() }),
  );
  routes.get("/refuse/:code", (context) => Promise.reject(new HomieError(context.req.param("code"), "No.")));
  routes.get("/crash", () => Promise.reject(new Error("a private detail")));
  routes.get("/follow", (context) =>
    stream(context, async (lines) => {
      await lines.writeln("hello");
      await new Promise<void>((resolve) => lines.onAbort(resolve));
    }),
  );
  return routes;
}

const serve = (config?: string) => serveTestBridge({ home: HOME, config, routes: [exampleRoutes()] });

test("/health is open, and says when Home Assistant has gone", async () => {
  const { url, house, clock } = await serve();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(await raw(`${url}/health`)).toMatchObject({ status: 200, json: { status: "ok", search: "words" } });
  house.restart();
  await clock.advance(100);
  expect(await raw(`${url}/health`)).toMatchObject({ status: 200, json: { status: "reconnecting" } });
});

test("everything else needs a token", async () => {
  const { url, ownerToken } = await serve();
  for (const path of [
    "/mcp",
    "/echo",
    "/approvals",
    "/owner/events",
    "/nothing",
    `/mcp?token=${ownerToken}`,
  ]) {
    const { status, headers, json } = await raw(url + path, { body: INITIALIZE });
    expect([status, headers["www-authenticate"], json.error.code]).toEqual([
      401,
      'Bearer realm="homie"',
      "unauthorized",
    ]);
  }
  const wrong = await raw(`${url}/mcp`, { token: "wrong", body: INITIALIZE });
  expect([wrong.status, wrong.headers["www-authenticate"]]).toEqual([
    401,
    expect.stringContaining("invalid_token"),
  ]);
  expect((await raw(`${url}/echo`, { token: ownerToken, body: [1] })).json).toEqual({
    by: "owner",
    got: [1],
  });
});

test.each([
  [{ host: "localhost:4445" }, 200],
  [{ host: "[::1]:4445" }, 200],
  [{ host: "HOMIE.example.org", origin: "https://homie.example.org" }, 200],
  [{ origin: "http://localhost:6274" }, 200],
  [{ host: "elsewhere.example" }, 403],
  [{ host: "127.0.0.1.elsewhere.example" }, 403],
  [{ origin: "https://elsewhere.example" }, 403],
  [{ origin: "null" }, 403],
])("Host and Origin: %j gives %i", async (headers, status) => {
  const { url, ownerToken } = await serve("server: {allowed_hosts: [https://homie.example.org]}");
  expect((await raw(`${url}/mcp`, { token: ownerToken, headers, body: INITIALIZE })).status).toBe(status);
});

test("errors have a code, a message and a fitting status, and keep a crash's details for the log", async () => {
  const logged: string[] = [];
  const logger = { ...silentLogger, error: (message: string) => void logged.push(message) };
  const { url, ownerToken: token } = await serveTestBridge({ logger, routes: [exampleRoutes()] });
  const large = JSON.stringify("a".repeat(1024 * 1024));
  const answers = [
    await raw(`${url}/refuse/not_found`, { token }),
    await raw(`${url}/refuse/invalid_input`, { token }),
    await raw(`${url}/nothing`, { token }),
    await raw(`${url}/echo`, { token, body: "{" }),
    await raw(`${url}/mcp`, { token, body: "{" }),
    await raw(`${url}/mcp`, { token, body: "{}", headers: { "content-type": "text/plain" } }),
    await raw(`${url}/mcp`, { token, body: "{}", headers: { "content-length": "2000000" } }),
    await raw(`${url}/echo`, { token, body: large, headers: { "transfer-encoding": "chunked" } }),
    await raw(`${url}/crash`, { token }),
  ];
  expect(answers.map(({ status, json }) => `${status} ${json.error.code}`)).toEqual([
    "404 not_found",
    "400 invalid_input",
    "404 not_found",
    "400 invalid_json",
    "400 invalid_json",
    "415 unsupported_media_type",
    "413 too_large",
    "413 too_large",
    "500 internal",
  ]);
  expect(JSON.stringify(answers)).not.toContain("private");
  expect(logged.join()).toContain("a private detail");
  const inPieces = { token, body: INITIALIZE, headers: { "transfer-encoding": "chunked" } };
  expect((await raw(`${url}/mcp`, inPieces)).status).toBe(200);
});

test("revoking a token refuses its next request and ends its streams, and no one else's", async () => {
  const { url, tokens, ownerToken, clock } = await serve();
  const token = tokens.issue({ name: "guest", kind: "client", scope: {} });
  const session = (await raw(`${url}/mcp`, { token, body: INITIALIZE })).headers["mcp-session-id"];
  const ended: string[] = [];
  async function follow(name: string, path: string, secret: string) {
    const headers = {
      authorization: `Bearer ${secret}`,
      accept: "text/event-stream",
      "mcp-session-id": String(session),
    };
    const response = await fetch(url + path, { headers });
    expect(response.status).toBe(200);
    void response.text().catch(() => ended.push(name));
  }
  await follow("owner", "/follow", ownerToken);
  await follow("api", "/follow", token);
  await follow("mcp", "/mcp", token);
  tokens.revoke("guest");
  expect((await raw(`${url}/echo`, { token, body: {} })).status).toBe(401);
  await clock.advance(500);
  await waitFor("both streams to end", () => ended.length === 2);
  expect(ended.toSorted()).toEqual(["api", "mcp"]);
});

test("closing lets a request at work finish, and refuses new ones", async () => {
  const routes: ApiRoutes = new Hono();
  let finish: ((value: unknown) => void) | undefined;
  routes.post("/slow", async (context) => context.json(await new Promise((resolve) => (finish = resolve))));
  const { url, ownerToken: token, serving, clock } = await serveTestBridge({ routes: [routes] });
  const slow = raw(`${url}/slow`, { token, body: {} });
  await waitFor("the request", () => finish);
  const closed = serving.close();
  await clock.advance(1000);
  expect(await raw(`${url}/slow`, { token, body: {} })).toMatchObject({
    status: 503,
    json: { error: { code: "closing" } },
  });
  finish?.("done");
  expect((await slow).json).toBe("done");
  await clock.until(closed);
  await expect(raw(`${url}/health`)).rejects.toThrow("ECONNREFUSED");
});

describe("links", () => {
  async function serveLinks(env: Record<string, string>, config?: string) {
    const { bridge, store, clock } = await startTestBridge({ env, config });
    const linkRoutes = new Hono().get("/media/example/a/b/c", (context) => context.text("sound"));
    linkRoutes.get("/stray", (context) => context.text("open"));
    const features = [{ tools: () => [], linkRoutes, close() {} }, ...bridge.features];
    const serving = await serveBridge(
      { ...bridge, features },
      { tokens: new Tokens(store, clock, "owner-secret") },
    );
    onTestFinished(() => clock.until(serving.close()));
    return { url: serving.url, publicAddress: bridge.publicAddress };
  }

  test("use Homie's own address and no token, but only under /media and /screen", async () => {
    const { url, publicAddress } = await serveLinks({});
    expect(publicAddress).toEqual({ url, configured: false });
    expect((await raw(`${url}/media/example/a/b/c`)).json).toBe("sound");
    expect((await raw(`${url}/screen/a/b/c/d`)).status).toBe(404);
    expect((await raw(`${url}/stray`)).status).toBe(401);
  });

  test("are all that the second listener serves, even to the owner", async () => {
    const { url, publicAddress } = await serveLinks({ HOMIE_PUBLIC_URL: "http://127.0.0.1:0/" });
    expect(publicAddress).toEqual({ url: expect.stringMatching(/:[1-9]\d+$/), configured: true });
    expect(publicAddress.url).not.toBe(url);
    expect((await raw(`${publicAddress.url}/media/example/a/b/c`)).json).toBe("sound");
    for (const path of ["/health", "/mcp", "/audit", "/screens", "/stray", "/owner/events"])
      expect((await raw(publicAddress.url + path, { token: "owner-secret" })).status, path).toBe(404);
  });

  test("can sit behind a proxy, which must be named", async () => {
    const env = { HOMIE_PUBLIC_URL: "https://links.example.org/homie" };
    await expect(serveLinks(env)).rejects.toThrow("public_listen");
    const { port, release } = await takePort();
    const config = `server: {public_listen: "127.0.0.1:${port}"}`;
    await expect(serveLinks(env, config)).rejects.toThrow(
      /another program has that port.*server.public_listen/,
    );
    await release();
    expect((await serveLinks(env, config)).publicAddress.url).toBe(env.HOMIE_PUBLIC_URL);
    const headers = { host: "links.example.org" };
    expect((await raw(`http://127.0.0.1:${port}/media/example/a/b/c`, { headers })).json).toBe("sound");
  });
});
