import { expect, test } from "vitest";
import { lamp, litLamp, speaker, stage } from "./stage.js";

const RUN = { id: "run" };
const curve = (from: number, to: number, share: number) =>
  (from ** 0.5 + (to ** 0.5 - from ** 0.5) * share) ** 2;

test.each([
  ["hue", 0, 60],
  ["hue", 5, 60],
  ["govee", 5, 120],
])("a ten-minute sunrise on %s from %i percent keeps to its curve", async (profile, from, mostCommands) => {
  const { call, fade, wait, level, house } = await stage([lamp("a", { profile })]);
  if (from) await call("set_light", { light: "light.a", brightness: from });
  await fade("light.a", 80, 0, 600);
  for (let second = 1; second <= 600; second += 1) {
    await wait(1);
    expect(Math.abs(level("a") - curve(from, 80, second / 600))).toBeLessThan(2);
  }
  expect(house.calls.length).toBeLessThanOrEqual(mostCommands);
  expect(level("a")).toBe(80);
});

test("steps are at most 10 s apart, and none repeats the last", async () => {
  const { fade, wait, sent } = await stage([litLamp("a", 20)]);
  await fade("light.a", 100, 0, 600);
  await wait(700);
  const steps = sent("light.a");
  for (const [index, step] of steps.slice(1).entries()) {
    expect(step.at - steps[index]!.at).toBeLessThanOrEqual(10_000);
    expect(step.data.brightness).toBeGreaterThan(Number(steps[index]!.data.brightness));
  }
});

test.each([undefined, 1000])(
  "a ramp made together with a set (transition %s) starts from the set's value",
  async (transition) => {
    const { call, fade, wait, level, told } = await stage([litLamp("a", 100, { profile: "tuya" })]);
    await Promise.all([
      call("set_light", { light: "light.a", brightness: 20, transition }),
      fade("light.a", 80, 0, 600),
    ]);
    await wait(5);
    expect(Math.abs(level("a") - 20)).toBeLessThan(1);
    await wait(600);
    expect(told("cue_ended")).toHaveLength(2);
  },
);

test.each([-0.004, 0, 0.004])(
  "consecutive ramps chain when the second starts %f s from the end of the first",
  async (offset) => {
    const { fade, wait, level, told } = await stage([litLamp("a", 5)]);
    await fade("light.a", 40, 0, 300);
    await fade("light.a", 90, 300 + offset, 300);
    await wait(450);
    expect(Math.abs(level("a") - curve(40, 90, 0.5))).toBeLessThan(0.6);
    await wait(160);
    expect(told("cue_ended").map(({ report }) => report.status)).toEqual(["done", "done"]);
  },
);

test("a newer ramp takes over from the current value with no jump", async () => {
  const { fade, wait, level, told } = await stage([litLamp("a", 10)]);
  await fade("light.a", 100, 0, 600);
  await wait(305);
  let last = level("a");
  await fade("light.a", 10, 0, 100);
  for (let second = 0; second < 110; second += 1) {
    await wait(1);
    expect(Math.abs(level("a") - last)).toBeLessThan(1);
    last = level("a");
  }
  expect(Math.round(last)).toBe(10);
  expect(told("cue_cancelled")).toMatchObject([{ report: { code: "superseded" } }]);
});

test("a direct call takes only its own channels from a ramp", async () => {
  const { call, wait, house } = await stage([litLamp("a", 10)]);
  await call("schedule_transition", {
    light: "light.a",
    target_brightness: 90,
    target_color: "5000K",
    delay: 0,
    duration: 100,
  });
  await wait(33);
  await call("set_light", { light: "light.a", brightness: 20 });
  await wait(100);
  expect(house.physical("light.a")).toMatchObject({ brightness: 20, color: { kelvin: 5000 } });
});

test.each(["hue", "z2m", "govee"])(
  "a fade to 0 on %s stays lit on the way, and a colour ramp does not relight it",
  async (profile) => {
    const { call, fade, wait, level, told } = await stage([litLamp("a", 60, { profile })]);
    await call("schedule_transition", { light: "light.a", target_color: "red", delay: 0, duration: 300 });
    await fade("light.a", 0, 0, 100);
    await wait(94);
    expect(level("a")).toBeGreaterThan(0);
    await wait(7);
    for (let second = 0; second < 30; second += 1) {
      expect(level("a")).toBe(0);
      await wait(1);
    }
    expect([...told("device_released"), ...told("cue_failed")]).toEqual([]);
  },
);

test("an on/off lamp comes on late in a sunrise", async () => {
  const group = { id: "run", purpose: "wake_up" } as const;
  const { call, fade, wait, level, house } = await stage([
    lamp("a", { attributes: { supported_color_modes: ["onoff"] } }),
  ]);
  expect((await call("set_light", { light: "light.a", brightness: 5 }, { group })).text).toContain(
    "only on or off",
  );
  await fade("light.a", 80, 0, 600, group);
  await wait(400);
  expect(level("a")).toBe(0);
  await wait(200);
  expect([level("a"), house.calls.length]).toEqual([100, 1]);
});

test("at speed 60 ten minutes take ten seconds, in a good number of steps", async () => {
  const { fade, wait, level, sent } = await stage([litLamp("a", 5), litLamp("b", 5, { profile: "govee" })]);
  await fade("bedroom", 80, 60, 600, { id: "run", speed: 60 });
  await wait(0.9);
  expect(sent("light.a")).toEqual([]);
  await wait(10.2);
  expect([level("a"), level("b")]).toEqual([80, 80]);
  expect(Math.min(sent("light.a").length, sent("light.b").length)).toBeGreaterThanOrEqual(20);
});

const device = (entity_id: string, state: string, attributes: Record<string, unknown>) => ({
  entity_id,
  area: "bedroom",
  state,
  attributes,
});

test.each([
  ["volume", speaker(), 45, "volume_level", 0.3, 0.45],
  [
    "position",
    device("cover.blind", "closed", { current_position: 0, supported_features: 15 }),
    100,
    "current_position",
    50,
    100,
  ],
  [
    "fan_speed",
    device("fan.fan", "on", { percentage: 25, percentage_step: 25, supported_features: 49 }),
    75,
    "percentage",
    50,
    75,
  ],
  [
    "temperature",
    device("climate.heat", "heat", { temperature: 16, supported_features: 1 }),
    20,
    "temperature",
    18,
    20,
  ],
])("%s ramps, with no command sent twice", async (level, entity, to, attribute, halfWay, end) => {
  const { call, wait, house, sent, told } = await stage([entity]);
  expect(
    (await call("ramp_level", { target: "bedroom", level, to, duration: 600 }, { group: RUN })).isError,
  ).toBeUndefined();
  await wait(303);
  expect(house.state(entity.entity_id).attributes[attribute]).toBeCloseTo(
    halfWay,
    level === "position" ? -1 : 1,
  );
  await wait(400);
  expect(house.state(entity.entity_id).attributes[attribute]).toBe(end);
  const commands = sent(entity.entity_id).map(({ data }) => JSON.stringify(data));
  expect(new Set(commands).size).toBe(commands.length);
  expect(told("cue_ended")).toMatchObject([{ report: { status: "done" } }]);
});

test("a direct call on a busy bridge goes at once", async () => {
  const names = Array.from({ length: 20 }, (_, index) => `hue_${index}`);
  const hall = lamp("hall", { profile: "hue", area: "hall" });
  const { call, wait, clock, house } = await stage([
    ...names.map((name) => litLamp(name, 50, { profile: "hue" })),
    hall,
  ]);
  await call("play_effect", { light: "bedroom", effect: "color_cycle" });
  await wait(5.03);
  const startedAt = clock.now();
  await call("set_light", { light: "hall", brightness: 50 });
  expect(clock.now()).toBe(startedAt);
  await wait(5);
  expect(house.overloads).toEqual([]);
});

test("a lamp that comes back rejoins at the clock's position, even after its ramp has ended", async () => {
  const { fade, wait, house, level, events } = await stage([litLamp("a", 10), litLamp("b", 10)]);
  await fade("bedroom", 90, 0, 600, RUN);
  await wait(100);
  for (const id of ["light.a", "light.b"]) house.unplug(id);
  await wait(190);
  house.plugIn("light.a", { state: "on", attributes: { brightness: 255 } });
  await wait(10);
  expect(Math.abs(level("a") - 40)).toBeLessThan(1);
  await wait(400);
  house.plugIn("light.b");
  await wait(1);
  expect(Math.round(level("b"))).toBe(90);
  const about = (id: string) =>
    events
      .filter(({ cue }) => cue.entityId === id)
      .map(({ type }) => type)
      .slice(2, 5);
  expect(about("light.a")).toEqual(["device_lost", "device_rejoined", "cue_ended"]);
  expect(about("light.b")).toEqual(["device_lost", "cue_failed", "device_rejoined"]);
});

test("steps that keep failing are tried three times before the owner is told, and the lamp can still rejoin", async () => {
  const { fade, wait, house, level, told } = await stage([litLamp("a", 10)]);
  await fade("light.a", 90, 0, 300, { id: "run", agent: "lux" });
  await wait(99);
  const [mend, before] = [house.failCalls("light.a"), house.calls.length];
  await wait(5);
  expect(house.calls.length - before).toBe(3);
  expect(told("device_lost")).toMatchObject([
    { cue: { agent: "lux" }, report: { code: "home_assistant_error" } },
  ]);
  mend();
  await wait(200);
  expect([Math.round(level("a")), told("device_rejoined").length]).toEqual([90, 1]);
});

test("a bulb that Home Assistant answers for, but that ignores its steps, is reported before its ramp ends", async () => {
  const { fade, wait, house, level, told } = await stage([litLamp("a", 10)]);
  await fade("light.a", 90, 0, 600, RUN);
  await wait(200);
  const mend = house.ignoreCalls("light.a");
  await wait(80);
  expect(told("device_lost")).toMatchObject([{ report: { code: "no_response" } }]);
  mend();
  await wait(330);
  expect([Math.round(level("a")), told("device_rejoined").length, told("device_released")]).toEqual([
    90,
    1,
    [],
  ]);
});
