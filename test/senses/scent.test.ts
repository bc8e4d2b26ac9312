import { categoriesOf } from "@homie/mcp";
import { expect, test } from "vitest";
import { DIFFUSER, den, type EntityFile, LOAN } from "./devices.js";

const ID = DIFFUSER.entity_id;
const NOT_ADMIN = { env: { HA_TOKEN: "demo-user" } };
const diffuse = (minutes?: number) => ({ action: "diffuse", minutes });

test("diffusers are known by name, by integration or from homie.yaml, and keep their own category", async () => {
  const ids = [
    "fan.aroma",
    "humidifier.oil_diffuser",
    "switch.plug",
    "switch.diffuser_light",
    "fan.ceiling_diffuser",
    "switch.crescent",
  ];
  const entities = [
    ...ids.map((id) => ({ entity_id: id })),
    { entity_id: "switch.genie", platform: "rituals_perfume_genie" },
  ];
  const { bridge } = await den(
    entities,
    "scent: {diffusers: [switch.plug], not_diffusers: [fan.ceiling_diffuser]}",
  );
  const found = bridge.home.entities().map((entity) => `${entity.id} ${categoriesOf(entity).join()}`);
  expect(found.filter((line) => line.endsWith("scent")).toSorted()).toEqual([
    "fan.aroma climate,scent",
    "humidifier.oil_diffuser climate,scent",
    "switch.genie switch,scent",
    "switch.plug switch,scent",
  ]);
});

test("it runs for the time asked, and Homie stays up until then", async () => {
  const { act, wait, state, timeline, told } = await den([DIFFUSER]);
  expect((await act(ID, diffuse(10), LOAN)).text).toMatch(/^Done.*goes off in 10 min/);
  await wait(595);
  expect([state(ID), timeline.idle]).toEqual(["on", false]);
  await wait(10);
  expect([state(ID), timeline.idle, told("device_released")]).toEqual(["off", true, []]);
});

test("repeating the call, cancelling cues or switching off and on gains no time", async () => {
  const { act, call, wait, state } = await den([DIFFUSER]);
  let minutesOn = 0;
  for (let minute = 0; minute < 58; minute++) {
    if (minute % 7 === 6) await act(ID, { action: "turn_off" });
    await act(ID, minute % 2 ? diffuse(600) : { action: "turn_on" });
    await call("cancel_cues", { target: ID });
    await wait(30);
    if (state(ID) === "on") minutesOn += 1;
    await wait(30);
  }
  expect((await act(ID, diffuse())).text).toMatch(/resting.*Try again in/);
  expect(minutesOn).toBe(30);
  await wait(1800);
  expect((await act(ID, diffuse())).text).toContain("goes off in 30 min");
});

test.each([
  ["a sweep of the room", "switch_devices", { state: "on", room: "den" }],
  ["a toggle", "call_tool", { name: ID, arguments: { action: "toggle" } }],
  ["a group", "call_tool", { name: "switch.all", arguments: { action: "turn_on" } }],
  ["a scene", "call_tool", { name: "scene.spa", arguments: { action: "activate" } }],
  ["a script", "call_tool", { name: "script.spa", arguments: { action: "run" } }],
])("switched on by %s, it goes off after its longest time", async (_, tool, args) => {
  const others = [
    { entity_id: "switch.all", members: [ID] },
    { entity_id: "scene.spa", members: [ID] },
    { entity_id: "script.spa" },
  ];
  const { call, wait, state, house } = await den([DIFFUSER, ...others], "scent: {longest: 5 min}", NOT_ADMIN);
  house.hub.bus.listen("call_service", ({ data, context }) => {
    if (data.domain === "script")
      void house.hub.services.call("switch", "turn_on", { entity_id: ID }, context);
  });
  await call(tool, args);
  await wait(290);
  expect(state(ID)).toBe("on");
  await wait(20);
  expect(state(ID)).toBe("off");
});

test("one that a person switched on is theirs, even right after Homie's time", async () => {
  const { act, stop, wait, state, house } = await den([DIFFUSER]);
  await act(ID, diffuse());
  await wait(1801);
  house.byHand(ID, { state: "on" });
  await wait(5);
  expect((await act(ID, diffuse(1), LOAN)).text).toContain("theirs");
  await stop();
  await wait(4000);
  expect(state(ID)).toBe("on");
});

test("with Homie dead, Home Assistant's timer switches it off at the latest time asked", async () => {
  const { act, bridge, wait, state } = await den([DIFFUSER]);
  await act(ID, diffuse(5));
  await act(ID, diffuse(10));
  await wait(1);
  await bridge.close();
  await wait(590);
  expect(state(ID)).toBe("on");
  await wait(20);
  expect(state(ID)).toBe("off");
});

test("with no other timer, it is switched off first thing after a restart, which gains no time", async () => {
  const first = await den([DIFFUSER], "", NOT_ADMIN);
  await first.act(ID, diffuse());
  const before = first.house.calls.length;
  const { wait, house, act } = await first.restart(() => first.wait(1200));
  await wait(0.1);
  expect(house.calls.slice(before)).toMatchObject([{ service: "turn_off", entityIds: [ID] }]);
  expect((await act(ID, diffuse())).text).toContain("goes off in 10 min");
});

test("one that is offline or deaf when its time is up goes off once it can", async () => {
  const { act, wait, state, house } = await den([DIFFUSER], "", NOT_ADMIN);
  await act(ID, diffuse(1));
  house.unplug(ID);
  await wait(3600);
  const mend = house.ignoreCalls(ID);
  house.plugIn(ID);
  await wait(100);
  mend();
  await wait(45);
  expect(state(ID)).toBe("off");
});

test.each<[EntityFile, string[]]>([
  [
    {
      entity_id: "number.den_diffuser_timer",
      state: "0",
      attributes: { min: 0, max: 480, step: 1, unit_of_measurement: "min" },
    },
    ["10", "0"],
  ],
  [
    {
      entity_id: "select.den_diffuser_countdown",
      state: "cancel",
      attributes: { options: ["cancel", "3h", "1h"] },
    },
    ["1h", "cancel"],
  ],
  [{ entity_id: "number.den_diffuser_timer", state: "0", attributes: { min: 0, max: 480 } }, []],
])("its own timer is set and then cleared, if its unit is known: %#", async (timer, expected) => {
  const entities = [DIFFUSER, { ...timer, entity_category: "config" as const }].map((each) => ({
    ...each,
    device: "mist",
  }));
  const { act, wait, sent } = await den(entities);
  await act(ID, diffuse(10));
  await wait(700);
  expect(sent(timer.entity_id).map(({ data }) => String(data.value ?? data.option))).toEqual(expected);
});
