import { describe, expect, it } from "vitest";
import { connectClient } from "#test/support/mcp-client.js";
import { startTestBridge } from "#test/support/test-bridge.js";
import { SEARCH_HOME } from "./search-home.js";

async function startSearch(config = "") {
  const started = await startTestBridge({ home: SEARCH_HOME, config });
  const mcp = await connectClient(started);
  const ask = (query: string, more = {}) => mcp.call("find_tools", { query, ...more });
  const find = async (query: string, more = {}): Promise<string[]> =>
    (await ask(query, more)).data.tools.map((tool) => tool.entity_id ?? tool.name);
  return { ...started, mcp, ask, find };
}

describe("by name", () => {
  it.each([
    ["turn on the study desk lamp", "light.study_desk"],
    ["DESK_LAMPS", "light.study_desk"],
    ["desklamp", "light.study_desk"],
    ["bed side lamp", "light.bedside"],
    ["bedsdie lamp", "light.bedside"],
    ["the little one by the bed", "light.bedside"],
    ["cafe", "switch.cafe"],
    ["Cafe\u0301", "switch.cafe"],
    ["打开客厅灯", "light.ke_ting"],
    ["включи торшер", "light.torsher"],
    ["у торшера", "light.torsher"],
    ["light.study_ceiling", "light.study_ceiling"],
    ["light__study_ceiling", "light.study_ceiling"],
    ["upstairs thermostat", "climate.bedroom"],
    ["what is the temperature in the study", "sensor.study_temperature"],
    ["make the study warmer", "climate.study"],
  ])("%s", async (query, id) => {
    expect((await (await startSearch()).find(query))[0]).toBe(id);
  });
});

describe("by need", () => {
  it("finds the room's lamps and its thermostat", async () => {
    const { find } = await startSearch();
    const lamps = await find("It's too dark to read in here", { room: "study" });
    expect(lamps.slice(0, 2).toSorted()).toEqual(["light.study_ceiling", "light.study_desk"]);
    expect(lamps.join()).not.toContain("bedside");
    expect((await find("I'm freezing", { room: "Bedroom" }))[0]).toBe("climate.bedroom");
  });

  it("goes by a name where the domain says nothing", async () => {
    expect(await (await startSearch()).find("I'm so cold", { room: "kitchen" })).toContain("switch.plug_3");
  });

  it("leans towards a room that is only implied", async () => {
    expect((await (await startSearch()).find("too cold to sleep"))[0]).toBe("climate.bedroom");
  });

  it("is not led astray by a thing that a sentence names in passing", async () => {
    const { find } = await startSearch();
    expect(await find("I am typing at my desk in a woolly hat", { room: "study" })).toContain(
      "climate.study",
    );
  });

  it("owns up to a guess, and guesses only for a sentence about a room", async () => {
    const { ask, find } = await startSearch();
    const { data } = await ask("my ferret has eloped", { room: "bedroom" });
    expect(data.tools.map((tool) => tool.entity_id).toSorted()).toEqual(["climate.bedroom", "light.bedside"]);
    expect(data.note).toContain("Nothing matches");
    expect(await find("my ferret has eloped")).toEqual([]);
    expect(await find("trouser press", { room: "bedroom" })).toEqual([]);
  });

  it("reaches outside the room only for what serves the whole home", async () => {
    const { find, ask } = await startSearch();
    expect((await find("crumbs everywhere", { room: "study" }))[0]).toBe("vacuum.robot");
    const { data } = await ask("play some jazz", { room: "study" });
    expect(data.tools).toEqual([]);
    expect(data.note).toContain("media_player__kitchen");
  });
});

describe("results", () => {
  it("gives schemas, and keeps to the category and the limit", async () => {
    const { ask } = await startSearch();
    const { tools } = (await ask("study", { category: "light", limit: "1", room: "" })).data;
    expect(tools).toMatchObject([
      { category: "light", room: "Study", inputSchema: { required: ["action"] } },
    ]);
  });

  it("offers what has no room but the room's name, and says so", async () => {
    const { ask } = await startSearch();
    const [first] = (await ask("pressure", { room: "bedroom" })).data.tools;
    expect(first).toMatchObject({ entity_id: "sensor.bedroom_pressure", room: null });
    expect(first.description).toContain("with no room");
  });

  it("says when the best match is hidden, and nothing of one that is denied", async () => {
    expect((await (await startSearch()).ask("unlock the front door")).text).toMatch(
      /lock\.front\) is hidden.*homie\.yaml/,
    );
    const denying = await startSearch("policy: {deny: {entities: [lock.front]}}");
    expect(JSON.stringify(await denying.ask("unlock the front door"))).not.toContain("lock.front");
  });

  it("finds unlisted tools, and leaves devices most of the places", async () => {
    const { find } = await startSearch();
    expect(await find("announce a message")).toContain("announce");
    const found = await find("play something on the kitchen speaker");
    expect(found[0]).toBe("media_player.kitchen");
    expect((await find("lights")).every((id) => id.startsWith("light."))).toBe(true);
  });

  it("finds a script by what its author says that it does", async () => {
    const { find, house, clock } = await startSearch();
    house.add({ entity_id: "script.s17", name: "S17", description: "Feeds the chickens.", exposed: true });
    await clock.advance(2000);
    expect((await find("feed the chickens"))[0]).toBe("script.s17");
  });

  it("finds a device that has just been renamed", async () => {
    const { find, house, clock } = await startSearch();
    expect(await find("lighthouse")).not.toContain("switch.cafe");
    house.rename("switch.cafe", "Lighthouse");
    await clock.advance(2000);
    expect((await find("lighthouse"))[0]).toBe("switch.cafe");
  });

  it("says so when nothing matches and words served alone", async () => {
    const { data } = await (await startSearch()).ask("capital of Peru");
    expect(data.tools).toEqual([]);
    expect(data.note).toMatch(/Nothing matches.*words alone/);
  });

  it.each([
    [{ query: " " }, "query"],
    [{ query: "x".repeat(1001) }, "limit is 1000"],
    [{ query: "lamp", room: "Attic" }, "Study"],
    [{ query: "lamp", limit: 0 }, "at least 1"],
  ])("refuses %j", async (args, text) => {
    const result = await (await startSearch()).mcp.call("find_tools", args);
    expect(result).toMatchObject({ isError: true, text: expect.stringContaining(text) });
  });

  it("takes odd text as text", async () => {
    const { ask } = await startSearch();
    for (const query of ["constructor __proto__", "((*", "💡", "ab ".repeat(333), "z".repeat(1000)])
      expect((await ask(query)).isError).toBe(false);
  });
});
