import { seconds } from "@homie/core";
import type { EntityFile } from "@homie/simulator";
import { describe, expect, it } from "vitest";
import { startTestHomie, type TestHomie } from "#test/support/test-homie.js";
import { advanceMinutes, brightness, commandsTo, expectAbout } from "./flat.js";
import { heard, LAMPS, lit, person, player, restart, speaker, townhouse } from "./townhouse.js";

async function motion(test: TestHomie, room: string, state: "on" | "off", thenSeconds = 3) {
  test.house.byHand(`binary_sensor.${room}_motion`, { state });
  await test.clock.advance(seconds(thenSeconds));
}

async function walk(test: TestHomie, from: string, to: string) {
  await motion(test, to, "on");
  await motion(test, from, "off", 40);
}

async function following(plus: EntityFile[] = [], config = "") {
  const test = await startTestHomie({ home: townhouse(plus), config });
  await motion(test, "living_room", "on");
  const { outcome } = await test.say("Follow Me");
  expect(outcome).toBe("started");
  await test.clock.advance(3000);
  return test;
}

describe("Follow Me", () => {
  it("takes light and music from room to room, and leaves none on behind", async () => {
    const test = await following();
    expect([lit(test), heard(test)]).toEqual([["living_room"], ["living_room"]]);

    await motion(test, "kitchen", "on", 1.5);
    expectAbout(brightness(test, "light.kitchen"), 70);
    expect(player(test, "kitchen").attributes.group_members).toContain("media_player.living_room");
    await motion(test, "living_room", "off", 20);
    expect(lit(test)).toEqual(["living_room", "kitchen"]);
    await test.clock.advance(seconds(15));
    expect([lit(test), heard(test)]).toEqual([["kitchen"], ["kitchen"]]);

    await walk(test, "kitchen", "office");
    expect([lit(test), heard(test)]).toEqual([["office"], ["office"]]);
    await walk(test, "office", "living_room");
    expect([lit(test), heard(test)]).toEqual([["living_room"], ["living_room"]]);
    await walk(test, "living_room", "kitchen");
    expect([lit(test), heard(test)]).toEqual([["kitchen"], ["kitchen"]]);
    expect(test.homie.book.active()[0]!.troubles).toEqual([]);

    await test.say("stop");
    await test.clock.advance(3000);
    expect([lit(test), heard(test)]).toEqual([["kitchen"], []]);
    expect(player(test, "living_room").attributes.volume_level).toBe(0.1);
  });

  it("keeps the room of someone who sits still, and wakes nobody in a bedroom", async () => {
    const test = await following();
    await motion(test, "living_room", "off");
    await motion(test, "bedroom", "on");
    await advanceMinutes(test, 30);
    expect([lit(test), heard(test)]).toEqual([["living_room"], ["living_room"]]);
  });

  it("carries the person's own music, and hands it back still playing", async () => {
    const own = speaker("living_room");
    const attributes = { ...own.attributes, volume_level: 0.33, media_playlist: "Road Trip" };
    const test = await following([{ ...own, state: "playing", attributes }]);
    await walk(test, "living_room", "kitchen");
    expect(heard(test)).toEqual(["kitchen"]);
    expect(player(test, "kitchen").attributes.volume_level).toBe(0.33);
    await test.say("stop");
    await test.clock.advance(3000);
    expect(heard(test)).toEqual(["living_room"]);
    expect(test.house.commands.filter(({ service }) => service === "play_media")).toEqual([]);
  });

  it("leaves alone a lamp that someone else lit, and a speaker that they listen to", async () => {
    const test = await following();
    test.house.byHand("light.kitchen", { state: "on", attributes: { brightness: 50 } });
    test.house.byHand("media_player.kitchen", { state: "playing" });
    await walk(test, "living_room", "kitchen");
    await walk(test, "kitchen", "hallway");
    expect(lit(test)).toEqual(["kitchen", "hallway"]);
    expect([...commandsTo(test, "light.kitchen"), ...commandsTo(test, "media_player.kitchen")]).toEqual([]);
  });

  it("lights the way for a housemate, who does not take the music", async () => {
    const test = await following([person("one", "home"), person("two", "home")]);
    await motion(test, "living_room", "off");
    await advanceMinutes(test, 5);
    await motion(test, "kitchen", "on");
    await motion(test, "kitchen", "off", 120);
    expect([lit(test), heard(test)]).toEqual([["living_room", "kitchen"], ["living_room"]]);
    await advanceMinutes(test, 9);
    expect(lit(test)).toEqual(["living_room"]);
  });

  it("goes by a presence tracker alone, where there is one", async () => {
    const tracker = { entity_id: "sensor.watch_area", name: "Watch Area", state: "Living Room" };
    const test = await following([tracker], "experiences: { Follow Me: { tracker: sensor.watch_area } }");
    await motion(test, "office", "on");
    test.house.byHand("sensor.watch_area", { state: "kitchen" });
    await test.clock.advance(seconds(40));
    expect([lit(test), heard(test)]).toEqual([["kitchen"], ["kitchen"]]);
  });

  it("takes a direction along, and lights no room that was left", async () => {
    const test = await following();
    await walk(test, "living_room", "kitchen");
    await test.say("dimmer");
    await test.clock.advance(3000);
    const dimmed = brightness(test, "light.kitchen");
    expect([lit(test), heard(test), dimmed < 60]).toEqual([["kitchen"], ["kitchen"], true]);
    await walk(test, "kitchen", "hallway");
    expectAbout(brightness(test, "light.hallway"), dimmed);
  });

  it("goes dark and silent when its one person goes to bed, or out", async () => {
    const test = await following([person("one", "home")]);
    await walk(test, "living_room", "bedroom");
    expect([lit(test), heard(test)]).toEqual([[], []]);
    await walk(test, "bedroom", "kitchen");
    expect([lit(test), heard(test)]).toEqual([["kitchen"], ["kitchen"]]);
    await motion(test, "kitchen", "off");
    test.house.byHand("person.one", { state: "not_home" });
    await test.clock.advance(seconds(40));
    expect([lit(test), heard(test)]).toEqual([[], []]);
  });

  it("does not go back to the bedroom that it started in, where someone else may be asleep", async () => {
    const test = await startTestHomie({ home: townhouse([person("one", "home"), person("two", "home")]) });
    await motion(test, "bedroom", "on");
    await test.say("Follow Me", { room: "Bedroom" });
    await test.clock.advance(3000);
    await walk(test, "bedroom", "kitchen");
    await motion(test, "bedroom", "on");
    expect([lit(test), heard(test)]).toEqual([["kitchen"], ["kitchen"]]);
  });

  it("comes back from a pause in the room that it had reached, and goes on from there", async () => {
    const test = await following();
    await walk(test, "living_room", "kitchen");
    await test.say("pause");
    await test.clock.advance(3000);
    expect(heard(test)).toEqual([]);
    await test.say("resume");
    await test.clock.advance(5000);
    expect(heard(test)).toEqual(["kitchen"]);
    await walk(test, "kitchen", "living_room");
    expect([lit(test), heard(test)]).toEqual([["living_room"], ["living_room"]]);
  });

  it("lights a lamp that comes back while someone is in its room", async () => {
    const test = await following();
    test.house.unplug("light.kitchen");
    await walk(test, "living_room", "kitchen");
    test.house.plugIn("light.kitchen");
    await test.clock.advance(seconds(20));
    expect(lit(test)).toEqual(["kitchen"]);
  });

  it("is saved under another name as one that follows", async () => {
    const test = await following();
    await walk(test, "living_room", "kitchen");
    await test.say("save this as Shadow");
    await test.say("undo");
    await test.clock.advance(3000);
    await test.say("Shadow");
    await walk(test, "kitchen", "office");
    expect([lit(test), heard(test)]).toEqual([["office"], ["office"]]);
  });

  it("goes on after a restart", async () => {
    const first = await following();
    await walk(first, "living_room", "kitchen");
    const test = await restart(first);
    await walk(test, "kitchen", "office");
    expect([lit(test), heard(test)]).toEqual([["office"], ["office"]]);
  });

  it("plays in one room, and says what it needs, in a home with no sensors", async () => {
    const sensors = LAMPS.map((id) => `binary_sensor.${id.slice(6)}_motion`);
    const test = await startTestHomie({ home: townhouse([], sensors) });
    const { outcome, reply } = await test.say("Follow Me", { room: "Kitchen" });
    await test.clock.advance(2000);
    expect([outcome, lit(test)]).toEqual(["started", ["kitchen"]]);
    expect(reply).toContain("motion or presence sensor");
  });
});
