import { minutes, seconds } from "@homie/core";
import { describe, expect, it } from "vitest";
import { device, homeWith, startHome } from "./home.js";

type Expected = Record<string, string | Record<string, unknown>>;

const kitchen = (state: Expected[string]): Expected => ({ "light.counter": state, "light.kitchen": state });

const ORDERS: [text: string, Expected, room?: string][] = [
  ["Dim the kitchen to 30", kitchen({ brightness: 77 })],
  ["could you dim the kitchen lights by ten percent, please?", kitchen({ brightness: 102 })],
  ["kitchen lights to the max", kitchen({ brightness: 255 })],
  ["make the counter strip red", { "light.counter": { rgb_color: [255, 0, 0] } }],
  ["set the lights to 3000 kelvin", kitchen({ color_temp_kelvin: 3000 }), "Kitchen"],
  ["all lights off except the hall", { ...kitchen("off"), "light.guest": "off" }],
  ["turn off the downstairs lights but not the counter strip and the hall", { "light.kitchen": "off" }],
  ["lights out", kitchen("off"), "Kitchen"],
  ["turn on the bedroom lights", { "light.bedroom": "on" }],
  ["turn on the office and bedroom lights", { "light.bedroom": "on", "light.office": "on" }],
  ["play corner light on", { "light.play": "on" }],
  ["turn on the lounge lights", { "light.play": "on" }],
  ["turn on the garden lights", { "switch.garden": "on" }],
  ["it's too dark in here", { "light.office": "on" }, "Office"],
  ["the kitchen is way too bright", kitchen({ brightness: 77 })],
  ["in the office, turn on the lamp and the fan", { "fan.office": "on", "light.office": "on" }],
  ["close the bedroom blinds and turn on the lamp", { "cover.blind": "closed", "light.bedroom": "on" }],
  ["turn on the fan, then set it to 40%", { "fan.office": { percentage: 40 } }],
  ["make me a coffee", { "switch.coffee": "on" }],
  ["close the blinds halfway", { "cover.blind": { current_position: 50 } }],
  ["open the garage", { "cover.garage": "open" }],
  ["lock the front door", { "lock.front": "locked" }],
  ["water the garden", { "valve.garden": "open" }],
  ["set the thermostat to twenty two degrees", { "climate.hall": { temperature: 22 } }],
  ["turn the heating up", { "climate.hall": { temperature: 21 } }],
  ["set the thermostat to eco mode", { "climate.hall": { preset_mode: "eco" } }],
  ["pause the music", { "media_player.kitchen": "paused" }],
  ["turn the volume down 15%", { "media_player.kitchen": { volume_level: 0.25 } }],
  ["mute the speaker", { "media_player.kitchen": { is_volume_muted: true } }],
  ["skip this song", { "media_player.kitchen": { media_track: 2 } }],
  ["vacuum the living room", { "vacuum.robot": "cleaning" }],
  ["mow the lawn", { "lawn_mower.robot": "mowing" }],
  ["add eggs, tea and jam to the shopping list", { "todo.shopping": "5" }],
  ["tick milk off my list", { "todo.shopping": "1" }],
  ["if it is above 25 in the office, turn its fan on", { "fan.office": "on" }],
  ["if the office temperature is below 25 turn on the fan", {}],
  ["lock the front door if it's unlocked", { "lock.front": "locked" }],
  ["if it's raining, close the blinds", {}],
];

describe("an order changes what it names, and nothing else", () => {
  it.each(ORDERS)("%s", async (text, expected, room) => {
    const { say, house, clock, touched } = await startHome();
    const { outcome, reply } = await say(text, { room });
    await clock.advance(minutes(1));
    expect(outcome, reply).toBe(Object.keys(expected).length > 0 ? "done" : "answered");
    expect(touched()).toEqual(Object.keys(expected).sort());
    for (const [id, wanted] of Object.entries(expected))
      expect(house.state(id)).toMatchObject(
        typeof wanted === "string" ? { state: wanted } : { attributes: wanted },
      );
  });
});

it("starts a scene or a script by its whole name only", async () => {
  const { say } = await startHome();
  expect((await say("turn on the cat")).outcome).toBe("refused");
  expect((await say("activate the dinner scene")).reply).toBe("Activated Dinner.");
  expect((await say("run feed the cat")).reply).toBe("Started Feed The Cat.");
});

it("does not slip from a device that cannot do it to one with a like name", async () => {
  const home = homeWith(
    device("sensor.dishwasher", "Dishwasher", "Kitchen", "idle"),
    device("switch.child", "Dishwasher Eco Wash", "Kitchen", "on"),
  );
  const { say, touched } = await startHome({ home });
  expect(await say("turn off the dishwasher")).toMatchObject({ outcome: "refused", code: "unsupported" });
  expect((await say("dim the hall light to 20%")).reply).toBe("Hall Light can't do that.");
  expect(touched()).toEqual([]);
});

it("does none of a request if one part of it fits nothing", async () => {
  const { say, touched } = await startHome();
  expect((await say("turn off the kitchen lights and the garage fan")).code).toBe("unknown_target");
  expect((await say("all lights off except the pantry")).outcome).toBe("refused");
  expect(touched()).toEqual([]);
});

it("keeps an exception that sits inside a group", async () => {
  const group = {
    entity_id: "light.all",
    name: "House Group",
    area: "Kitchen",
    members: ["light.kitchen", "light.hall"],
  };
  const { say, house } = await startHome({ home: homeWith(group) });
  await say("turn off all the lights except the hall");
  expect([house.state("light.kitchen").state, house.state("light.hall").state]).toEqual(["off", "on"]);
});

describe("time", () => {
  it("waits, and can be taken back", async () => {
    const { say, house, clock } = await startHome();
    house.byHand("fan.office", { state: "on" });
    expect((await say("turn the fan off in ten minutes")).reply).toBe("Tower Fan will be off in 10 minutes.");
    await say("turn off the hall light in an hour and a half");
    expect((await say("cancel that")).reply).toBe("Cancelled.");
    await clock.advance(minutes(9));
    expect(house.state("fan.office").state).toBe("on");
    await clock.advance(minutes(100));
    expect([house.state("fan.office").state, house.state("light.hall").state]).toEqual(["off", "on"]);
  });

  it("undoes what was asked for a while", async () => {
    const { say, house, clock } = await startHome();
    expect((await say("turn the fan on for half an hour")).reply).toBe(
      "Tower Fan is now on. Tower Fan will be off in 30 minutes.",
    );
    await clock.advance(minutes(31));
    expect(house.state("fan.office").state).toBe("off");
  });

  it("fades", async () => {
    const { say, house, clock } = await startHome();
    await say("fade the counter strip to 100% over 2 minutes");
    await clock.advance(seconds(30));
    expect(house.state("light.counter").attributes.brightness).toBeLessThan(200);
    await clock.advance(minutes(2));
    expect(house.state("light.counter").attributes.brightness).toBe(255);
  });
});

it("sends a robot to a room that it does not live in, if it can clean by area", async () => {
  const able = { entity_id: "vacuum.able", attributes: { supported_features: 8192 + 16_384 } };
  const home = { areas: [{ name: "Den" }, { name: "Pantry" }], entities: [{ ...able, area: "Den" }] };
  const { say, house } = await startHome({ home });
  house.addService("vacuum", "clean_area", () => undefined, { target: { entity: [{ domain: ["vacuum"] }] } });
  expect((await say("vacuum the pantry")).outcome).toBe("done");
  expect(house.calls.at(-1)).toMatchObject({ service: "clean_area", data: { cleaning_area_id: ["pantry"] } });
});

it("says so if the robot cannot clean by area", async () => {
  const { say, touched } = await startHome();
  expect((await say("vacuum the kitchen")).reply).toBe("Dusty can't do that.");
  expect(touched()).toEqual([]);
});
