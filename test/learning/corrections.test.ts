import { minutes, seconds } from "@homie/core";
import { describe, expect, it } from "vitest";
import { brightness, commandsTo, expectAbout, flat, isNear, LOUNGE_LAMPS } from "#test/scenarios/flat.js";
import { CEILING, PENDANT, person, SPEAKER, startEvenings } from "./evenings.js";

const [ANA, BEN] = [person("ana"), person("ben")];
const AS_PLANNED = [60, 60, 60, 60];

describe("by word", () => {
  it("someone who dims Movie Mode three times finds it starting dimmer, and is told why", async () => {
    const test = await startEvenings();
    for (let time = 0; time < 3; time += 1)
      expect((await test.evening({ text: "Movie Mode", does: ["dimmer"] })).reply).not.toContain(
        "You dimmed",
      );
    const { reply } = await test.say("Movie Mode", { room: "Living Room" });
    expect(reply).toContain(
      "You dimmed it the last 3 times, so it starts dimmer, at 70% of its usual brightness.",
    );
    await test.clock.advance(seconds(2.5));
    expectAbout(brightness(test, CEILING), 28);
    await test.clock.advance(minutes(1));
    expectAbout(brightness(test, "light.tv_backlight"), 7, 1);
    await test.say("stop");
    expect((await test.evening({ text: "Movie Mode" })).reply).toContain("You dimmed it 3 times before");
    expect((await test.evening()).lamps).toEqual(AS_PLANNED);
    expect((await test.evening({ text: "Movie Mode", room: "Bedroom" })).reply).not.toContain("You dimmed");
  });

  it("one odd evening changes nothing, however much is said in it, and a changed habit is followed", async () => {
    const test = await startEvenings();
    await test.evening({ does: ["dimmer", "dimmer", "dimmer"] });
    expect((await test.evening({ does: ["dimmer"] })).lamps).toEqual(AS_PLANNED);
    await test.evening({ does: ["dimmer"] });
    await test.evening({ does: ["much brighter"] });
    expect((await test.evening({ does: ["much brighter"] })).lamps[0]).toBe(42);
    await test.evening({ does: ["much brighter"] });
    const { lamps, reply } = await test.evening();
    expectAbout(lamps[0], 77);
    expect(reply).toContain("You brightened it the last 3 times");
  });

  it("warmth, volume and a device left out are learnt", async () => {
    const test = await startEvenings();
    await test.thrice({ does: ["warmer", "quieter", "not the pendant"] });
    const { lamps, volume, color, reply } = await test.evening();
    expect([lamps, volume, isNear(color, "2963K")]).toEqual([[60, 0, 60, 60], 21, true]);
    expect(reply).toMatch(
      /made it warmer.*turned it down.*did without Pendant the last 3 times, so it is left out/,
    );
  });

  it("a diffuser that is sent away three times stays away", async () => {
    const diffuser = { entity_id: "switch.diffuser", name: "Diffuser", area: "living_room", state: "off" };
    const test = await startEvenings({ home: flat({ plus: [diffuser] }) });
    await test.thrice({ text: "Cozy Sunday", does: ["not the diffuser"] });
    const commands = commandsTo(test, diffuser.entity_id).length;
    expect(commands).toBeGreaterThan(0);
    const { reply } = await test.say("Cozy Sunday", { room: "Living Room" });
    await test.clock.advance(seconds(10));
    expect(reply).toContain("You did without Diffuser the last 3 times, so it is left out.");
    expect(commandsTo(test, diffuser.entity_id)).toHaveLength(commands);
  });

  it("a plain request during a run is a correction", async () => {
    const test = await startEvenings();
    await test.thrice({ does: ["set the lights to 30%", "set the volume to 15%"] });
    expect(await test.evening()).toMatchObject({ lamps: [30, 30, 30, 30], volume: 15 });
  });

  it("weekdays and weekends drift apart", async () => {
    const test = await startEvenings();
    await test.thrice({ does: ["dimmer"] });
    await test.evening();
    await test.evening();
    await test.daysPass(5);
    await test.thrice({ does: [test.dim(90)] });
    const weekend = await test.evening();
    await test.daysPass(2);
    const weekday = await test.evening();
    expect([weekday.lamps[0], weekend.lamps[0]]).toEqual([42, 90]);
    expect(weekend.reply).toContain("so at weekends it starts brighter");
    expect(test.learnt().habits[0]?.lines).toEqual([
      "Weekdays: brightness 70% of usual",
      "Weekends: brightness 150% of usual",
    ]);
  });
});

describe("by hand", () => {
  it("what counts is where the hand settles, against the plan", async () => {
    const test = await startEvenings();
    const overshoot = async () => {
      test.dim(5)();
      test.house.byHand(SPEAKER, { attributes: { volume_level: 0.45 } });
      await test.clock.advance(seconds(2));
      test.dim(30)();
      for (const id of LOUNGE_LAMPS) test.house.byHand(id, { attributes: { color_temp_kelvin: 2700 } });
    };
    await test.thrice({ does: [overshoot] });
    const { lamps, volume, color } = await test.evening();
    expect([lamps, volume, isNear(color, "2700K")]).toEqual([[30, 30, 30, 30], 45, true]);
  });

  it("one lamp that is dimmed or switched off is learnt alone, and can be brought back", async () => {
    const test = await startEvenings();
    await test.thrice({ does: [test.dim(15, [CEILING]), test.switchOff(PENDANT)] });
    test.house.byHand(PENDANT, { state: "on" });
    const { lamps, reply } = await test.evening();
    expect(lamps).toEqual([15, 0, 60, 60]);
    expect(reply).toMatch(/You switched Pendant off the last 3 times, so it stays off/);
    await test.thrice({ does: [() => test.house.byHand(PENDANT, { state: "on" })] });
    expect((await test.evening()).lamps).toEqual([15, 60, 60, 60]);
  });

  it("a room's dimmer counts for the room, though a faint lamp moves too little to be seen", async () => {
    const test = await startEvenings();
    const halve = [
      () => test.clock.advance(minutes(1)),
      test.dim(5, ["light.tv_backlight"]),
      test.dim(2, ["light.shelf"]),
    ];
    await test.evening({ text: "Movie Mode", does: halve });
    for (let time = 0; time < 2; time += 1) await test.evening({ text: "Movie Mode", does: ["much dimmer"] });
    expect(test.learnt().habits[0]?.lines).toEqual(["Every day: brightness 50% of usual"]);
  });

  it("music that is paused at the start each time is left out", async () => {
    const test = await startEvenings();
    await test.thrice({ does: [test.switchOff(SPEAKER)] });
    expect(await test.evening()).toMatchObject({ lamps: AS_PLANNED, volume: undefined });
  });

  it("switching everything off to leave is no preference, and does not undo a dimming", async () => {
    const test = await startEvenings();
    const oneByOne = [SPEAKER, ...LOUNGE_LAMPS].map((id) => test.switchOff(id));
    await test.thrice({ does: [test.dim(30), ...oneByOne] });
    expect(await test.evening()).toMatchObject({ lamps: [30, 30, 30, 30], volume: 30 });
  });

  it("another colour is not a warmth, and lights turned up long after the start are no correction", async () => {
    const test = await startEvenings();
    const green = () => test.house.byHand(CEILING, { attributes: { rgb_color: [0, 255, 0] } });
    await test.evening({ does: [green, () => test.clock.jump(minutes(40)), test.dim(100)] });
    expect(test.learnt().habits).toEqual([]);
  });
});

describe("people", () => {
  it("two who disagree each get their own, and a hand counts for whoever asked", async () => {
    const test = await startEvenings();
    for (let time = 0; time < 3; time += 1) {
      await test.evening({ caller: ANA, does: [test.dim(30)] });
      await test.evening({ caller: BEN, does: ["brighter"] });
    }
    const starts = [];
    for (const caller of [ANA, BEN, person("guest")]) starts.push((await test.evening({ caller })).lamps[0]);
    expect(starts).toEqual([30, 81, 60]);
  });

  it("a word in someone else's run counts for its speaker, and only in its own direction", async () => {
    const test = await startEvenings();
    await test.thrice({ caller: ANA, does: [() => test.as(BEN, "quieter")] });
    await test.thrice({ caller: ANA, does: ["much dimmer", () => test.as(BEN, "brighter")] });
    expect(await test.evening({ caller: BEN })).toMatchObject({ lamps: AS_PLANNED, volume: 21 });
    expect(await test.evening({ caller: ANA })).toMatchObject({ lamps: [29, 29, 29, 29], volume: 30 });
  });

  it("what a voice or the house starts is the household's, whoever corrects it", async () => {
    const test = await startEvenings();
    const [house, voice] = ["Home Assistant", "Assist voice"].map((name) => ({
      ...person(name),
      kind: "client" as const,
    }));
    await test.thrice({ caller: house, does: [() => test.as(BEN, "dimmer")] });
    expect((await test.evening({ caller: voice })).lamps[0]).toBe(42);
    expect(test.learnt().habits).toMatchObject([{ person: "the household" }]);
  });

  it("a schedule counts as its maker", async () => {
    const test = await startEvenings();
    await test.thrice({ caller: ANA, does: ["dimmer"] });
    expect((await test.as(ANA, "Reading at 7:15 am every day")).outcome).toBe("done");
    await test.clock.advance(minutes(11));
    expectAbout(brightness(test, CEILING), 42);
  });
});
