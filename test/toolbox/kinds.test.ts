import type { EntityFile } from "@homie/simulator";
import { describe, expect, it } from "vitest";
import { connectClient } from "#test/support/mcp-client.js";
import { startTestBridge } from "#test/support/test-bridge.js";
import { EVERY_KIND } from "./every-kind.js";
import { OPEN_POLICY, playSteps } from "./play-steps.js";

async function startWith(entity: EntityFile, config = OPEN_POLICY) {
  const started = await startTestBridge({ home: { expose: "all", entities: [entity] }, config });
  const mcp = await connectClient(started);
  const tool = async () => (await mcp.call("find_tools", { query: entity.entity_id })).data.tools[0];
  const run = (args: Record<string, unknown>) =>
    mcp.call("call_tool", { name: entity.entity_id, arguments: args });
  return { ...started, mcp, tool, run };
}

it("runs each kind's actions, and reports what was seen", async () => {
  const started = await startTestBridge({ home: EVERY_KIND, config: OPEN_POLICY });
  const count = await playSteps(await connectClient(started), async (id) => started.house.state(id));
  expect(count).toBeGreaterThan(100);
});

describe("a tool offers just what its device can do", () => {
  it("gives a lamp that is only on or off no brightness or colour", async () => {
    const { tool, run } = await startWith({
      entity_id: "light.bare",
      attributes: { supported_color_modes: ["onoff"] },
    });
    const { properties } = (await tool()).inputSchema;
    expect(Object.keys(properties)).toEqual(["action", "delay"]);
    expect(properties.action.enum).toEqual(["turn_on", "turn_off", "toggle", "get_state"]);
    expect((await run({ action: "turn_on", brightness: 50 })).text).toMatch(
      /^invalid_input: "brightness" is not known/,
    );
  });

  it("gives a thermostat its own range, unit and modes", async () => {
    const attributes = { supported_features: 1, hvac_modes: ["off", "heat"], min_temp: 10, max_temp: 25 };
    const { tool, run, house } = await startWith({ entity_id: "climate.hall", state: "heat", attributes });
    expect((await tool()).inputSchema.properties).toMatchObject({
      temperature: { minimum: 10, maximum: 25, description: "°C" },
      hvac_mode: { enum: ["off", "heat"] },
    });
    expect((await run({ action: "set_temperature", temperature: 70 })).text).toContain("at most 25");
    expect((await run({ action: "set_temperature" })).text).toContain("needs temperature");
    expect((await run({ action: "set_hvac_mode", hvac_mode: "off", temperature: 20 })).text).toContain(
      "takes no temperature",
    );
    expect(house.calls).toEqual([]);
  });

  it("offers only the allowed few of 200 effects, and acknowledges briefly", async () => {
    const effect_list = [...Array.from({ length: 199 }, (_, n) => `Strobe ${n}`), "Fireworks"];
    const attributes = { supported_features: 4, supported_color_modes: ["rgb"], effect_list };
    const { tool, run, house } = await startWith(
      { entity_id: "light.strip", attributes },
      "timeline: {allow_effects: [Fireworks]}",
    );
    const listed = JSON.stringify(await tool());
    expect(listed).toContain("Fireworks");
    expect(listed).not.toContain("Strobe");
    expect(JSON.stringify(await run({ action: "turn_on" })).length).toBeLessThan(300);
    expect((await run({ action: "play_effect", effect: "Strobe 3" })).isError).toBe(true);
    await run({ action: "play_effect", effect: "fireworks" });
    expect(house.state("light.strip").attributes.effect).toBe("Fireworks");
  });

  it("keeps 300 options out of the schema, yet lists and checks them", async () => {
    const options = Array.from({ length: 300 }, (_, n) => `Station ${n}`);
    const { tool, run, house } = await startWith({ entity_id: "select.radio", attributes: { options } });
    expect(JSON.stringify(await tool()).length).toBeLessThan(1000);
    expect((await run({ action: "list_options" })).text).toContain("and 240 more");
    expect((await run({ action: "list_options", containing: "299" })).data.lists[0].options).toEqual([
      "Station 299",
    ]);
    expect((await run({ action: "select_option", option: "Station 300" })).text).toContain("Did you mean");
    await run({ action: "select_option", option: "station 299" });
    expect(house.state("select.radio").state).toBe("Station 299");
  });
});

describe("delays", () => {
  it("calls nothing before the time, and once then", async () => {
    const { run, house, clock } = await startWith({ entity_id: "switch.kettle", state: "off" });
    const { data } = await run({ action: "turn_on", delay: "60" });
    expect(data.devices[0].status).toBe("scheduled");
    await clock.advance(59_000);
    expect(house.calls).toHaveLength(0);
    await clock.advance(60_000);
    expect(house.calls).toHaveLength(1);
  });

  it("fades a lamp over a duration in seconds", async () => {
    const { run, house, clock } = await startWith({ entity_id: "light.lamp", state: "off" });
    expect((await run({ action: "fade", duration: 60 })).text).toContain("needs a brightness or a color");
    await run({ action: "fade", brightness: 80, duration: 60 });
    await clock.advance(30_000);
    expect(house.physical("light.lamp").brightness).toBeLessThan(70);
    await clock.advance(35_000);
    expect(house.physical("light.lamp").brightness).toBeCloseTo(80, 0);
  });

  it("delays a playlist and a screen's content through the tools that play them", async () => {
    const speaker = await startWith({ entity_id: "media_player.den", playlists: ["Mornings"] });
    const { data } = await speaker.run({ action: "play_playlist", playlist: "Mornings", delay: 30 });
    expect(data.devices[0].status).toBe("scheduled");
    const screen = await startWith({ entity_id: "media_player.hub", platform: "cast" });
    expect((await screen.run({ action: "show", content: "clock", delay: 30 })).data.devices[0].status).toBe(
      "scheduled",
    );
  });

  it("refuses to delay a read", async () => {
    const { run } = await startWith({ entity_id: "switch.kettle" });
    expect((await run({ action: "get_state", delay: 5 })).text).toContain("only reads");
  });
});

it("says where to look when Home Assistant refuses with no reason", async () => {
  const { run, house } = await startWith({ entity_id: "switch.pump" });
  house.failCalls("switch.pump", { message: " " });
  expect((await run({ action: "toggle" })).text).toMatch(/^Failed.*no reason\. See its log/);
});

describe("scripts", () => {
  it("says that a script began, and not that it worked", async () => {
    const { run } = await startWith({ entity_id: "script.anything" });
    expect((await run({ action: "run" })).text).toMatch(/^Done: .*It started\. Homie cannot see whether/);
  });

  const fields = {
    action: { required: true, selector: { select: { options: ["wash", { value: "dry", label: "Dry" }] } } },
    delay: { description: "Minutes to soak.", selector: { number: { min: 0, max: 30 } } },
    rooms: { selector: { text: { multiple: true } } },
    wait: { selector: { duration: null } },
    extra: { selector: { object: null } },
    gentle: { required: true, default: true, selector: { boolean: null } },
  };

  it("takes fields as arguments, even those called action and delay", async () => {
    const { tool, run, house, clock } = await startWith({
      entity_id: "script.laundry",
      fields,
      description: "Does the laundry.",
    });
    expect((await tool()).description).toMatch(
      /Does the laundry.*run\(script_action, script_delay\?, rooms\?/,
    );
    expect((await run({ action: "run" })).text).toContain("needs script_action");

    await run({
      action: "run",
      delay: 10,
      script_action: "dry",
      script_delay: 5,
      rooms: "Den",
      wait: 3700,
      extra: '{"a": 1}',
    });
    await clock.advance(11_000);
    expect(house.calls.find(({ service }) => service === "turn_on")?.data.variables).toEqual({
      action: "dry",
      delay: 5,
      rooms: ["Den"],
      wait: { hours: 1, minutes: 1, seconds: 40 },
      extra: { a: 1 },
      gentle: true,
    });
  });

  it("does not run one without approval", async () => {
    const { run, house } = await startWith({ entity_id: "script.anything" }, "");
    expect((await run({ action: "run" })).text).toContain("approval_required");
    expect(house.calls).toEqual([]);
  });
});

describe("to-do lists", () => {
  it("names the nearest item rather than guessing, and pages a long list", async () => {
    const items = ["Oat milk", ...Array.from({ length: 70 }, (_, n) => `Thing ${n}`)];
    const { run } = await startWith({ entity_id: "todo.shop", items });
    expect((await run({ action: "remove_item", item: "oat mlik" })).text).toMatch(
      /^unknown_item.*Did you mean "Oat milk"/,
    );
    expect((await run({ action: "list_items" })).data).toMatchObject({ total: 71, cursor: 50 });
    expect((await run({ action: "list_items", cursor: 50 })).data.items).toHaveLength(21);
  });
});
