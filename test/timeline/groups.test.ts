import type { Caller } from "@homie/core";
import { expect, test } from "vitest";
import { callRequest, lamp, litLamp, speaker, stage } from "./stage.js";

const RUN = { id: "run" };
const client = (scope: Caller["scope"]): { caller: Caller } => ({
  caller: { name: "guest", kind: "client", scope },
});

async function sunrise() {
  const set = await stage([litLamp("a", 10)]);
  await set.fade("light.a", 90, 0, 600, RUN);
  await set.fade("light.a", 20, 900, 0, RUN);
  await set.wait(300);
  return set;
}

test("a paused group stands still, across a restart, and goes on from there", async () => {
  const first = await sunrise();
  await first.call("control_cue_group", { group: "run", action: "pause" });
  const { wait, level, call, house } = await first.restart(() => first.wait(3000));
  const calls = house.calls.length;
  await wait(600);
  expect(house.calls).toHaveLength(calls);
  await call("control_cue_group", { group: "run", action: "resume" });
  await wait(150);
  expect(Math.abs(level("a") - 62.5)).toBeLessThan(1);
  await wait(449);
  expect(Math.round(level("a"))).toBe(90);
  await wait(2);
  expect(level("a")).toBe(20);
});

test("five more minutes stretch the playing ramp with no jump, and move what follows", async () => {
  const { call, wait, level } = await sunrise();
  await call("control_cue_group", { group: "run", action: "shift", seconds: 300 });
  await wait(10);
  expect(Math.abs(level("a") - 41)).toBeLessThan(1);
  await wait(290);
  expect(Math.abs(level("a") - 62.5)).toBeLessThan(1.5);
  await wait(590);
  expect(Math.round(level("a"))).toBe(90);
  await wait(11);
  expect(level("a")).toBe(20);
});

test("skipping ahead lands on the latest cue that was skipped", async () => {
  const { call, wait, level, house, timeline } = await sunrise();
  const calls = house.calls.length;
  await call("control_cue_group", { group: "run", action: "shift", seconds: -3600 });
  await wait(20);
  expect([level("a"), house.calls.length - calls, timeline.idle]).toEqual([20, 1, true]);
});

test("a stopped group leaves its lamps, and takes no more cues, even if the stop came first", async () => {
  const { call, fade, wait, level, timeline, clock } = await sunrise();
  await call("control_cue_group", { group: "run", action: "stop" });
  await wait(1000);
  expect(Math.abs(level("a") - 40)).toBeLessThan(2);
  await clock.until(timeline.stopGroup("early"));
  for (const id of ["run", "early"])
    expect((await fade("light.a", 5, 0, 0, { id })).text).toContain("group_stopped");
});

test("a restore puts back each kind of device once, but never unlocks, and leaves what a person changed", async () => {
  const others = [
    { entity_id: "switch.plug", state: "off" },
    { entity_id: "lock.door", state: "unlocked" },
  ];
  const { call, play, wait, house, level } = await stage([
    litLamp("a", 40),
    litLamp("b", 40),
    speaker(),
    ...others,
  ]);
  await call("set_light", { light: "bedroom", brightness: 100, color: "green" }, { group: RUN });
  await call("ramp_level", { target: "bedroom", level: "volume", to: 30, duration: 0 }, { group: RUN });
  await play([callRequest("switch.plug", "turn_on"), callRequest("lock.door", "lock")], RUN);
  await wait(20);
  house.byHand("light.b", { attributes: { brightness: 51 } });
  await wait(1);
  const { data } = await call("control_cue_group", { group: "run", action: "restore" });
  expect(data.devices).toMatchObject([
    { entity_id: "light.a", status: "done" },
    { entity_id: "light.b", code: "released" },
    { entity_id: "media_player.speaker", status: "done" },
    { entity_id: "switch.plug", status: "done" },
    { entity_id: "lock.door", status: "failed" },
  ]);
  expect([level("a"), level("b"), house.physical("media_player.speaker").volume]).toEqual([40, 20, 15]);
  expect([house.state("switch.plug").state, house.state("lock.door").state]).toEqual(["off", "locked"]);

  await call("set_light", { light: "light.a", brightness: 80 });
  await call("control_cue_group", { group: "run", action: "restore" });
  expect(level("a")).toBe(80);
});

test("cues are listed in pages, and the id that a room's call returns cancels all of it", async () => {
  const { call, fade, timeline, bridge } = await stage(
    Array.from({ length: 25 }, (_, index) => lamp(`l${index}`)),
  );
  const { data } = await fade("bedroom", 50, 60, 30);
  const page = await call("list_cues", {});
  expect(page.data).toMatchObject({ total: 25, next_cursor: "20" });
  expect((page.data.cues as unknown[])[0]).toMatchObject({
    change: "ramp to brightness 50% over 30 s",
    starts_at: expect.stringMatching(/[+-]\d\d:\d\d$/),
  });
  expect((await call("list_cues", { cursor: "20" })).data.cues).toHaveLength(5);

  expect((await call("cancel_cues", {})).isError).toBe(true);
  expect((await call("cancel_cues", { cue_ids: ["cue_0"] })).text).toContain("not_found");
  expect((await call("cancel_cues", { cue_ids: [data.cue_id] })).data.total).toBe(25);
  expect(timeline.idle).toBe(true);
  expect(bridge.audit.read({ about: "Cancelled", limit: 5 })).toMatchObject([
    { caller: "owner", outcome: "cancelled" },
  ]);
});

test("a caller lists, cancels and controls only what is within its scope", async () => {
  const { call, fade, timeline } = await stage([lamp("a"), lamp("b", { area: "hall" })]);
  const ids: unknown[] = [];
  for (const light of ["light.a", "light.b"]) ids.push((await fade(light, 50, 60, 30, RUN)).data.cue_id);
  const hall = client({ rooms: ["hall"] });
  expect((await call("list_cues", {}, hall)).data.cues).toMatchObject([{ entity_id: "light.b" }]);
  expect((await call("control_cue_group", { group: "run", action: "stop" }, hall)).text).toContain(
    "forbidden",
  );
  for (const outsider of [client({ readOnly: true }), client({ categories: ["audio"] })]) {
    expect((await call("list_cues", {}, outsider)).data.total).toBe(0);
    expect((await call("cancel_cues", { cue_ids: ids }, outsider)).isError).toBe(true);
    expect((await call("control_cue_group", { group: "run", action: "stop" }, outsider)).isError).toBe(true);
  }
  await call("cancel_cues", { all: true }, hall);
  expect(timeline.cues()).toMatchObject([{ entityId: "light.a" }]);
});

test("restoring an old group leaves the lamp that a newer one is playing", async () => {
  const { call, fade, wait, level } = await stage([lamp("a"), lamp("b")]);
  await fade("bedroom", 30, 0, 10, { id: "old" });
  await wait(60);
  await fade("light.a", 80, 0, 600, { id: "new" });
  await fade("light.b", 80, 8 * 3600, 600, { id: "tomorrow" });
  await wait(60);
  const { data } = await call("control_cue_group", { group: "old", action: "restore" });
  expect(data.devices).toMatchObject([{ status: "unchanged", code: "superseded" }, { status: "done" }]);
  await wait(600);
  expect([level("a"), level("b")]).toEqual([80, 0]);
});

test.each([
  ["control_cue_group", { group: "run", action: "stop" }],
  ["cancel_cues", { group: "run" }],
])("%s in mid-celebration gives each lamp its light back", async (tool, args) => {
  const { call, wait, level } = await stage([litLamp("a", 20), lamp("b")]);
  await call(
    "play_effect",
    { light: "bedroom", effect: "celebration", duration: 30, brightness: 100 },
    { group: RUN },
  );
  await wait(5);
  expect(level("b")).toBeGreaterThan(0);
  await call(tool, args);
  await wait(2);
  expect([level("a"), level("b")]).toEqual([20, 0]);
});
