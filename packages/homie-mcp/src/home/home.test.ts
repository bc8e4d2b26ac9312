import { createServer } from "node:net";
import { silentLogger } from "@homie/core";
import { House } from "@homie/simulator";
import { describe, expect, it, onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { serveLoopback } from "#test/stand-ins/loopback.js";
import { fakeClock } from "#test/support/fake-clock.js";
import { takePort } from "#test/support/processes.js";
import { startTestBridge } from "#test/support/test-bridge.js";
import { socketAddress } from "../home-assistant/address.js";
import { type OpenSocket, webSocketsTrusting } from "../home-assistant/sign-in.js";
import { Home, type HomeEvent } from "./home.js";

const LAMP = { entity_id: "light.a", area: "den" };

it.each([
  ["http://h:8123/", "ws://h:8123/api/websocket"],
  ["https://h/ha/", "wss://h/ha/api/websocket"],
  ["http://supervisor/core", "ws://supervisor/core/websocket"],
  [" h:8123 ", "ws://h:8123/api/websocket"],
  ["wss://user:secret@h/api/websocket", "wss://h/api/websocket"],
])("%s is reached at %s", (url, address) => {
  expect(socketAddress(url)).toBe(address);
});

describe("each way to fail has its own error, and none hangs", () => {
  function connect(
    url: string,
    token: string,
    openSocket: OpenSocket = webSocketsTrusting(),
    clock = fakeClock(),
  ) {
    const home = new Home({ url, token, clock, logger: silentLogger, openSocket, rooms: {} });
    onTestFinished(() => home.close());
    return { clock, starting: home.start() };
  }

  it("a closed port", async () => {
    const { port, release } = await takePort();
    await release();
    await expect(connect(`http://127.0.0.1:${port}`, "demo").starting).rejects.toMatchObject({
      code: "unreachable",
      message: expect.stringContaining("nothing is listening"),
    });
  });

  it("a peer that accepts and says nothing", async () => {
    const server = createServer((socket) => socket.on("error", () => {}).resume());
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void server.close());
    const { clock, starting } = connect(
      `http://127.0.0.1:${(server.address() as { port: number }).port}`,
      "demo",
    );
    await expect(clock.until(starting)).rejects.toMatchObject({ code: "no_answer" });
  });

  it("a wrong token, which is tried only once", async () => {
    const clock = fakeClock();
    const house = new House({ home: { entities: [LAMP] }, clock });
    let sockets = 0;
    const { starting } = connect("http://127.0.0.1:1", "wrong", () => (sockets++, house.connect()), clock);
    await expect(starting).rejects.toMatchObject({ code: "invalid_token" });
    await clock.advance(60_000);
    expect(sockets).toBe(1);
  });

  it.each([
    [403, /ip_bans\.yaml/],
    [400, /trusted_proxies/],
    [502, /proxy in front/],
  ])("an answer of %i", async (status, cause) => {
    const { url, close } = await serveLoopback(
      (_request, _body, response) => void response.writeHead(status).end(),
    );
    onTestFinished(close);
    await expect(connect(url, "demo").starting).rejects.toThrow(cause);
  });

  it("a good token whose user may not sign in from here", async () => {
    const { url, server, close } = await serveLoopback(() => undefined);
    onTestFinished(close);
    new WebSocketServer({ server }).on("connection", (socket) =>
      socket.send(JSON.stringify({ type: "auth_invalid", message: "User cannot authenticate remotely" })),
    );
    await expect(connect(url, "demo").starting).rejects.toThrow(
      /cannot authenticate remotely.*Settings, People/,
    );
  });

  it("an address that is none", async () => {
    await expect(connect("ftp://h", "demo").starting).rejects.toMatchObject({ code: "invalid_url" });
  });
});

it("waits for a restarting Home Assistant to run, then reads everything afresh", async () => {
  const { bridge, house, clock } = await startTestBridge({ home: { entities: [LAMP] } });
  const events: HomeEvent["type"][] = [];
  bridge.home.events.on(({ type }) => events.push(type));
  house.restart({ downMs: 2000, startingMs: 20_000 });
  await clock.advance(15_000);
  expect(bridge.home.trouble).toBeDefined();
  expect(bridge.home.entity("light.a")?.room?.id).toBe("den");
  house.add({ entity_id: "light.b", area: "attic" });
  await clock.advance(10_000);
  expect([bridge.home.trouble, bridge.home.entity("light.b")?.room?.id, events.at(-1)]).toEqual([
    undefined,
    "attic",
    "connected",
  ]);

  house.move("light.a", "attic");
  house.byHand("light.b", { state: "on" });
  await clock.advance(200);
  expect([bridge.home.entity("light.a")?.room?.id, bridge.home.entity("light.b")?.state]).toEqual([
    "attic",
    "on",
  ]);
});

it("notices a frozen connection within 15 s, and fails the call that was in flight", async () => {
  const { bridge, house, clock } = await startTestBridge({ home: { entities: [LAMP] } });
  house.freeze();
  const failure = bridge.home
    .call({ domain: "light", service: "turn_on", entityId: "light.a" })
    .catch((error) => error.code);
  await clock.advance(15_000);
  expect([bridge.home.trouble?.code, await failure]).toEqual(["disconnected", "connection_lost"]);
  house.thaw();
  await clock.advance(15_000);
  expect(bridge.home.trouble).toBeUndefined();
});
