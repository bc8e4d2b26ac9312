import { systemClock } from "@homie/core";
import { CUE_GROUP_META, type CueGroupRef } from "@homie/mcp";
import { House, serveHouse } from "@homie/simulator";
import { expect, onTestFinished, test } from "vitest";
import { useRealHome } from "#test/real-home-assistant/use-real-home.js";
import { waitFor } from "#test/support/wait-for.js";
import { OPEN_POLICY } from "#test/timeline/stage.js";
import { startRealTimeBridge } from "#test/toolbox/real-time-bridge.js";
import { AGENT, cover, DIFFUSER, FAN, LOAN, PHONE, thermostat } from "./devices.js";

const CONFIG = `${OPEN_POLICY}haptics: {phones: {notify.mobile_app_pixel: {}}, quiet_hours: []}`;
const TIMER = {
  entity_id: "number.mist_timer",
  device: "mist",
  state: "0",
  attributes: { min: 0, max: 480, step: 1, unit_of_measurement: "min" },
};

async function start() {
  const real = await useRealHome({
    entities: [
      thermostat({ temperature: 66, min_temp: 45, max_temp: 95 }),
      FAN,
      cover("blind", "blind"),
      { ...DIFFUSER, device: "mist" },
      TIMER,
      PHONE,
    ],
  });
  const { bridge } = await startRealTimeBridge({
    env: { HA_URL: real.url, HA_TOKEN: real.token },
    config: CONFIG,
  });
  const act = (name: string, args: object, group: CueGroupRef = LOAN) =>
    bridge.toolbox.call(
      "call_tool",
      { name, arguments: args },
      { caller: AGENT, meta: { [CUE_GROUP_META]: group }, signal: new AbortController().signal },
    );
  return { real, bridge, act };
}

test("a run borrows a Fahrenheit home's climate, buzzes a phone, and gives everything back", async () => {
  const { real, bridge, act } = await start();
  const look = async () => {
    const [heating, fan, blind, diffuser] = await Promise.all(
      ["climate.den", "fan.den", "cover.blind", DIFFUSER.entity_id].map((id) => real.state(id)),
    );
    return [
      heating?.state,
      heating?.attributes.temperature,
      fan?.attributes.percentage,
      blind?.attributes.current_position,
      diffuser?.state,
    ].join();
  };
  await act("climate.den", { action: "set_hvac_mode", hvac_mode: "cool" });
  await act("climate.den", { action: "change_temperature", to: "20 C" });
  await act("fan.den", { action: "set_speed", speed: 100 });
  await act("cover.blind", { action: "close" });
  await act(DIFFUSER.entity_id, { action: "diffuse", minutes: 10 });
  await act("phone.pixel", { action: "vibrate", pattern: "long" });
  expect(await look()).toBe("cool,68,75,0,on");
  expect(await real.commands()).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ entityId: TIMER.entity_id, data: { value: 10 } }),
      expect.objectContaining({
        entityId: PHONE.entity_id,
        data: expect.objectContaining({ data: expect.objectContaining({ vibrationPattern: "0, 900" }) }),
      }),
    ]),
  );
  await bridge.timeline.stopGroup(LOAN.id);
  await waitFor("everything to be back", async () => (await look()) === "heat,66,0,70,off");
});

test("with Homie gone, Home Assistant's own timer switches a diffuser off, at the later of two times", async () => {
  const { real, bridge, act } = await start();
  await act(DIFFUSER.entity_id, { action: "diffuse", minutes: 2 / 60 });
  const askedAt = Date.now();
  await act(DIFFUSER.entity_id, { action: "diffuse", minutes: 6 / 60 });
  // Answered only once what was sent before it has been read.
  await bridge.home.send({ type: "get_config" });
  await bridge.close();
  const off = await waitFor("the timer", async () =>
    (await real.commands()).find(({ service }) => service === "turn_off"),
  );
  expect(off.entityId).toBe(DIFFUSER.entity_id);
  expect(off.at - askedAt).toBeGreaterThan(6000);
});

test("its camera gives a picture, and joined speakers show their leader, as in the simulator", async () => {
  const speakers = ["media_player.a", "media_player.b"];
  const home = {
    entities: [
      { entity_id: "camera.porch" },
      ...speakers.map((id) => ({
        entity_id: id,
        state: id === speakers[0] ? "playing" : "idle",
        attributes: { supported_features: 524_288 },
      })),
    ],
  };
  const real = await useRealHome(home);
  const house = new House({ home, clock: systemClock });
  const served = await serveHouse(house);
  onTestFinished(() => served.close().then(() => house.close()));
  const join = { entity_id: "media_player.a", group_members: ["media_player.b"] };
  await real.command({ type: "call_service", domain: "media_player", service: "join", service_data: join });
  await house.automation("media_player", "join", join);
  for (const [url, hub] of [
    [real.url, real],
    [served.url, house],
  ] as const) {
    const picture = await fetch(url + String((await hub.state("camera.porch")).attributes.entity_picture));
    expect((await picture.text()).slice(0, 6)).toBe("GIF89a");
    expect(await hub.state("media_player.b")).toMatchObject({
      state: "playing",
      attributes: { group_members: speakers },
    });
  }
});
