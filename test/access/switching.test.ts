import type { HomeFile } from "@homie/simulator";
import { describe, expect, it } from "vitest";
import { FRONT_DOOR, GARAGE_DOOR, seat, startHome } from "./support.js";

const on = (entity_id: string, area?: string, more = {}) => ({ entity_id, area, state: "on", ...more });

const HOME: HomeFile = {
  areas: [
    { id: "den", name: "Den", floor: "Ground" },
    { id: "hall", name: "Hall", floor: "Ground" },
    { id: "loft", name: "Loft", floor: "Top" },
  ],
  entities: [
    on("light.a", "den"),
    on("light.b", "den", { labels: ["Night"] }),
    on("light.pair", "den", { members: ["light.a", "light.b"] }),
    on("light.house", "den", { members: ["light.pair", "light.hall"] }),
    on("light.hall", "hall", { name: "Garage Door Light" }),
    on("switch.freezer", "hall"),
    on("switch.child_lock", "hall", { entity_category: "config", exposed: true }),
    on("fan.loft", "loft", { labels: ["Night"] }),
    { entity_id: "climate.loft", area: "loft", state: "heat" },
    { entity_id: "valve.main", area: "hall", state: "open", exposed: true },
    { ...FRONT_DOOR, labels: ["Night"] },
    GARAGE_DOOR,
  ],
};

describe("switch_devices", () => {
  it.each([
    ["a room, each bulb once and none of another room's", { room: "den" }, "light.a light.b"],
    ["a room but for one member of a group", { room: "den", except: ["b"] }, "light.a"],
    ["a nested group but for one member", { names: ["house"], except: ["b"] }, "light.a light.hall"],
    [
      "a floor, with no lock, door, valve or setting",
      { floor: "ground" },
      "light.a light.b light.hall switch.freezer",
    ],
    ["a floor but for a group", { floor: "ground", except: ["pair"] }, "light.hall switch.freezer"],
    ["a label", { label: "night" }, "fan.loft light.b"],
    ["every light but a room's", { everywhere: true, category: "light", except: ["den"] }, "light.hall"],
    ["everything but a label and a room", { everywhere: true, except: ["Night", "hall"] }, "light.a"],
    ["a room without its heating", { room: "loft" }, "fan.loft"],
    ["heating when it is asked for", { room: "loft", category: "climate" }, "climate.loft fan.loft"],
    ["a setting by its name", { names: ["child lock"] }, "switch.child_lock"],
  ])("switches %s", async (_what, args, ids) => {
    const { call, house } = await startHome(HOME);
    const { data } = await call("switch_devices", { state: "off", ...args });
    expect(data.devices.filter(({ status = "" }) => status !== "done")).toEqual([]);
    expect(
      house.commands
        .map(({ entityId }) => entityId)
        .sort()
        .join(" "),
    ).toBe(ids);
  });

  it.each([
    [{ room: "den", except: ["nightlamp"] }, /^unknown_target: Nothing was switched/],
    [{ room: "den", except: ["pair"] }, /^unknown_target: The exceptions leave nothing/],
    [{ names: ["a", "nonesuch"] }, /^unknown_target/],
    [{ names: ["Garage Door"] }, /^unsupported: .*find_tools/],
    [{ floor: "Cellar" }, /^unknown_target: .*Ground, Top/],
    [{ label: "Day" }, /^unknown_target: .*Night/],
    [{ room: "den", delay: -1 }, /^invalid_input/],
  ])("touches nothing for %j", async (args, error) => {
    const { call, house } = await startHome(HOME);
    expect((await call("switch_devices", { state: "off", ...args })).text).toMatch(error);
    expect(house.calls).toEqual([]);
  });

  it("leaves a guarded device out of a sweep, and asks when it is named", async () => {
    const { call, sent } = await startHome(HOME, "policy: {guard: {entities: [switch.freezer]}}");
    expect((await call("switch_devices", { state: "off", room: "hall" })).text).toContain(
      "Left alone, as guarded: Freezer",
    );
    expect((await call("switch_devices", { state: "off", names: ["freezer"] })).text).toMatch(
      /^approval_required/,
    );
    expect(sent()).toEqual(["light.hall turn_off"]);
  });

  it("sweeps up only what a seat's scope holds", async () => {
    const { as, sent } = await startHome(HOME);
    await (await as(seat({ categories: ["light"] })))("switch_devices", { state: "off", room: "hall" });
    expect(sent()).toEqual(["light.hall turn_off"]);
  });
});

describe("a write's report", () => {
  it("says which device was done, which failed and which was already so", async () => {
    const { call, house, clock } = await startHome([
      on("light.a", "den"),
      on("light.b", "den"),
      on("light.c", "den", { state: "off" }),
    ]);
    house.unplug("light.b");
    await clock.advance(0);
    const { text, data, isError } = await call("switch_devices", { state: "off", room: "den" });
    expect(data.devices).toMatchObject([
      { status: "done" },
      { status: "failed", code: "unavailable" },
      { status: "unchanged" },
    ]);
    expect(text).toMatch(/^Failed \(unavailable\): B\..*\nDone: A\.\nUnchanged: C\./);
    expect(isError).toBe(false);
    expect(await call("switch_devices", { state: "on", names: ["b"] })).toMatchObject({
      isError: true,
      text: expect.stringMatching(/unavailable/),
    });
  });

  it("does not say done of a device that ignored the call", async () => {
    const { call, house } = await startHome([on("switch.deaf")]);
    house.ignoreCalls("switch.deaf");
    const { data } = await call("switch_devices", { state: "off", names: ["deaf"] });
    expect(["pending", "failed"]).toContain(data.devices[0].status);
  });

  it("gives a delayed cue's id, and its time in the home's zone", async () => {
    const { call, clock, sent } = await startHome({ time_zone: "Asia/Kolkata", entities: [on("fan.loft")] });
    const { text, data } = await call("switch_devices", { state: "off", names: ["fan.loft"], delay: 600 });
    expect(data.devices).toMatchObject([
      { status: "scheduled", cue_id: data.cue_id, starts_at: "2027-01-04T12:40:00+05:30" },
    ]);
    expect(text).toContain(data.cue_id);
    await clock.advance(599_000);
    expect(sent()).toEqual([]);
    await clock.advance(1000);
    expect(sent()).toEqual(["fan.loft turn_off"]);
  });

  it("is short for a light with 200 effects, and bounded for 150 switches", async () => {
    const effect_list = Array.from({ length: 200 }, (_, index) => `Effect ${index}`);
    const switches = Array.from({ length: 150 }, (_, index) => on(`switch.s${index}`, "shed"));
    const { call } = await startHome([
      on("light.strip", "den", { attributes: { effect_list } }),
      ...switches,
    ]);
    expect(JSON.stringify(await call("switch_devices", { state: "off", room: "den" })).length).toBeLessThan(
      250,
    );
    expect((await call("get_state", { name: "strip" })).text.length).toBeLessThan(800);
    const { text, data } = await call("switch_devices", { state: "off", room: "shed" });
    expect([data.devices.length, data.total]).toEqual([100, 150]);
    expect(text.length).toBeLessThan(600);
  });
});
