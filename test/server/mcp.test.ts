import { hours } from "@homie/core";
import { bridgeConfig, readSettings } from "@homie/mcp";
import { Client as FirstClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { layGround } from "#test/support/bridge-rig.js";
import { fakeClock } from "#test/support/fake-clock.js";
import { connectClient, httpClient } from "#test/support/mcp-client.js";
import { serveTestBridge } from "#test/support/served-bridge.js";
import { startTestBridge } from "#test/support/test-bridge.js";
import { waitFor } from "#test/support/wait-for.js";
import { addProbe, ERAS, EXPOSE_ALL, HOME, INITIALIZE, raw } from "./fixtures.js";

const serve = () => serveTestBridge({ home: HOME, config: EXPOSE_ALL });
const PING = { jsonrpc: "2.0", id: 1, method: "ping" };

describe.each(ERAS)("a %s client", (era) => {
  test("sets a lamp in process, and reads a structured result", async () => {
    const started = await startTestBridge({ home: HOME });
    const mcp = await connectClient(started, { era });
    const { data } = await mcp.call("set_light", { light: "bedroom", brightness: 40 });
    expect(data.devices).toMatchObject([{ entity_id: "light.bedside", status: "done" }]);
    expect(started.house.physical("light.bedside").brightness).toBeCloseTo(40, 0);
    expect(mcp.client.getNegotiatedProtocolVersion()).toMatch(era);
    expect(mcp.client.getInstructions()).toContain("find_tools");
  });

  test("gets the list that its token and its URL choose", async () => {
    const { url, ownerToken, tokens } = await serve();
    const everything = await (await httpClient(`${url}/mcp`, ownerToken, { era })).tools();
    expect(everything.find(({ name }) => name === "get_state")?.annotations?.readOnlyHint).toBe(true);
    expect(everything.map(({ name }) => name)).toContain("set_light");

    const filtered = await httpClient(`${url}/mcp?category=Lights&room=bedroom`, ownerToken, { era });
    expect((await filtered.toolNames()).filter((name) => name.includes("__"))).toEqual(["light__bedside"]);

    const readOnly = tokens.issue({ name: "reader", kind: "client", scope: { readOnly: true } });
    const reader = await httpClient(`${url}/mcp`, readOnly, { era });
    expect(await reader.toolNames()).not.toContain("set_light");
    expect((await reader.call("set_light", { light: "bedroom" })).isError).toBe(true);
  });

  test("hears that the list changed when a device is added", async () => {
    const { url, ownerToken, house, clock } = await serve();
    const mcp = await httpClient(`${url}/mcp?category=light`, ownerToken, { era });
    let heard = false;
    mcp.client.setNotificationHandler("notifications/tools/list_changed", () => void (heard = true));
    if (era === "2026") await mcp.client.listen({ toolsListChanged: true });
    house.add({ entity_id: "light.porch", area: "hall" });
    await clock.advance(5000);
    await waitFor("the notification", () => heard);
    expect(await mcp.toolNames()).toContain("light__porch");
  });

  test("has its _meta passed to the tool, and its cancellation", async () => {
    const { url, ownerToken, bridge } = await serve();
    const { calls } = addProbe(bridge);
    const mcp = await httpClient(`${url}/mcp`, ownerToken, { era });
    const leaving = new AbortController();
    const params = { name: "probe", arguments: { wait: true }, _meta: { "homie/mark": 7 } };
    const call = mcp.client.callTool(params, { signal: leaving.signal });
    const seen = await waitFor("the call", () => calls[0]);
    expect(seen.meta["homie/mark"]).toBe(7);
    leaving.abort();
    await expect(call).rejects.toThrow(/abort/i);
    await waitFor("the tool to be stopped", () => seen.signal.aborted);
  });

  test.each(["client", "seat"] as const)("stops a waiting tool by hanging up, as a %s", async (kind) => {
    const { url, tokens, bridge } = await serve();
    const { calls } = addProbe(bridge);
    const mcp = await httpClient(`${url}/mcp`, tokens.issue({ name: "waiter", kind, scope: {} }), { era });
    const call = mcp.call("probe", { wait: true }).catch(() => "closed");
    const seen = await waitFor("the call", () => calls[0]);
    await mcp.client.close();
    expect(await call).toBe("closed");
    await waitFor("the tool to be stopped", () => seen.signal.aborted);
  });

  test("reads the home and the timeline through its scope", async () => {
    const started = await startTestBridge({ home: HOME });
    const owner = await connectClient(started, { era });
    await owner.call("schedule_transition", {
      light: "bedroom",
      target_brightness: 9,
      delay: 60,
      duration: 0,
    });
    const cook = await connectClient(started, {
      era,
      caller: { name: "cook", kind: "client", scope: { rooms: ["kitchen"] } },
    });
    const { resources } = await owner.client.listResources();
    expect(resources.map(({ uri }) => uri)).toEqual(["homie://home", "homie://timeline"]);
    for (const { uri } of resources) {
      expect(JSON.stringify(await owner.client.readResource({ uri }))).toMatch(/bedroom|bedside/i);
      expect(JSON.stringify(await cook.client.readResource({ uri }))).not.toMatch(/bedroom|bedside/i);
    }
    await expect(owner.client.readResource({ uri: "homie://attic" })).rejects.toThrow("homie://home");
  });
});

test("prompts name only real tools, quote a person's words, and ask for what is missing", async () => {
  const mcp = await connectClient(await startTestBridge({ home: HOME }));
  const tools = await mcp.toolNames();
  const { prompts } = await mcp.client.listPrompts();
  expect(prompts.length).toBeGreaterThan(2);
  for (const { name } of prompts) {
    const { messages } = await mcp.client.getPrompt({
      name,
      arguments: { room: "den\nx", mood: "calm", time: "7" },
    });
    const text = messages[0]?.content.type === "text" ? messages[0].content.text : "";
    expect(text).toContain('"den\\nx"');
    expect(tools).toEqual(
      expect.arrayContaining([...text.matchAll(/[a-z]+(_[a-z]+)+/g)].map(([tool]) => tool)),
    );
  }
  await expect(mcp.client.getPrompt({ name: "wake_me", arguments: { room: "den" } })).rejects.toThrow(
    "needs time",
  );
});

test("the 1.x client calls tools and hears of changes", async () => {
  const { url, ownerToken, house, clock } = await serve();
  const client = new FirstClient({ name: "first", version: "1" });
  onTestFinished(() => client.close());
  let heard = false;
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => void (heard = true));
  const requestInit = { headers: { authorization: `Bearer ${ownerToken}` } };
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${url}/mcp?tools=devices`), { requestInit }),
  );
  house.add({ entity_id: "light.porch", area: "hall" });
  await clock.advance(5000);
  await waitFor("the notification", () => heard);
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("light__porch");
  expect(JSON.stringify((await client.callTool({ name: "get_home" })).structuredContent)).toMatch(/hall/i);
});

test.each([
  ["category=ligth", 'Did you mean "light"'],
  ["romm=bedroom", 'Did you mean "room"'],
  ["room=attic", /kitchen/i],
  ["tools=nonsense", "devices"],
  [`task=${"a".repeat(3000)}`, "too long"],
])("a bad filter is refused when the client connects: %#", async (query, hint) => {
  const { url, ownerToken } = await serve();
  const { status, json } = await raw(`${url}/mcp?${query}`, { token: ownerToken, body: INITIALIZE });
  expect([status, json.error.code]).toEqual([400, "invalid_filter"]);
  expect(json.error.message).toMatch(hint);
});

test.each(["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])(
  "a client of %s is answered in its own version, and refused a cursor that it was never given",
  async (protocolVersion) => {
    const { url, tokens } = await serveTestBridge({ home: HOME });
    const token = tokens.issue({ name: "old", kind: "client", scope: {} });
    const params = { ...INITIALIZE.params, protocolVersion };
    const opened = await raw(`${url}/mcp`, { token, body: { ...INITIALIZE, params } });
    expect(opened.json.result.protocolVersion).toBe(protocolVersion);
    const headers = { "mcp-session-id": String(opened.headers["mcp-session-id"]) };
    const ask = async (method: string, given: object) =>
      (await raw(`${url}/mcp`, { token, headers, body: { jsonrpc: "2.0", id: 1, method, params: given } }))
        .json;
    expect((await ask("tools/call", { name: "get_home" })).result.content[0].text).toMatch(/bedroom/i);
    expect((await ask("tools/list", { cursor: "" })).result).not.toHaveProperty("nextCursor");
    for (const list of ["tools", "prompts", "resources"])
      expect((await ask(`${list}/list`, { cursor: "2" })).error.code).toBe(-32602);
  },
);

test("a call that is cancelled while Homie is still connecting is never played", async () => {
  const clock = fakeClock();
  const ground = layGround({ home: HOME, clock });
  const bridge = ground.createBridge(readSettings(ground.env, ground.folder), bridgeConfig.parse({}));
  onTestFinished(() => bridge.close().finally(ground.clear));
  const { client, call } = await connectClient({ bridge, clock });
  const cancelling = new AbortController();
  const lighting = client.callTool({ name: "set_light", arguments: { light: "bedroom" } }, cancelling);
  await client.listPrompts();
  cancelling.abort();
  await expect(lighting).rejects.toThrow(/abort/i);
  await client.listPrompts();
  await clock.until(bridge.start());
  await call("set_light", { light: "kitchen" });
  expect(ground.house.commands.map(({ entityId }) => entityId)).toEqual(["light.counter"]);
});

describe("a 2025 session", () => {
  async function open(url: string, token: string) {
    const { headers } = await raw(`${url}/mcp`, { token, body: INITIALIZE });
    return async (as = token) =>
      (
        await raw(`${url}/mcp`, {
          token: as,
          body: PING,
          headers: { "mcp-session-id": String(headers["mcp-session-id"]) },
        })
      ).status;
  }

  test("belongs to the token that opened it", async () => {
    const { url, ownerToken, tokens } = await serve();
    const ping = await open(url, ownerToken);
    expect(await ping(tokens.issue({ name: "other", kind: "client", scope: {} }))).toBe(404);
    expect(await ping()).toBe(200);
  });

  test("answers plain and unusual calls alike, and refuses malformed ones", async () => {
    const { url, ownerToken: token, tokens } = await serve();
    const session = String((await raw(`${url}/mcp`, { token, body: INITIALIZE })).headers["mcp-session-id"]);
    const call = (params: unknown, version = "2025-06-18", as = token) =>
      raw(`${url}/mcp`, {
        token: as,
        headers: { "mcp-session-id": session, "mcp-protocol-version": version },
        body: { jsonrpc: "2.0", id: "a", method: "tools/call", params },
      });
    const plain = await call({ name: "get_home" });
    expect(plain.json.result.structuredContent.rooms).toHaveLength(3);
    expect((await call({ name: "get_home", unusual: true })).json).toEqual(plain.json);
    for (const params of [{ name: 7 }, { name: "get_home", arguments: [] }, {}])
      expect((await call(params)).json.error.code).toBe(-32602);
    expect((await call({ name: "get_home" }, "1999-01-01")).status).toBe(400);
    const other = tokens.issue({ name: "other", kind: "client", scope: {} });
    expect((await call({ name: "get_home" }, "2025-06-18", other)).status).toBe(404);
  });

  test("ends after a day without use", async () => {
    const { url, ownerToken, clock, bridge } = await serve();
    // Spares the test a day of the connection's pings.
    bridge.home.close();
    const [used, unused] = [await open(url, ownerToken), await open(url, ownerToken)];
    await clock.advance(hours(23));
    await used();
    await clock.advance(hours(2));
    expect([await used(), await unused()]).toEqual([200, 404]);
  });

  test("gives way, oldest first, when its own token opens too many", async () => {
    const { url, ownerToken, tokens } = await serve();
    const bystander = await open(url, ownerToken);
    const token = tokens.issue({ name: "busy", kind: "client", scope: {} });
    const pings: (typeof bystander)[] = [];
    for (let count = 0; count <= 100; count += 1) pings.push(await open(url, token));
    expect([await pings[0]?.(), await pings[1]?.(), await bystander()]).toEqual([404, 200, 200]);
  });
});
