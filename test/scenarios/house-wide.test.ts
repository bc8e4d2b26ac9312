import { OWNER } from "@homie/core";
import { describe, expect, it } from "vitest";
import { startTestHomie, type TestHomie } from "#test/support/test-homie.js";
import { advanceMinutes, brightness, commandsTo, expectAbout } from "./flat.js";
import { heard, lit, player, restart, titles, townhouse } from "./townhouse.js";

const groupOf = (test: TestHomie, room: string) =>
  (player(test, room).attributes.group_members ?? []) as string[];
const volumeOf = (test: TestHomie, room: string) => Number(player(test, room).attributes.volume_level) * 100;

async function playing(text: string, { config = "", room = "Living Room" } = {}) {
  const test = await startTestHomie({ home: townhouse(), config });
  const reply = await test.say(text, { room });
  await test.clock.advance(5000);
  return { ...test, reply };
}

describe("an experience", () => {
  it.each([
    ["Cozy Sunday on the ground floor", ["living_room", "kitchen", "hallway"]],
    ["Cozy Sunday on this floor", ["living_room", "kitchen", "hallway"]],
    ["Cozy Sunday on the top floor", ["office"]],
    ["Cozy Sunday everywhere", ["living_room", "kitchen", "hallway", "office"]],
    [
      "Cozy Sunday in the whole house and the bedroom",
      ["living_room", "kitchen", "hallway", "office", "bedroom"],
    ],
    ["Wind Down on the top floor", ["office", "bedroom"]],
    ["Party in the kitchen and the garden", ["kitchen", "garden"]],
  ])("spans what is asked: %s", async (text, rooms) => {
    expect(lit(await playing(text))).toEqual(rooms);
  });

  it("spans the rooms that the household chose", async () => {
    const config = "experiences: { Party: { rooms: [Top Floor, Garden] } }";
    expect(lit(await playing("Party", { config }))).toEqual(["office", "garden"]);
  });

  it("leaves a housemate's run and music alone, and says so", async () => {
    const test = await startTestHomie({ home: townhouse() });
    await test.say("Team Dashboard", { room: "Office", sender: { id: "housemate" } });
    test.house.byHand("media_player.kitchen", { state: "playing" });
    await test.clock.advance(5000);
    const { reply } = await test.say("Party", { room: "Living Room" });
    await advanceMinutes(test, 2);
    expect(reply).toContain("It leaves out Office: Team Dashboard is playing there.");
    expect(reply).toContain("It leaves out Bedroom: someone may be asleep there.");
    expect(reply).toContain("kitchen speaker is in use, and left alone.");
    expect(test.homie.book.active()).toHaveLength(2);
    for (const id of ["media_player.kitchen", "media_player.bedroom", "light.bedroom", "light.garden"])
      expect(commandsTo(test, id), id).toEqual([]);
  });
});

describe("a wide run", () => {
  it("replaces the run that the asker is in, with the speakers that were playing it", async () => {
    const test = await playing("Party");
    const { reply } = await test.say("Cozy Sunday everywhere", { room: "Kitchen" });
    await test.clock.advance(10_000);
    expect(reply).toContain("It replaces Party");
    expect(reply).not.toContain("in use");
    expect([titles(test), heard(test)]).toEqual([["Cozy Sunday"], ["living_room", "kitchen", "office"]]);
    for (const room of lit(test)) expectAbout(brightness(test, `light.${room}`), 40);
  });

  it("gives up a further room and plays on, and ends with the room that it began in", async () => {
    const test = await playing("Party");
    await advanceMinutes(test, 1.1);
    const housemate = { room: "Kitchen", sender: { id: "housemate" } };
    await test.say("Cozy Sunday", housemate);
    await test.clock.advance(10_000);
    expect(groupOf(test, "living_room")).not.toContain("media_player.kitchen");
    expect(player(test, "kitchen").attributes.media_content_id).toContain("rain");
    expectAbout(brightness(test, "light.kitchen"), 40);
    await test.say("stop", housemate);
    await test.clock.advance(2000);
    expect([titles(test), heard(test)]).toEqual([["Party"], ["living_room", "office"]]);
    expect((await test.say("Movie Mode", { room: "Living Room" })).reply).toContain("It replaces Party");
    await test.clock.advance(2000);
    expect(heard(test)).not.toContain("office");
  });

  it("spares the bedroom that a schedule was made in", async () => {
    const test = await startTestHomie({ home: townhouse() });
    await test.say("Party", { room: "Bedroom", scheduled: true });
    await test.clock.advance(5000);
    expect(lit(test)).toEqual(["living_room", "kitchen", "hallway", "office"]);
  });

  it.each([
    ["Party", "across the house", ["living_room", "kitchen", "hallway", "office"]],
    ["Cozy Sunday on this floor", "across the floor", ["living_room", "kitchen", "hallway"]],
    ["Party in the kitchen and the garden", "Kitchen and Garden", ["living_room"]],
  ])("is saved with its reach: %s", async (text, told, rooms) => {
    const test = await playing(text);
    expect((await test.say("save this as Disco")).reply).toContain(told);
    await test.say("undo");
    await test.clock.advance(3000);
    await test.say("Disco", { room: "Living Room" });
    await test.clock.advance(5000);
    expect(lit(test)).toEqual(rooms);
  });

  it("is refused to a read-only token as that, before any question of rooms", async () => {
    const test = await startTestHomie({ home: townhouse() });
    const caller = { ...OWNER, name: "viewer", kind: "client", scope: { readOnly: true } } as const;
    for (const text of ["Party", "Cozy Sunday", "Thunderstorm on the top floor"])
      expect(await test.say(text, { caller }), text).toMatchObject({ outcome: "refused", code: "read_only" });
  });
});

describe("Wind Down", () => {
  it("brightens no lamp in a room that is lit, and lights a dark one", async () => {
    const lamp = { entity_id: "light.reading", name: "Reading Lamp", area: "bedroom", state: "off" };
    const test = await startTestHomie({ home: townhouse([lamp]) });
    test.house.byHand("light.bedroom", { state: "on", attributes: { brightness: 26 } });
    await test.clock.advance(2000);
    await test.say("Wind Down on the top floor", { room: "Bedroom" });
    await test.clock.advance(4000);
    expectAbout(brightness(test, "light.office"), 35);
    for (const minutes of [0, 7, 7]) {
      await advanceMinutes(test, minutes);
      expectAbout(brightness(test, "light.bedroom"), 10, 1);
    }
    await advanceMinutes(test, 17);
    expect([lit(test), commandsTo(test, lamp.entity_id)]).toEqual([[], []]);
  });
});

describe("Party", () => {
  it.each([[["stop"]], [["pause", "resume", "stop"]]])(
    "outlives its leading speaker, and obeys %j",
    async (words) => {
      const test = await playing("Party");
      test.house.unplug("media_player.living_room");
      await test.clock.advance(40_000);
      expect(heard(test)).toEqual(["kitchen", "office"]);
      for (const word of words) {
        await test.say(word);
        await test.clock.advance(5000);
        expect(heard(test), word).toEqual(word === "resume" ? ["kitchen", "office"] : []);
      }
    },
  );

  it.each(["living_room", "kitchen"])(
    "resumes after the %s speaker was turned down by hand",
    async (room) => {
      const first = await playing("Party");
      await advanceMinutes(first, 1);
      first.house.byHand(`media_player.${room}`, { attributes: { volume_level: 0.2 } });
      await first.clock.advance(10_000);
      await first.say("pause");
      await first.clock.advance(3000);
      const test = await restart(first);
      await test.say("resume");
      await test.clock.advance(10_000);
      expect(heard(test)).toEqual(expect.arrayContaining(["kitchen", "office"]));
      expectAbout(volumeOf(test, room), 20);
    },
  );

  it("keeps the lamps of every room in step, and the speakers that can be joined", async () => {
    const test = await playing("Party");
    expect(test.reply.reply).toContain("office speaker cannot be joined to living_room speaker");
    expect(groupOf(test, "living_room")).toEqual(["media_player.living_room", "media_player.kitchen"]);
    await advanceMinutes(test, 1.2);
    const seen = new Set<string>();
    for (let second = 0; second < 20; second += 1) {
      await test.clock.advance(1000);
      const colors = new Set(
        lit(test).map((room) => JSON.stringify(test.house.physical(`light.${room}`).color)),
      );
      expect(colors.size).toBe(1);
      seen.add([...colors].join());
    }
    expect(seen.size).toBeGreaterThan(10);
    for (const room of ["living_room", "kitchen", "office"]) {
      expect(player(test, room).state).toBe("playing");
      expectAbout(volumeOf(test, room), 40);
    }
    expect(
      commandsTo(test, "media_player.kitchen").filter(({ service }) => service === "play_media"),
    ).toEqual([]);
    expect(Object.keys(test.roomState().room.displays)).toEqual(["lounge_tv", "kitchen_display"]);
    expect(test.homie.book.active()[0]!.troubles).toEqual([]);
  });

  it("is turned down in every room at once, and leaves no speaker joined", async () => {
    const test = await playing("Party");
    await advanceMinutes(test, 2);
    await test.say("quieter", { room: "Kitchen" });
    await test.clock.advance(4000);
    expect(volumeOf(test, "kitchen")).toBeLessThan(35);
    expect(volumeOf(test, "kitchen")).toBe(volumeOf(test, "living_room"));
    await test.say("stop");
    await test.clock.advance(2000);
    expect(groupOf(test, "living_room").length).toBeLessThan(2);
    for (const room of ["living_room", "kitchen", "office"])
      expect(player(test, room).state).not.toBe("playing");
  });

  it("has a speaker that will not join play alone", async () => {
    const test = await startTestHomie({ home: townhouse() });
    test.bridge.timeline.addFilter((call) => ({
      call: call.service === "join" ? { ...call, data: { group_members: [] } } : call,
    }));
    await test.say("Party", { room: "Living Room" });
    await advanceMinutes(test, 1);
    expect(player(test, "kitchen").state).toBe("playing");
    expect(player(test, "living_room").state).toBe("playing");
    expect((await test.say("stop")).reply).toContain("kitchen speaker will play alone");
  });
});
