import { days, hours, minutes } from "@homie/core";
import { expect, test } from "vitest";
import { lamp, litLamp, stage } from "./stage.js";

const RUN = { id: "run" };

test("missed cues collapse to the latest for each device", async () => {
  const first = await stage([litLamp("a", 10)]);
  for (const [index, brightness] of [100, 0, 20, 0, 60].entries())
    await first.fade("light.a", brightness, 10 + index, 0, RUN);
  const { wait, house, timeline } = await first.restart(() => first.wait(120));
  await wait(30);
  expect(house.calls.map(({ data }) => data)).toEqual([{ brightness: 153 }]);
  expect(timeline.cues({ ended: true }).map(({ status }) => status)).toEqual([
    "done",
    "dropped",
    "dropped",
    "dropped",
    "dropped",
  ]);
});

test("a sunrise whose start was missed lights the lamp where the clock is, in the colour that was missed", async () => {
  const first = await stage([lamp("a")]);
  await first.call("play_sequence", {
    keyframes: [
      { target: "light.a", at: 10, brightness: 10, color: "3000K" },
      { target: "light.a", at: 10, duration: 100, brightness: 90 },
    ],
  });
  const { wait, house } = await first.restart(() => first.wait(60));
  await wait(0.1);
  expect(house.calls[0]?.data).toEqual({ brightness: 102, color_temp_kelvin: 3000 });
});

test("a stale cue is dropped and reported, and a ramp after it starts from where it would have ended", async () => {
  const first = await stage([litLamp("a", 80), litLamp("b", 80)]);
  await first.fade("bedroom", 10, 60, 60);
  await first.fade("light.b", 90, 120, 3600);
  const { wait, level, call } = await first.restart(() => first.wait(1910));
  await wait(10);
  expect(level("a")).toBe(80);
  expect(Math.abs(level("b") - 40)).toBeLessThan(1);
  const { data } = await call("list_cues", { ended: true, target: "light.a" });
  expect(data.cues).toMatchObject([{ status: "dropped", code: "stale" }]);
});

test("ramps and delays follow a jump of the clock, and what has fired does not fire again", async () => {
  const { fade, wait, clock, level, sent } = await stage([litLamp("a", 10), lamp("b")]);
  await fade("light.a", 90, 0, 3600);
  await fade("light.b", 100, 1700, 0);
  await wait(10);
  clock.jump(minutes(29.5));
  await wait(20);
  expect(Math.abs(level("a") - 40)).toBeLessThan(1);
  clock.jump(minutes(-15));
  await wait(20);
  expect(Math.abs(level("a") - 22.9)).toBeLessThan(1);
  await wait(3000);
  expect([Math.round(level("a")), sent("light.b").length]).toEqual([90, 1]);
});

test("a frozen connection is noticed within 15 s, and the ramp goes on after it", async () => {
  const { fade, wait, house, bridge, level, told } = await stage([litLamp("a", 10)]);
  await fade("light.a", 90, 0, 600, RUN);
  await wait(100);
  house.freeze();
  await wait(15);
  expect(bridge.home.trouble).toBeDefined();
  await wait(145);
  house.thaw();
  await wait(40);
  expect(Math.abs(level("a") - 40)).toBeLessThan(1);
  expect([...told("device_released"), ...told("cue_failed")]).toEqual([]);
});

test("a lamp that Home Assistant's restart has reset rejoins its ramp, and one switched off meanwhile stays off", async () => {
  const guessed = litLamp("c", 10, { attributes: { assumed_state: true } });
  const { fade, wait, house, level } = await stage([litLamp("a", 10), litLamp("b", 10), guessed]);
  await fade("bedroom", 80, 0, 600, RUN);
  await wait(100);
  house.restart();
  house.byHand("light.a", { state: "off" });
  house.byHand("light.b", { attributes: { brightness: 255 } });
  house.byHand("light.c", { state: "off" });
  await wait(510);
  expect(["a", "b", "c"].map(level)).toEqual([0, 80, 80]);
});

test("an idle timeline has no timer, and the past is forgotten in time", async () => {
  const { call, fade, wait, clock, timeline } = await stage([litLamp("a", 10)]);
  await wait(10);
  const timers = clock.pendingTimers();
  await fade("light.a", 80, 5, 60, RUN);
  expect(timeline.idle).toBe(false);
  await wait(90);
  expect([timeline.idle, clock.pendingTimers()]).toEqual([true, timers]);

  clock.jump(days(2) + hours(1));
  await wait(3601);
  await call("set_light", { light: "light.a" });
  expect(timeline.cues({ ended: true })).toHaveLength(1);
  expect(timeline.group("run")).toBeUndefined();
});

test("lamps that fall due together start on time after a jump of the clock, but for one that was cancelled", async () => {
  const { call, fade, wait, clock, level } = await stage([lamp("a"), lamp("b"), lamp("c")]);
  await fade("bedroom", 60, 3600, 0);
  await call("cancel_cues", { target: "light.b" });
  clock.jump(3_000_000);
  await wait(595);
  expect(["a", "b", "c"].map(level)).toEqual([0, 0, 0]);
  await wait(6);
  expect(["a", "b", "c"].map(level)).toEqual([60, 0, 60]);
});

test.each(["hue", "wiz", "ikea"])(
  "after a long outage a wake-up eases back to its curve: %s",
  async (profile) => {
    const first = await stage([litLamp("a", 10, { profile })]);
    await first.fade("light.a", 90, 0, 900, { ...RUN, purpose: "wake_up" });
    await first.wait(30);
    const { wait, level, told } = await first.restart(() => first.wait(570));
    const seen = [level("a")];
    for (let second = 0; second < 75; second++) {
      await wait(1);
      seen.push(level("a"));
    }
    const rises = seen.slice(1).map((now, index) => now - seen[index]!);
    expect(seen[0]).toBeLessThan(15);
    expect(Math.max(...rises)).toBeLessThan(4);
    expect(Math.abs(level("a") - 62.5)).toBeLessThan(2);
    expect(told("device_released")).toEqual([]);
  },
);
