import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { fakeClock, settle } from "#test/support/fake-clock.js";
import { type HomeFile, House, type HouseOptions, serveHouse } from "./index.js";

const HOME: HomeFile = {
  entities: [{ entity_id: "light.lamp", area: "den" }, { entity_id: "media_player.radio" }],
};
const TURN_ON = {
  type: "call_service",
  domain: "light",
  service: "turn_on",
  target: { entity_id: "light.lamp" },
};

function open(options: Partial<HouseOptions> = {}) {
  const clock = fakeClock();
  const house = new House({ home: HOME, clock, ...options });
  const join = () => {
    const socket = house.connect();
    const received: ReturnType<typeof JSON.parse>[] = [];
    socket.addEventListener("message", ({ data }) => received.push(JSON.parse(data)));
    socket.send(JSON.stringify({ type: "auth", access_token: "demo" }));
    let lastId = 0;
    /** Gives a way to look for the answer. */
    const send = async (message: object) => {
      const id = ++lastId;
      socket.send(JSON.stringify({ id, ...message }));
      await settle();
      return () => received.find((answer) => answer.id === id);
    };
    return { socket, received, send };
  };
  return { clock, house, join };
}

test("a call can fail, be ignored or be slow, as many times as asked", async () => {
  const { clock, house, join } = open();
  const { send } = join();
  house.failCalls("light.lamp", { times: 1, message: "No route" });
  house.ignoreCalls("light.lamp", { times: 1 });
  house.slowCalls("light.lamp", 3000);
  expect((await send(TURN_ON))().error).toEqual({ code: "home_assistant_error", message: "No route" });
  expect((await send(TURN_ON))().success).toBe(true);
  const slow = await send(TURN_ON);
  await clock.advance(2999);
  expect([slow(), house.physical("light.lamp").on]).toEqual([undefined, false]);
  await clock.advance(1);
  expect([slow().success, house.physical("light.lamp").on]).toEqual([true, true]);
  expect(house.calls).toHaveLength(3);
});

test("a restart refuses connections, then accepts them before the entities are back", async () => {
  const { clock, house, join } = open();
  house.byHand("light.lamp", { state: "on" });
  const before = join();
  house.restart({ downMs: 1000, startingMs: 4000 });
  const during = join();
  await settle();
  expect([before.socket.readyState, during.socket.readyState, during.received]).toEqual([3, 3, []]);

  await clock.advance(1000);
  const { send, received } = join();
  expect((await send({ type: "get_config" }))().result.state).toBe("STARTING");
  await send({ type: "subscribe_events", event_type: "homeassistant_started" });
  expect(house.state("light.lamp")).toMatchObject({ state: "unavailable", attributes: { restored: true } });
  expect(house.physical("light.lamp").on).toBe(true);

  await clock.advance(4000);
  expect(received.at(-1).event.event_type).toBe("homeassistant_started");
  expect(house.state("light.lamp").state).toBe("on");
});

test("a frozen house keeps its connections open and silent, and catches up when thawed", async () => {
  const { clock, house, join } = open();
  const { send, socket } = join();
  await settle();
  house.freeze();
  const pong = await send({ type: "ping" });
  await clock.advance(60_000);
  expect([pong(), socket.readyState]).toEqual([undefined, socket.OPEN]);
  house.thaw();
  await settle();
  expect(pong().type).toBe("pong");
});

test("changes to the home fire the registries' events", async () => {
  const { house, join } = open();
  const { send, received } = join();
  await send({ type: "subscribe_events" });
  house.add({ entity_id: "switch.fan", area: "Attic", device: "plug" });
  house.rename("switch.fan", "Big Fan");
  expect(house.state("switch.fan").attributes.friendly_name).toBe("Big Fan");
  house.remove("switch.fan");
  await settle();
  const events = received.flatMap(({ event }) =>
    event?.data.action ? `${event.event_type} ${event.data.action}` : [],
  );
  expect(events).toEqual([
    "area_registry_updated create",
    "device_registry_updated create",
    ...["create", "update", "remove"].map((action) => `entity_registry_updated ${action}`),
  ]);
});

test("an entity keeps its state under a new id", () => {
  const { house } = open();
  house.byHand("light.lamp", { state: "on", attributes: { brightness: 51 } });
  house.edit("light.lamp", { entity_id: "light.glow" });
  expect(house.physical("light.glow").brightness).toBe(20);
  expect(() => house.state("light.lamp")).toThrow('The house has no "light.lamp"');
});

test("closing the house releases its timers", async () => {
  const { clock, house } = open({ home: { entities: [{ entity_id: "light.lamp", profile: "z2m" }] } });
  await house.automation("light", "turn_on", { entity_id: "light.lamp", transition: 60 });
  expect(clock.pendingTimers()).toBeGreaterThan(0);
  house.close();
  expect(clock.pendingTimers()).toBe(0);
});

const play = (house: House, url: string) =>
  house.automation("media_player", "play_media", {
    entity_id: "media_player.radio",
    media_content_id: url,
    media_content_type: "music",
  });

test("a player fetches a loopback URL, and stays idle if there is nothing there", async () => {
  const server = createServer(({ url }, response) => response.writeHead(url === "/rain" ? 200 : 404).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { house } = open({ fetchMedia: true });
  await play(house, `${base}/missing`);
  expect(house.physical("media_player.radio").playing).toBe(false);
  await play(house, `${base}/rain`);
  expect(house.physical("media_player.radio")).toMatchObject({ playing: true, media: `${base}/rain` });
});

test("a player fetches from no other host", async () => {
  const asked: string[] = [];
  const fetchMedia = async (url: string) => new Response(String(asked.push(url)));
  const { house } = open({ fetchMedia });
  for (const url of ["http://radio.invalid/a", "http://127.0.0.1.invalid/a", "http://localhost/a"])
    await play(house, url);
  expect(asked).toEqual(["http://localhost/a"]);
});

test("a port in use is named", async () => {
  const { house } = open();
  const served = await serveHouse(house);
  onTestFinished(() => served.close());
  await expect(serveHouse(house, { port: Number(new URL(served.url).port) })).rejects.toThrow("it is in use");
});
