import { OWNER, Store, systemClock } from "@homie/core";
import type { CueEvent } from "@homie/mcp";
import { expect, onTestFinished, test } from "vitest";
import { useRealHome } from "#test/real-home-assistant/use-real-home.js";
import { waitFor } from "#test/support/wait-for.js";
import { rig } from "./rig.js";
import { lamp, litLamp } from "./stage.js";

type Real = Awaited<ReturnType<typeof useRealHome>>;

async function connect(real: Real, store?: Store) {
  const bridge = rig({ at: real, clock: systemClock, store });
  onTestFinished(() => bridge.close());
  const events: CueEvent[] = [];
  bridge.timeline.events.on((event) => events.push(event));
  await bridge.start();
  const call = (name: string, args: object) =>
    bridge.toolbox.call(name, args, { caller: OWNER, meta: {}, signal: new AbortController().signal });
  const told = (type: CueEvent["type"]) => events.filter((event) => event.type === type);
  return { bridge, call, told, ended: () => waitFor("the cues to end", () => bridge.timeline.idle) };
}

const levelsSent = async (real: Real, id: string) =>
  (await real.commands())
    .filter(({ entityId }) => entityId === id)
    .map(({ data }) => Number(data.brightness));

test("a set is observed, and a fade rises to its end on lamps with and without transitions", async () => {
  const white = {
    supported_color_modes: ["color_temp"],
    supported_features: 0,
    min_color_temp_kelvin: 2700,
    max_color_temp_kelvin: 5000,
  };
  const real = await useRealHome({ entities: [lamp("a"), lamp("b", { attributes: white })] });
  const { call, told, ended } = await connect(real);
  const set = await call("set_light", { light: "bedroom", brightness: 5, color: "warm_orange" });
  expect(set.data.devices).toMatchObject([{ status: "done" }, { status: "done" }]);
  await call("schedule_transition", {
    light: "bedroom",
    target_brightness: 80,
    target_color: "4000K",
    delay: 0,
    duration: 4,
  });
  await ended();
  for (const id of ["light.a", "light.b"]) {
    const levels = (await levelsSent(real, id)).filter(Boolean);
    expect(levels.length).toBeGreaterThan(3);
    expect(levels).toEqual(levels.toSorted((a, b) => a - b));
    expect((await real.state(id)).attributes).toMatchObject({ brightness: 204, color_temp_kelvin: 4000 });
  }
  expect([...told("device_released"), ...told("cue_failed")]).toEqual([]);
});

test("a lamp switched off by hand during a fade stays off, and the other goes on", async () => {
  const real = await useRealHome({ entities: [litLamp("a", 10), litLamp("b", 10)] });
  const { call, told, ended } = await connect(real);
  await call("schedule_transition", { light: "bedroom", target_brightness: 80, delay: 0, duration: 5 });
  await waitFor("a few steps", async () => (await levelsSent(real, "light.a")).length > 1);
  await real.byHand("light.a", { state: "off" });
  await ended();
  expect(told("device_released")).toMatchObject([{ cue: { entityId: "light.a" } }]);
  expect([(await real.state("light.a")).state, (await real.state("light.b")).attributes.brightness]).toEqual([
    "off",
    204,
  ]);
});

test("a fade goes on after Homie and then Home Assistant restart, and is restored to its first snapshot", async () => {
  const real = await useRealHome({
    entities: [litLamp("a", 20), { entity_id: "sensor.outside", state: "4" }],
  });
  const store = new Store(":memory:");
  const first = await connect(real, store);
  const { data } = await first.call("play_sequence", {
    keyframes: [{ target: "light.a", at: 0, duration: 8, brightness: 80 }],
  });
  await waitFor("a few steps", async () => (await levelsSent(real, "light.a")).length > 1);
  await first.bridge.close();

  const { call, told, ended } = await connect(real, store);
  await real.restart();
  await ended();
  expect(told("device_released")).toEqual([]);
  await waitFor("the fade's end", async () => (await real.state("light.a")).attributes.brightness === 204);
  await waitFor(
    "the restore",
    async () => !(await call("control_cue_group", { group: data.group, action: "restore" })).isError,
  );
  expect((await real.state("light.a")).attributes.brightness).toBe(51);
});
