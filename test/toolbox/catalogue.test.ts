import { type Caller, defineTool, OWNER } from "@homie/core";
import { demoHome, type HomeFile, largeHome } from "@homie/simulator";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { connectClient } from "#test/support/mcp-client.js";
import { startTestBridge } from "#test/support/test-bridge.js";
import { EVERY_KIND } from "./every-kind.js";
import { OPEN_POLICY } from "./play-steps.js";
import { portabilityFaults } from "./portability.js";

const HOME: HomeFile = {
  areas: [
    { id: "den", name: "Den" },
    { id: "hall", name: "Hall" },
  ],
  entities: [
    { entity_id: "light.den", name: "Den Lamp", area: "den", state: "off" },
    { entity_id: "light.hall", name: "Hall Lamp", area: "hall", state: "off" },
    { entity_id: "switch.devices", name: "AC", area: "den", state: "off" },
    { entity_id: "switch.hall_ac", name: "AC", area: "hall", state: "off" },
    { entity_id: "media_player.den", name: "Den Speaker", area: "den" },
    { entity_id: "lock.front", name: "Front Door", area: "hall" },
  ],
};
const client = (scope: Caller["scope"]): Caller => ({ name: "guest", kind: "client", scope });
const entityTools = (names: string[]) => names.filter((name) => name.includes("__"));

describe("lists", () => {
  it("has one small default list, whatever the size of the home", async () => {
    const small = await (await connectClient(await startTestBridge({ home: demoHome() }))).tools();
    const large = await (await connectClient(await startTestBridge({ home: largeHome(5000) }))).tools();
    expect(large).toEqual(small);
    expect(small.length).toBeLessThan(40);
    expect(small.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["set_light", "find_tools", "call_tool"]),
    );
    const counted = small.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    expect(Buffer.byteLength(JSON.stringify(counted))).toBeLessThanOrEqual(10_000);
  });

  it.each([
    ["the demo home", demoHome()],
    ["every kind", EVERY_KIND],
  ])("has only portable schemas for %s", async (_, home) => {
    const { bridge } = await startTestBridge({ home, config: OPEN_POLICY });
    const tools = await bridge.toolbox.list(OWNER, { sets: ["all"] });
    expect(entityTools(tools.map(({ name }) => name))).toHaveLength(bridge.home.entities().length);
    expect(portabilityFaults(tools)).toEqual([]);
  });

  it("gives the same array again while nothing changes", async () => {
    const { bridge } = await startTestBridge({ home: HOME });
    expect(await bridge.toolbox.list(OWNER)).toBe(await bridge.toolbox.list(OWNER));
  });

  it("filters by category, room and task", async () => {
    const started = await startTestBridge({ home: HOME });
    const names = async (filter) => (await connectClient(started, { filter })).toolNames();
    const lights = await names({ categories: ["Light"] });
    expect(entityTools(lights)).toEqual(["light__den", "light__hall"]);
    expect(lights).toEqual(expect.arrayContaining(["set_light", "get_state", "find_tools"]));
    expect(lights).not.toContain("play_playlist");
    expect(entityTools(await names({ rooms: ["hall"] }))).toEqual(["light__hall", "switch__hall_ac"]);
    expect(entityTools(await names({ categories: ["light"], rooms: ["den"] }))).toEqual(["light__den"]);
    expect(entityTools(await names({ task: "listening to music" }))).toEqual(["media_player__den"]);
  });

  it("says what is wrong with a filter", async () => {
    const { bridge } = await startTestBridge({ home: HOME });
    await expect(bridge.toolbox.list(OWNER, { categories: ["lihgt"] })).rejects.toThrow(
      'Did you mean "light"',
    );
    await expect(bridge.toolbox.list(OWNER, { rooms: ["Attic"] })).rejects.toThrow(/Den.*Hall/);
    await expect(bridge.toolbox.list(OWNER, { sets: ["nothing"] })).rejects.toThrow("default, devices, all");
  });
});

describe("names", () => {
  const long = "script.a_script_whose_name_goes_on_and_on_for_all_of_seventy_characters_";
  const entities = [
    { entity_id: `${long}one` },
    { entity_id: `${long}two` },
    { entity_id: "script.3d_printer_off" },
    { entity_id: "light.ke_ting_deng", name: "客厅灯" },
    { entity_id: "switch.devices" },
  ];

  it("are portable, callable, and the same after a restart and beside a newcomer", async () => {
    const first = await startTestBridge({ home: { entities }, config: OPEN_POLICY });
    const tools = await first.bridge.toolbox.list(OWNER, { sets: ["devices"] });
    expect(portabilityFaults(tools)).toEqual([]);
    const names = entityTools(tools.map(({ name }) => name));
    expect(names).toHaveLength(5);

    const home = { entities: [{ entity_id: `${long}aaa` }, ...entities.toReversed()] };
    const mcp = await connectClient(await startTestBridge({ home, config: OPEN_POLICY }));
    for (const name of names)
      expect((await mcp.call(name, { action: "get_state" })).isError, name).toBe(false);
  });

  it("call_tool takes a tool's name, an entity id or a name, and never guesses", async () => {
    const started = await startTestBridge({ home: HOME });
    const mcp = await connectClient(started);
    const run = (name: string, args: unknown = { action: "toggle" }) =>
      mcp.call("call_tool", { name, arguments: args });
    expect((await run("AC")).text).toMatch(/^ambiguous.*switch__devices \(Den\), switch__hall_ac \(Hall\)/);
    expect((await run("set_lihgt")).text).toMatch(/^unknown_tool.*"set_light"/);
    expect((await run("lock.front")).text).toMatch(/^hidden.*homie\.yaml/);
    expect(started.house.calls).toEqual([]);
    for (const name of ["light__den", "light.den", "den lamp"])
      expect((await run(name)).data.devices[0].status).toBe("done");
    expect((await run("light.den", '{"action": "turn_off"}')).data.devices[0].status).toBe("done");
    expect((await run("set_light", { light: "hall", brightness: "40" })).data.devices[0].status).toBe("done");
  });
});

describe("scopes", () => {
  it("holds a caller to its categories and the general reads", async () => {
    const started = await startTestBridge({ home: HOME });
    const mcp = await connectClient(started, {
      caller: client({ categories: ["light"] }),
      filter: { sets: ["all"] },
    });
    const names = await mcp.toolNames();
    expect(entityTools(names)).toEqual(["light__den", "light__hall"]);
    expect(names).toEqual(expect.arrayContaining(["set_light", "get_state"]));
    expect(names).not.toContain("play_playlist");
    expect(
      JSON.stringify(await mcp.call("find_tools", { query: "play music on the den speaker" })),
    ).not.toMatch(/media_player|playlist/);
    expect(
      (await mcp.call("call_tool", { name: "switch.devices", arguments: { action: "turn_on" } })).text,
    ).toMatch(/^unknown_tool/);
    expect(
      (
        await mcp.call("call_tool", {
          name: "play_playlist",
          arguments: { speaker: "den", playlist: "calm" },
        })
      ).text,
    ).toMatch(/^forbidden/);
    expect(started.house.calls).toEqual([]);
  });

  it.each([
    ["token", client({ readOnly: true }), ""],
    ["home", OWNER, "policy: {read_only: true}"],
  ])("offers a read-only %s nothing that writes", async (_, caller, config) => {
    const started = await startTestBridge({ home: HOME, config });
    const mcp = await connectClient(started, { caller, filter: { sets: ["all"] } });
    const tools = await mcp.tools();
    expect(tools.filter(({ annotations }) => !annotations?.readOnlyHint)).toEqual([]);
    expect(tools.find(({ name }) => name === "light__den")?.inputSchema.properties).toEqual({
      action: { type: "string", enum: ["get_state"] },
    });
    expect((await mcp.call("light__den")).text).toContain("off");
    expect((await mcp.call("light__den", { action: "turn_on" })).text).toMatch(/^read_only/);
    expect((await mcp.call("set_light", { light: "den" })).text).toMatch(/^read_only/);
    expect(started.house.calls).toEqual([]);
  });

  it("serves an extension whatever the device scope, and adds its notice once", async () => {
    const started = await startTestBridge({ home: HOME });
    const note = defineTool({
      name: "take_note",
      description: "Notes.",
      input: z.strictObject({}),
      annotations: {},
      run: () => ({ text: "Noted.", data: {} }),
    });
    started.bridge.toolbox.extend({
      name: "notes",
      tools: [note],
      listedFor: () => false,
      afterCall: () => "New mail.",
    });
    const caller = client({ readOnly: true, categories: [] });
    const mcp = await connectClient(started, { caller });
    expect(await mcp.toolNames()).not.toContain("take_note");
    expect(await (await connectClient(started, { caller, filter: { sets: ["notes"] } })).toolNames()).toEqual(
      ["take_note"],
    );
    expect(await mcp.call("call_tool", { name: "take_note" })).toMatchObject({
      text: "Noted.\n\nNew mail.",
      data: { notices: ["New mail."] },
    });
  });
});

describe("a changing home", () => {
  async function watch() {
    const started = await startTestBridge({ home: HOME });
    const changed = vi.fn();
    started.bridge.toolbox.changed.on(changed);
    const describeAll = async () => {
      await started.clock.advance(5000);
      return (await started.bridge.toolbox.list(OWNER, { sets: ["devices"] }))
        .map(({ description }) => description)
        .join("\n");
    };
    return { ...started, changed, describeAll };
  }

  it("shows what is added, renamed, moved, exposed and removed, and tells clients once each", async () => {
    const { house, changed, describeAll } = await watch();
    for (const n of [1, 2, 3]) house.add({ entity_id: `light.new_${n}`, name: `New ${n}`, area: "den" });
    expect(await describeAll()).toContain("New 3: light in Den");
    house.rename("light.new_3", "Globe");
    expect(await describeAll()).toContain("Globe: light in Den");
    house.move("light.new_3", "hall");
    expect(await describeAll()).toContain("Globe: light in Hall");
    house.expose("lock.front");
    expect(await describeAll()).toContain("Front Door");
    house.remove("light.new_3");
    expect(await describeAll()).not.toContain("Globe");
    expect(changed).toHaveBeenCalledTimes(5);
  });

  it("stays quiet about what no client could list", async () => {
    const { house, changed, describeAll } = await watch();
    house.byHand("light.den", { state: "on" });
    house.byHand("media_player.den", { attributes: { volume_level: 0.9 } });
    house.rename("lock.front", "Porch Door");
    house.add({ entity_id: "button.restart" });
    house.addService("backup", "create", () => undefined);
    await describeAll();
    house.restart();
    await describeAll();
    await describeAll();
    await describeAll();
    expect(changed).not.toHaveBeenCalled();
  });
});

describe("other domains", () => {
  const entity = [{ domain: ["sprinkler"] }];
  async function startSprinkler(config: string) {
    const started = await startTestBridge({
      home: { expose: "all", entities: [{ entity_id: "sprinkler.lawn", state: "idle" }] },
      config,
    });
    const { house, clock } = started;
    const fields = {
      minutes: { required: true, selector: { number: { min: 1, max: 60 } } },
      entity_id: { selector: { text: {} } },
    };
    house.addService("sprinkler", "water", () => undefined, { target: { entity }, fields });
    house.addService("sprinkler", "reload", () => undefined, {});
    house.addService("sprinkler", "mist", () => undefined, {
      target: { entity: [{ domain: ["sprinkler"], supported_features: [4] }] },
    });
    house.addService("sprinkler", "pair", () => undefined, {
      target: { entity },
      fields: { other: { required: true, selector: { entity: {} } } },
    });
    await clock.advance(5000);
    return { ...started, mcp: await connectClient(started) };
  }

  it("derives actions from the services that target the entity, and no others", async () => {
    const { mcp, house } = await startSprinkler(OPEN_POLICY);
    const [{ inputSchema }] = (await mcp.call("find_tools", { query: "sprinkler" })).data.tools;
    expect(inputSchema.properties.action.enum).toEqual(["water", "get_state"]);
    expect(Object.keys(inputSchema.properties)).toEqual(["action", "minutes", "delay"]);
    expect((await mcp.call("sprinkler__lawn", { action: "water", minutes: 5 })).data.devices[0].status).toBe(
      "pending",
    );
    expect(house.calls).toMatchObject([{ domain: "sprinkler", service: "water", data: { minutes: 5 } }]);
  });

  it("needs approval for them", async () => {
    const { mcp, house } = await startSprinkler("");
    expect((await mcp.call("sprinkler__lawn", { action: "water", minutes: 5 })).text).toContain(
      "approval_required",
    );
    expect(house.calls).toEqual([]);
  });
});
