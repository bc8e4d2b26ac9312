import type { Caller } from "@homie/core";
import { expect, test } from "vitest";
import { callRequest, lamp, litLamp, OPEN_POLICY, speaker, stage } from "./stage.js";

const RUN = { id: "run" };
const GUEST: Caller = { name: "guest", kind: "client", scope: {} };

test("a hand releases that device alone, and neither a restart nor a new cue of the run takes it back", async () => {
  const first = await stage([litLamp("a", 10), litLamp("b", 10)]);
  await first.fade("bedroom", 50, 0, 300, RUN);
  await first.fade("bedroom", 90, 300, 300, RUN);
  await first.wait(63);
  first.house.byHand("light.a", { attributes: { brightness: 153 } });
  await first.wait(1);
  expect(first.told("device_released")).toMatchObject([{ cue: { entityId: "light.a", group: "run" } }]);

  const { call, wait, level, timeline } = await first.restart();
  const again = await call("set_light", { light: "light.a", brightness: 5 }, { group: RUN });
  expect(again.data.devices).toMatchObject([{ status: "unchanged", code: "released" }]);
  await wait(600);
  expect([level("a"), Math.round(level("b"))]).toEqual([60, 90]);
  timeline.reclaim("run");
  await call("set_light", { light: "light.a", brightness: 20 }, { group: RUN });
  expect(level("a")).toBe(20);
});

test("an automation counts as a hand", async () => {
  const { fade, wait, house, level } = await stage([litLamp("a", 10)]);
  await fade("light.a", 90, 0, 300);
  await wait(50);
  await house.automation("light", "turn_on", { entity_id: "light.a", brightness: 102 });
  await wait(300);
  expect(level("a")).toBe(40);
});

test.each([
  [{ state: "off" }, 0],
  [{ attributes: { brightness: 204 } }, 80],
])("a change to %j while Homie was not running counts", async (change, kept) => {
  const first = await stage([litLamp("a", 10)]);
  await first.fade("light.a", 50, 0, 600, RUN);
  await first.wait(100);
  const { wait, level, told } = await first.restart(async () => {
    await first.wait(30);
    first.house.byHand("light.a", change);
  });
  await wait(600);
  expect([level("a"), told("cue_ended")]).toEqual([kept, []]);
});

test("a change while the connection was down counts", async () => {
  const { fade, wait, house, level } = await stage([litLamp("a", 10)]);
  await fade("light.a", 50, 0, 600);
  await wait(100);
  house.disconnect();
  house.byHand("light.a", { state: "off" });
  await wait(600);
  expect(level("a")).toBe(0);
});

test("a lamp switched off before its delayed cue is released, but tomorrow's alarm stays", async () => {
  const { fade, wait, house, level } = await stage([litLamp("a", 30)]);
  await fade("light.a", 80, 120, 0, RUN);
  await fade("light.a", 60, 8 * 3600, 0);
  await wait(60);
  house.byHand("light.a", { state: "off" });
  await wait(120);
  expect(level("a")).toBe(0);
  await wait(8 * 3600);
  expect(level("a")).toBe(60);
});

test("a level in between that the lamp does not leave again was a person", async () => {
  const { call, fade, wait, house, level } = await stage([litLamp("a", 10)]);
  await call("set_light", { light: "light.a", brightness: 100 }, { group: RUN });
  await fade("light.a", 80, 1, 10, RUN);
  await wait(0.5);
  house.byHand("light.a", { attributes: { brightness: 102 } });
  await wait(60);
  expect([level("a"), house.calls.length]).toEqual([40, 1]);
});

test("a wall-switched lamp that goes unavailable was switched off, but not by Home Assistant's restart", async () => {
  const config = `${OPEN_POLICY}timeline: { quirks: [{ entity: [light.a, light.b], wall_switched: true }] }`;
  const { fade, wait, house, told, level } = await stage([litLamp("a", 10), litLamp("b", 10)], { config });
  await fade("bedroom", 80, 0, 300, RUN);
  house.restart();
  await wait(60);
  house.unplug("light.a");
  await wait(10);
  house.plugIn("light.a", { attributes: { brightness: 255 } });
  await wait(300);
  expect([level("a"), level("b")]).toEqual([100, 80]);
  expect(told("device_released")).toMatchObject([
    { report: { entityId: "light.a", note: expect.stringContaining("wall") } },
  ]);
});

test.each([
  ["another caller", RUN, GUEST],
  ["the same caller", undefined, undefined],
])("a direct off by %s is not undone by later cues", async (_, group, caller) => {
  const { call, fade, wait, level } = await stage([litLamp("a", 10)]);
  await call(
    "schedule_transition",
    { light: "light.a", target_color: "red", delay: 0, duration: 200 },
    { group },
  );
  await fade("light.a", 50, 0, 300, group);
  await fade("light.a", 90, 300, 300, group);
  await wait(100);
  await call("set_light", { light: "light.a", brightness: 0 }, { caller });
  await wait(600);
  expect(level("a")).toBe(0);
});

test("on in a minute, and off now, by one caller does both", async () => {
  const { call, fade, wait, level } = await stage([litLamp("a", 10)]);
  await fade("light.a", 80, 60, 0);
  await call("set_light", { light: "light.a", brightness: 0 });
  await wait(61);
  expect(level("a")).toBe(80);
});

test("a timer that switches off outlasts a hand, and one that switches on does not", async () => {
  const plug = (name: string, state: string) => ({ entity_id: `switch.${name}`, state });
  const { play, wait, house } = await stage([plug("iron", "off"), plug("heater", "on")]);
  await play([
    callRequest("switch.iron", "turn_off", { delay: 600 }),
    callRequest("switch.heater", "turn_on", { delay: 600 }),
  ]);
  house.byHand("switch.iron", { state: "on" });
  house.byHand("switch.heater", { state: "off" });
  await wait(700);
  expect(house.commands).toMatchObject([{ entityId: "switch.iron", service: "turn_off" }]);
});

test("a volume changed by hand ends the speaker's ramp", async () => {
  const { call, wait, house } = await stage([speaker()]);
  await call("ramp_level", { target: "bedroom", level: "volume", to: 40, duration: 480 }, { group: RUN });
  await wait(200);
  house.byHand("media_player.speaker", { attributes: { volume_level: 0.21 } });
  await wait(300);
  expect(house.physical("media_player.speaker").volume).toBe(21);
});

const adapting = {
  entity_id: "switch.adaptive_lighting_bedroom",
  platform: "adaptive_lighting",
  state: "on",
  options: { lights: ["light.a"] },
};

test("Adaptive Lighting is held off for a run, between its cues and across a restart, and is handed back", async () => {
  const first = await stage([lamp("a"), adapting]);
  await first.call("set_light", { light: "light.a", brightness: 5 }, { group: RUN });
  expect(Math.round(first.level("a"))).toBe(5);
  await first.fade("light.a", 40, 200, 100, RUN);
  const { wait, level, call, told } = await first.restart();
  await wait(500);
  expect([level("a"), told("device_released")]).toEqual([40, []]);
  await call("control_cue_group", { group: "run", action: "stop" });
  await wait(1);
  expect(level("a")).toBe(100);
});

test("Adaptive Lighting does not get back a lamp that a person has set, nor spoil a restore", async () => {
  const both = { ...adapting, options: { lights: ["light.a", "light.b"] } };
  const { call, fade, wait, level, house } = await stage([lamp("a"), lamp("b"), both]);
  await fade("bedroom", 40, 0, 100, RUN);
  await wait(50);
  house.byHand("light.a", { attributes: { brightness: 153 } });
  await wait(1);
  await call("control_cue_group", { group: "run", action: "restore" });
  await wait(200);
  expect([level("a"), level("b")]).toEqual([60, 0]);
});
