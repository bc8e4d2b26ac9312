import { describe, expect, it } from "vitest";
import { startTestHomie, type TestHomie } from "#test/support/test-homie.js";
import { advanceMinutes, brightness, commandsTo, expectAbout } from "./flat.js";
import { LAMPS, townhouse } from "./townhouse.js";

const lit = (test: TestHomie) => LAMPS.filter((id) => brightness(test, id) > 0).map((id) => id.slice(6));
const player = ({ bridge }: TestHomie, room: string) => bridge.home.entity(`media_player.${room}`)!;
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

describe("Party", () => {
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
