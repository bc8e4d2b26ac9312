import { parseYaml, Store, seededRandom, silentLogger, systemClock } from "@homie/core";
import { bridgeConfig, connectInProcess, createBridge, readSettings } from "@homie/mcp";
import type { HomeFile } from "@homie/simulator";
import { describe, expect, it, onTestFinished } from "vitest";
import { useRealHome } from "#test/real-home-assistant/use-real-home.js";
import { openClient } from "#test/support/mcp-client.js";
import { tempDir } from "#test/support/temp-dir.js";
import { waitFor } from "#test/support/wait-for.js";
import { client, FRONT_DOOR, GARAGE_DOOR, idsOf } from "./support.js";

const HOME: HomeFile = {
  time_zone: "Asia/Kolkata",
  entities: [
    FRONT_DOOR,
    GARAGE_DOOR,
    { entity_id: "light.one", area: "den", state: "on", aliases: [null, "Lämpchen"] },
    { entity_id: "light.two", area: "den", state: "on" },
    { entity_id: "light.pair", area: "den", members: ["light.one", "light.two"] },
    { entity_id: "light.private", area: "den", state: "on", exposed: false },
    { entity_id: "lock.shed", state: "locked" },
    { entity_id: "scene.welcome", scene: { "lock.front_door": "unlocked" } },
    { entity_id: "weather.home" },
    { entity_id: "calendar.family", events: [{ summary: "Swim", start: "09:30" }] },
  ],
};

async function connect(token: "token" | "nonAdminToken", config = "") {
  const [real, folder] = [await useRealHome(HOME), tempDir()];
  const env = {
    HA_URL: real.url,
    HA_TOKEN: real[token],
    HOMIE_SEARCH: "words",
    HOMIE_STATE_DIR: folder,
    HOMIE_CACHE_DIR: folder,
  };
  const bridge = createBridge({
    settings: readSettings(env, folder),
    config: parseYaml(config, bridgeConfig, "homie.yaml"),
    store: new Store(":memory:"),
    clock: systemClock,
    random: seededRandom(1),
    logger: silentLogger,
  });
  onTestFinished(() => bridge.close());
  await bridge.start();
  const { call } = await openClient(await connectInProcess(bridge, client()));
  const sent = async () => (await real.commands()).map(({ entityId, service }) => `${entityId} ${service}`);
  return { real, bridge, call, sent };
}

describe.each(["token", "nonAdminToken"] as const)("on a real Home Assistant, with its %s", (token) => {
  it("agents see what Assist sees, and follow a change to it", async () => {
    const { real, call } = await connect(token);
    const seen = async (category: string) => idsOf((await call("get_state", { category })).data.entities);
    expect(await seen("light")).toEqual(["light.one", "light.pair", "light.two"]);
    expect(await seen("security")).toEqual(["lock.front_door"]);
    expect((await call("get_calendar")).text).toMatch(/^hidden: .*calendar\.family/);
    const expose = { type: "homeassistant/expose_entity", assistants: ["conversation"] };
    await real.command({ ...expose, entity_ids: ["light.private"], should_expose: true });
    await real.command({ ...expose, entity_ids: ["lock.front_door"], should_expose: false });
    await waitFor("the lock to be hidden", async () => (await seen("security")).length === 0);
    expect(await seen("light")).toContain("light.private");
  });

  it("nothing opens until a person approves, and then only once", async () => {
    const { real, bridge, call, sent } = await connect(token);
    const unlock = () => call("lock__front_door", { action: "unlock" });
    const asked = [
      await unlock(),
      await unlock(),
      await call("scene__welcome", { action: "activate" }),
      await call("cover__garage", { action: "set_position", position: 30 }),
    ];
    for (const { text } of asked) expect(text).toMatch(/^approval_required/);
    expect(await sent()).toEqual([]);
    await bridge.approvals.grant(asked[0]!.data.approval_id, "the test");
    expect((await unlock()).data.already_sent).toBe(true);
    expect([await sent(), (await real.state("lock.front_door")).state]).toEqual([
      ["lock.front_door unlock"],
      "unlocked",
    ]);
  });

  it("a room goes off but for one member of its group, and history, forecast and calendar read", async () => {
    const { call, sent } = await connect(token, "context: {calendars: [calendar.family]}");
    expect((await call("switch_devices", { state: "off", room: "den", except: ["lampchen"] })).text).toBe(
      "Done: Two.",
    );
    expect(await sent()).toEqual(["light.two turn_off"]);
    const lastStates = async () => {
      const { text, data, isError } = await call("get_history", { name: "light.two", hours: 1 });
      expect(isError, text).toBe(false);
      return data.entities[0].states;
    };
    await waitFor("the recorder", async () => (await lastStates()).at(-1)?.state === "off");
    const inKolkata = expect.stringMatching(/\+05:30$/);
    expect((await lastStates()).slice(-2)).toEqual([
      { at: inKolkata, state: "on" },
      { at: inKolkata, state: "off" },
    ]);
    expect((await call("get_forecast")).data.forecast[0]).toMatchObject({
      datetime: inKolkata,
      temperature: expect.any(Number),
    });
    expect((await call("get_calendar")).data.events).toMatchObject([
      { summary: "Swim", start: expect.stringMatching(/T09:30:00\+05:30$/) },
    ]);
  });
});
