import { colorDistance, parseColor } from "@homie/core";
import { readLevels } from "@homie/mcp";
import { expect, test } from "vitest";
import { lamp, litLamp, speaker, stage } from "./stage.js";

const RUN = { id: "run" };

test("a lamp on in 60 s gets no call before, exactly one then, and none if cancelled", async () => {
  const { fade, call, wait, house, level } = await stage([lamp("a"), lamp("b")]);
  await fade("light.a", 100, 60, 0);
  const { data } = await fade("light.b", 100, 60, 0);
  await call("cancel_cues", { cue_ids: [data.cue_id] });
  await wait(59.9);
  expect(house.calls).toEqual([]);
  await wait(0.1);
  expect(level("a")).toBe(100);
  await wait(120);
  expect(house.calls.map((made) => made.entityIds)).toEqual([["light.a"]]);
});

test("a light that goes off 2 s after our step, carrying our context, stays off", async () => {
  const { fade, wait, house, level, told, sent } = await stage([litLamp("a", 10)]);
  await fade("light.a", 90, 0, 300);
  await fade("light.a", 100, 300, 60);
  await wait(100.1);
  const ours = house.state("light.a").context.id;
  await wait(1.9);
  house.byHand("light.a", { state: "off" });
  expect(house.state("light.a").context.id).toBe(ours);
  const before = sent("light.a").length;
  await wait(400);
  expect([level("a"), sent("light.a").length, told("device_released").length]).toEqual([0, before, 1]);
});

test("a bulb that reports the target, a value in between, then the target is not a person", async () => {
  const { call, fade, wait, level, told, bridge } = await stage([litLamp("a", 5, { profile: "z2m" })]);
  const reports: number[] = [];
  bridge.home.events.on(
    (event) => event.type === "state" && reports.push(Math.round(readLevels(event.entity).brightness!)),
  );
  await call("set_light", { light: "light.a", brightness: 90, transition: 4000 }, { group: RUN });
  await fade("light.a", 20, 5, 60, RUN);
  await wait(80);
  expect(reports[0]).toBe(90);
  expect(reports[1]).toBeLessThan(60);
  expect(told("device_released")).toEqual([]);
  expect(level("a")).toBe(20);
});

test("a bulb that never reports below 10% is not a person, and is not retried", async () => {
  const { call, fade, wait, told, sent } = await stage([litLamp("a", 60, { profile: "wiz" })]);
  await call("set_light", { light: "light.a", brightness: 2 }, { group: RUN });
  await wait(60);
  expect(sent("light.a")).toHaveLength(1);
  await fade("light.a", 30, 0, 60, RUN);
  await fade("light.a", 1, 60, 60, RUN);
  await wait(121);
  const count = sent("light.a").length;
  await wait(120);
  expect(sent("light.a")).toHaveLength(count);
  expect([...told("device_released"), ...told("cue_failed")]).toEqual([]);
  expect(told("cue_ended")).toHaveLength(3);
});

test("a speaker that reads back one point low is not a person, and is not retried", async () => {
  const { call, wait, told, sent } = await stage([speaker({ profile: "speaker_reads_low" })]);
  await call(
    "ramp_level",
    { target: "bedroom", level: "volume", from: 15, to: 40, duration: 480 },
    { group: RUN },
  );
  await wait(600);
  const volumes = sent("media_player.speaker").map(({ data }) => data.volume_level);
  expect(volumes.at(-1)).toBe(0.4);
  expect(new Set(volumes).size).toBe(volumes.length);
  expect(told("device_released")).toEqual([]);
  expect(told("cue_ended")[0]?.report.status).toBe("done");
});

test("a sunrise on a bulb that cannot fade colour and brightness together has no jump, and reaches both ends", async () => {
  const { call, wait, house, level } = await stage([lamp("a", { profile: "ikea" })]);
  await call("set_light", { light: "light.a", brightness: 5, color: "warm_orange" });
  await call("schedule_transition", {
    light: "light.a",
    target_brightness: 80,
    target_color: "4000K",
    delay: 0,
    duration: 600,
  });
  let last = house.physical("light.a");
  for (let second = 0; second <= 600; second += 1) {
    await wait(1);
    const now = house.physical("light.a");
    expect(Math.abs(now.brightness! - last.brightness!)).toBeLessThan(1.7);
    expect(colorDistance(now.color!, last.color!)).toBeLessThan(0.02);
    last = now;
  }
  expect([level("a"), last.color]).toEqual([80, { kelvin: 4000 }]);
});

test("three lamps with long, short and no native fades are level half-way through 30 minutes", async () => {
  const lamps = ["hue", "wled", "govee"];
  const { fade, wait, level } = await stage(lamps.map((profile) => litLamp(profile, 10, { profile })));
  await fade("bedroom", 90, 0, 1800);
  await wait(900);
  for (const name of lamps) expect(Math.abs(level(name) - 40)).toBeLessThan(1.5);
});

test.each(["hue", "zha", "wiz", "polled"])(
  "a sunrise on a %s lamp that was last at full and is off is never bright early",
  async (profile) => {
    const { call, house, wait, level } = await stage([litLamp("a", 100, { profile })]);
    house.byHand("light.a", { state: "off" });
    await wait(30);
    await call("schedule_transition", {
      light: "bedroom",
      target_brightness: 80,
      target_color: "warm_white",
      delay: 0,
      duration: 600,
    });
    for (let tenth = 0; tenth < 300; tenth += 1) {
      expect(level("a")).toBeGreaterThan(0);
      expect(level("a")).toBeLessThan(11);
      await wait(0.1);
    }
    await wait(600);
    expect(level("a")).toBe(80);
  },
);

test("a lamp that is switched off while a step is in flight ends off", async () => {
  const { fade, wait, house, level, sent } = await stage([litLamp("a", 10)]);
  house.slowCalls("light.a", 800);
  await fade("light.a", 90, 0, 300);
  await wait(100.3);
  const before = sent("light.a").length;
  house.byHand("light.a", { state: "off" });
  await wait(300);
  expect(level("a")).toBe(0);
  expect(
    sent("light.a")
      .slice(before)
      .map(({ service }) => service),
  ).toEqual(["turn_on", "turn_off"]);
});

test("20 lamps on one bridge flicker at 10 commands a second at most, and nothing arrives after the stop", async () => {
  const names = Array.from({ length: 20 }, (_, index) => `hue_${index}`);
  const { call, wait, house, sent } = await stage(names.map((name) => litLamp(name, 50, { profile: "hue" })));
  await call("play_effect", { light: "bedroom", effect: "flicker" }, { group: RUN });
  await wait(30);
  await call("control_cue_group", { group: "run", action: "stop" });
  const times = house.commands.map(({ at }) => at);
  await wait(60);
  expect(house.commands).toHaveLength(times.length);
  expect(house.overloads).toEqual([]);
  expect(Math.min(...times.slice(10).map((at, index) => at - times[index]!))).toBeGreaterThanOrEqual(1000);
  for (const name of names) expect(sent(`light.${name}`).length).toBeGreaterThan(5);
});

test("one of three flickering lamps that is set to blue by hand stays blue, and the others go on", async () => {
  const { call, wait, house, sent } = await stage(["a", "b", "c"].map((name) => litLamp(name, 50)));
  await call(
    "play_effect",
    { light: "bedroom", effect: "flicker", colors: ["deep_orange", "amber"] },
    { group: RUN },
  );
  await wait(10.1);
  house.byHand("light.b", { attributes: { rgb_color: [0, 0, 255] } });
  const counts = () => ["a", "b", "c"].map((name) => sent(`light.${name}`).length);
  const before = counts();
  await wait(20);
  expect(counts().map((count, index) => count > before[index]!)).toEqual([true, false, true]);
  expect(colorDistance(house.physical("light.b").color!, parseColor("blue"))).toBeLessThan(0.02);
});

test("after Home Assistant and then Homie restart at minute 10 of 30, the fade goes on, with the first snapshot", async () => {
  const first = await stage([litLamp("a", 10)]);
  await first.fade("light.a", 90, 0, 1800, RUN);
  await first.wait(600);
  first.house.restart({ downMs: 40_000 });
  await first.wait(60);
  const { wait, level, call, told } = await first.restart(() => first.wait(60));
  await wait(180);
  expect(Math.abs(level("a") - 40)).toBeLessThan(1);
  expect([...first.told("device_released"), ...told("device_released")]).toEqual([]);
  await call("control_cue_group", { group: "run", action: "restore" });
  expect(Math.round(level("a"))).toBe(10);
});

test.each([
  ["saw it white", true, 4000],
  ["never saw it lit", false, 2700],
])(
  "a lamp that was off ends off after a green run, and comes on white, when Homie %s",
  async (_, wasLit, kelvin) => {
    const attributes = { color_mode: "color_temp", color_temp_kelvin: 4000 };
    const first = await stage([wasLit ? litLamp("a", 70, { attributes }) : lamp("a", { attributes })]);
    first.house.byHand("light.a", { state: "off" });
    await first.wait(1);
    const { call, wait, house, level } = await first.restart();
    await call("set_light", { light: "light.a", brightness: 30, color: "green" }, { group: RUN });
    await call("control_cue_group", { group: "run", action: "restore" });
    await wait(30);
    expect(level("a")).toBe(0);
    house.byHand("light.a", { state: "on" });
    expect(house.physical("light.a").color).toEqual({ kelvin });
  },
);
