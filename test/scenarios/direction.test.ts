import { colorToRgb, hours } from "@homie/core";
import { describe, expect, it } from "vitest";
import { startTestHomie } from "#test/support/test-homie.js";
import { advanceMinutes, brightness, commandsTo, expectAbout, flat, isNear, LOUNGE_LAMPS } from "./flat.js";

const [LAMP, HALL, SPEAKER] = ["light.bedside", "light.hall", "media_player.bedroom_speaker"];

async function minutesIntoGoodMorning(count: number) {
  const test = await startTestHomie({
    home: flat(),
    config: "experiences: { good_morning: { second_room: Hallway } }",
  });
  await test.say("Good Morning");
  await advanceMinutes(test, count);
  return test;
}

describe("a direction changes the room now and the cues to come", () => {
  it.each([
    ["brighter", 1.35, 100],
    ["a bit dimmer", 0.84, 67],
    ["make it a lot dimmer", 0.49, 39],
  ])("%s", async (text, factor, end) => {
    const test = await minutesIntoGoodMorning(4);
    const before = brightness(test, LAMP);
    expect((await test.say(text)).outcome).toBe("done");
    await test.clock.advance(2500);
    expectAbout(brightness(test, LAMP), before * factor);
    await advanceMinutes(test, 8.1);
    expectAbout(brightness(test, LAMP), end);
    expectAbout(brightness(test, HALL), end);
    expect(test.roomState().troubles).toEqual([]);
  });

  it("a bit quieter does not restart the music, and keeps the switch", async () => {
    const test = await minutesIntoGoodMorning(4);
    const [before, askedAt] = [test.house.physical(SPEAKER).volume!, test.clock.now()];
    await test.say("a bit quieter");
    await test.clock.advance(2500);
    expectAbout(test.house.physical(SPEAKER).volume, before * 0.84);
    expect(commandsTo(test, SPEAKER, askedAt).map(({ service }) => service)).not.toContain("play_media");
    await advanceMinutes(test, 5);
    expectAbout(test.house.physical(SPEAKER).volume, 33);
    expect(test.roomState().agents.melody.current_track).toBe("Morning Energy");
  });

  it("cozier is dimmer, warmer and quieter", async () => {
    const test = await minutesIntoGoodMorning(3);
    await test.say("make it cozier");
    await advanceMinutes(test, 8);
    expectAbout(brightness(test, LAMP), 60);
    expect(colorToRgb(test.house.physical(LAMP).color!)[2]).toBeLessThan(150);
    expectAbout(test.house.physical(SPEAKER).volume, 34);
  });

  it("skip ahead brings the next phase, with its music and its screen", async () => {
    const test = await minutesIntoGoodMorning(1);
    await test.say("skip ahead");
    await test.clock.advance(8000);
    expect(test.roomState()).toMatchObject({
      phase: "transition",
      agents: { melody: { current_track: "Morning Energy" }, pixel: { current_display: "calendar" } },
    });
    expectAbout(brightness(test, LAMP), 36);
    await advanceMinutes(test, 5);
    expect(test.roomState().phase).toBe("active");
    expectAbout(brightness(test, LAMP), 80);
    expectAbout(test.house.physical(SPEAKER).volume, 40);
    expect((await test.say("skip")).reply).toContain("last phase");
  });

  it("five more minutes holds everything, then goes on", async () => {
    const test = await minutesIntoGoodMorning(3);
    const [level, volume] = [brightness(test, LAMP), test.house.physical(SPEAKER).volume!];
    await test.say("five more minutes");
    await advanceMinutes(test, 4.9);
    expectAbout(brightness(test, LAMP), level);
    expectAbout(test.house.physical(SPEAKER).volume, volume);
    expect(test.roomState()).toMatchObject({
      phase: "wake",
      agents: { pixel: { current_display: "weather" } },
    });
    await advanceMinutes(test, 2.3);
    expect(test.roomState()).toMatchObject({
      phase: "transition",
      agents: { pixel: { current_display: "calendar" } },
    });
    await advanceMinutes(test, 5);
    expectAbout(brightness(test, LAMP), 80);
  });

  it("not the hallway keeps it dark, through later directions too", async () => {
    const test = await minutesIntoGoodMorning(1);
    expect((await test.say("not the hallway")).reply).toContain("Hall Light leaves the run");
    await test.say("brighter");
    await advanceMinutes(test, 12);
    expect(commandsTo(test, HALL)).toEqual([]);
    expect((await test.say("not the attic")).outcome).toBe("refused");
  });

  it("pause holds the lamps and the phases until resume", async () => {
    const test = await minutesIntoGoodMorning(4);
    await test.say("pause");
    await test.clock.advance(11_000);
    const level = brightness(test, LAMP);
    await advanceMinutes(test, 20);
    expect([brightness(test, LAMP), test.roomState().phase, test.roomState().status]).toEqual([
      level,
      "wake",
      "paused",
    ]);
    await test.say("resume");
    await advanceMinutes(test, 6.1);
    expectAbout(brightness(test, LAMP), 80);
    expect(test.roomState().phase).toBe("active");
  });

  it.each([[["undo"]], [["stop", "undo"]]])("%s puts the room back", async (texts) => {
    const test = await minutesIntoGoodMorning(6);
    for (const text of texts) await test.say(text);
    await advanceMinutes(test, 1);
    expect([brightness(test, LAMP), brightness(test, HALL), test.house.physical(SPEAKER).playing]).toEqual([
      0,
      0,
      false,
    ]);
    expect((await test.say("undo")).reply).toBe("There is nothing to undo.");
  });

  it("never takes back a lamp that someone changed by hand", async () => {
    const test = await minutesIntoGoodMorning(3);
    test.house.byHand(LAMP, { state: "off" });
    await test.clock.advance(3000);
    await test.say("brighter");
    await advanceMinutes(test, 10);
    expect(brightness(test, LAMP)).toBe(0);
    expect(test.roomState().summary).toContain("Bedside: changed by hand");
  });

  it("keeps an effect playing", async () => {
    const test = await startTestHomie({ home: flat() });
    await test.say("Living Dungeon");
    await test.clock.advance(5000);
    await test.say("much brighter");
    await test.clock.advance(5000);
    expect(test.bridge.timeline.cues({ entityId: "light.ceiling" })).toMatchObject([
      { change: { effect: "flicker", brightness: 46 } },
    ]);
  });
});

describe("several runs", () => {
  it("hand over in one room, with nothing left of the first", async () => {
    const test = await minutesIntoGoodMorning(1);
    await test.say("Team Dashboard in the bedroom");
    await advanceMinutes(test, 12);
    expectAbout(brightness(test, LAMP), 90);
    expect(commandsTo(test, HALL)).toEqual([]);
    expect(test.house.physical(SPEAKER).playing).toBe(true);
    expect(test.homie.book.recent(5).map((run) => run.ending)).toEqual([undefined, "replaced"]);
  });

  it("leave one run when two ask for a room at the same instant", async () => {
    const test = await startTestHomie({ home: flat() });
    await test.clock.until(
      Promise.all([test.ask("Game Day"), test.ask("Team Dashboard in the living room")]),
    );
    await advanceMinutes(test, 3);
    expect(test.roomState().runs).toMatchObject([{ experience: "team_dashboard" }]);
    for (const lamp of LOUNGE_LAMPS)
      expect(isNear(test.house.physical(lamp).color, "daylight_white")).toBe(true);
  });

  it("take only the second room from a wake-up", async () => {
    const test = await minutesIntoGoodMorning(3);
    await test.say("Team Dashboard in the hallway");
    await advanceMinutes(test, 10);
    expectAbout(brightness(test, LAMP), 80);
    expectAbout(brightness(test, HALL), 90);
  });

  it("play side by side in two rooms, and a stop ends only the speaker's own", async () => {
    const test = await minutesIntoGoodMorning(1);
    const lounge = { room: "Living Room", sender: { id: "flatmate" } };
    await test.say("Cozy Sunday", lounge);
    expect(test.roomState().runs).toHaveLength(2);
    await test.say("stop", lounge);
    expect((await test.say("stop", lounge)).reply).toContain("Nothing is playing here");
    await advanceMinutes(test, 10);
    expectAbout(brightness(test, LAMP), 80);
    expect(test.roomState()).toMatchObject({ experience: "good_morning", phase: "active" });
  });
});

describe("a restart", () => {
  it("keeps the plan, the phase, the direction and the monitoring", async () => {
    const first = await minutesIntoGoodMorning(2);
    await first.say("a bit dimmer");
    await advanceMinutes(first, 1);
    await first.close();
    await advanceMinutes(first, 3);

    const { clock, house, store } = first;
    const test = await startTestHomie({ clock, house, store });
    await clock.advance(1000);
    expect(test.roomState()).toMatchObject({
      experience: "good_morning",
      phase: "transition",
      started_at: "2027-01-04T07:00:00Z",
    });
    await advanceMinutes(test, 6.5);
    expectAbout(brightness(test, LAMP), 67);
    const run = test.homie.book.active()[0];
    expect(test.homie.book.log(run.id).findLast(({ kind }) => kind === "check")?.text).toMatch(
      /^At 12 min.*follows the plan/,
    );
    expect(test.homie.board.tasks.queue.withStatus("validating")).toEqual([]);
  });

  it("after the run's end lights nothing", async () => {
    const first = await minutesIntoGoodMorning(1);
    await first.close();
    await first.clock.advance(hours(5));
    const test = await startTestHomie({ clock: first.clock, house: first.house, store: first.store });
    await advanceMinutes(test, 1);
    expect(test.roomState().status).toBe("ended");
    expect(brightness(test, HALL)).toBe(0);
  });
});
