import { expect, test } from "vitest";
import { lamp, litLamp, OPEN_POLICY, stage } from "./stage.js";

const WHITE = {
  supported_color_modes: ["color_temp"],
  min_color_temp_kelvin: 2700,
  max_color_temp_kelvin: 5000,
};

test("a call to an idle lamp goes at once, and is answered from what was observed", async () => {
  const { call, clock, house } = await stage([lamp("a", { profile: "hue" })]);
  const startedAt = clock.now();
  const result = await call("set_light", {
    light: "bedroom",
    brightness: 40,
    color: "#ff0000",
    transition: 1500,
  });
  expect(result.data.devices).toMatchObject([{ entity_id: "light.a", status: "done" }]);
  expect(house.calls.map(({ data }) => data)).toEqual([
    { brightness: 102, rgb_color: [255, 0, 0], transition: 1.5 },
  ]);
  expect(clock.now()).toBe(startedAt);
});

test("one working and one dead lamp give one done and one failed, at once", async () => {
  const { call, clock, house, wait } = await stage([lamp("a"), lamp("b")]);
  house.unplug("light.b");
  await wait(0);
  const startedAt = clock.now();
  const both = await call("set_light", { light: "bedroom", brightness: 40 });
  expect(both.data.devices).toMatchObject([{ status: "done" }, { status: "failed", code: "unavailable" }]);
  expect(await call("set_light", { light: "light.b" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("unavailable"),
  });
  expect([clock.now(), house.calls.length]).toEqual([startedAt, 1]);
});

test("a lamp that is already there is unchanged, and is sent nothing", async () => {
  const { call, house } = await stage([litLamp("a", 40), lamp("b")]);
  const asks = [
    { light: "light.a", brightness: 40 },
    { light: "light.a" },
    { light: "light.b", brightness: 0 },
  ];
  for (const args of asks)
    expect((await call("set_light", args)).data.devices).toMatchObject([{ status: "unchanged" }]);
  expect(house.calls).toEqual([]);
});

test("with no brightness a lamp comes on at its last one, and 0 switches it off", async () => {
  const { call, level } = await stage([litLamp("a", 40)]);
  await call("set_light", { light: "light.a", brightness: 0, color: "red" });
  expect(level("a")).toBe(0);
  expect((await call("set_light", { light: "light.a" })).data.devices).toMatchObject([{ status: "done" }]);
  expect(level("a")).toBe(40);
});

test.each([
  ["3000K", 3000, undefined],
  ["warm_white", 2700, undefined],
  [1800, 2700, "nearest white"],
  ["deep_orange", 2700, "only whites"],
])("%s on a white lamp sends only %i K", async (color, kelvin, note) => {
  const { call, house } = await stage([lamp("a", { attributes: WHITE })]);
  const result = await call("set_light", { light: "light.a", color });
  expect(house.calls.map(({ data }) => data)).toEqual([{ color_temp_kelvin: kelvin }]);
  expect(result.text).toContain(note ?? "Done");
});

test("an on/off lamp and a dimmer do the nearest thing, and say so", async () => {
  const modes = (mode: string) => ({ attributes: { supported_color_modes: [mode], supported_features: 0 } });
  const { call, house } = await stage([lamp("a", modes("onoff")), lamp("b", modes("brightness"))]);
  const { data } = await call("set_light", { light: "bedroom", brightness: 20, color: "red" });
  expect(house.calls.map((made) => made.data)).toEqual([{}, { brightness: 51 }]);
  expect(data.devices).toMatchObject([
    { status: "done", note: expect.stringContaining("only on or off") },
    { status: "done", note: expect.stringContaining("no colour") },
  ]);
});

test.each([
  ["set_light", { brightness: 500 }, "at most 100"],
  ["set_light", { color: "blurple" }, "not a colour"],
  ["set_light", { transition: -1 }, "at least 0"],
  ["schedule_transition", { delay: 0, duration: 5 }, "nothing to fade to"],
  ["schedule_transition", { target_brightness: 5, delay: 1e9, duration: 5 }, "limit"],
  ["schedule_transition", { target_brightness: 5, delay: 0, duration: 1e6 }, "limit"],
  ["play_effect", { effect: "strobe" }, "Choose from"],
])("%s with %j is refused, and touches no device", async (tool, args, cause) => {
  const { call, house, timeline } = await stage([lamp("a", { profile: "wled" })]);
  expect(await call(tool, { light: "bedroom", ...args })).toMatchObject({
    isError: true,
    text: expect.stringContaining(cause),
  });
  expect([house.calls, timeline.idle]).toEqual([[], true]);
});

test("groups are expanded, and each bulb is commanded once", async () => {
  const groups = [
    lamp("pair", { members: ["light.a", "light.b"] }),
    lamp("all", { members: ["light.pair", "light.a"] }),
  ];
  const { call, house } = await stage([lamp("a"), lamp("b"), ...groups]);
  await call("set_light", { light: "light.all", brightness: 50 });
  await call("set_light", { light: "bedroom", brightness: 60 });
  expect(house.calls.flatMap(({ entityIds }) => entityIds).sort()).toEqual([
    "light.a",
    "light.a",
    "light.b",
    "light.b",
  ]);
});

test("a transition is played in steps on a lamp that has none", async () => {
  const { call, sent, level } = await stage([litLamp("a", 20, { profile: "govee" })]);
  const result = await call("set_light", { light: "light.a", brightness: 80, transition: 1000 });
  expect(result.data.devices).toMatchObject([{ status: "done" }]);
  expect([sent("light.a").length, level("a")]).toEqual([5, 80]);
});

test("a lamp that ignores the call is pending, is tried three times, and then fails", async () => {
  const { call, house, wait, told } = await stage([litLamp("a", 50)]);
  house.ignoreCalls("light.a");
  expect((await call("set_light", { light: "light.a", brightness: 80 })).data.devices).toMatchObject([
    { status: "pending" },
  ]);
  await wait(120);
  expect(house.calls).toHaveLength(3);
  expect(told("cue_failed")).toMatchObject([{ report: { code: "no_response" } }]);
});

test.each([
  [2, "done"],
  [3, "failed"],
])("after %i errors a call is %s, in three tries", async (times, status) => {
  const { call, house } = await stage([lamp("a")]);
  house.failCalls("light.a", { times });
  expect((await call("set_light", { light: "light.a", brightness: 80 })).data.devices).toMatchObject([
    { status },
  ]);
  expect(house.calls).toHaveLength(3);
});

test("one command is in flight, the newest value wins, and there is no backlog", async () => {
  const { call, house, level, wait } = await stage([litLamp("a", 10)]);
  house.slowCalls("light.a", 500);
  await Promise.all(
    [20, 30, 40, 50, 60].map((brightness) => call("set_light", { light: "light.a", brightness })),
  );
  await wait(30);
  expect(house.calls.map(({ data }) => data.brightness)).toEqual([51, 153]);
  expect(level("a")).toBe(60);
});

test("homie.yaml overrides a quirk", async () => {
  const config = `${OPEN_POLICY}timeline:\n  quirks:\n    - { entity: light.a, lowest_brightness: 20% }`;
  const { call, level } = await stage([lamp("a"), lamp("b")], { config });
  expect((await call("set_light", { light: "bedroom", brightness: 4 })).text).toContain(
    "lowest brightness is 20%",
  );
  expect([level("a"), Math.round(level("b"))]).toEqual([20, 4]);
});
