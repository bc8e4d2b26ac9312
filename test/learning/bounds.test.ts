import { minutes, seconds } from "@homie/core";
import { expect, it } from "vitest";
import { brightness, commandsTo, expectAbout, flat } from "#test/scenarios/flat.js";
import { CEILING, PENDANT, SPEAKER, startEvenings } from "./evenings.js";

it("a wake-up is never learnt into darkness or silence", async () => {
  const ceiling = { entity_id: "light.bedroom_ceiling", name: "Big Light", area: "bedroom", state: "off" };
  const phone = { entity_id: "notify.pixel", platform: "mobile_app" };
  const test = await startEvenings({
    home: flat({ plus: [ceiling, phone] }),
    config: "haptics: { phones: { notify.mobile_app_pixel: { rooms: [Bedroom] } } }",
  });
  const does = [
    "much quieter",
    "much quieter",
    "no music",
    async () =>
      expect((await test.say("not the pixel", { room: "Bedroom" })).reply).toMatch(/leaves the run/),
    test.switchOff(ceiling.entity_id),
    "much dimmer",
    "much dimmer",
  ];
  await test.thrice({ text: "Good Morning", room: "Bedroom", does });
  await test.thrice({ text: "Good Morning", room: "Bedroom", does });
  // The weekend's plan is the gentlest.
  await test.daysPass(5);
  const { reply } = await test.say("Good Morning", { room: "Bedroom" });
  expect(reply).toMatch(/starts dimmer.*starts quieter/);
  await test.clock.advance(minutes(10.2));
  for (const id of ["light.bedside", ceiling.entity_id]) expectAbout(brightness(test, id), 30, 1);
  expect(test.house.physical("media_player.bedroom_speaker")).toMatchObject({ playing: true, volume: 15 });
  expect(commandsTo(test, phone.entity_id)).toHaveLength(1);
});

it("a learnt volume stays under the household's limit", async () => {
  const test = await startEvenings({ config: "sound: { max_volume: 35% }" });
  await test.thrice({ does: ["much louder"] });
  expect(await test.evening()).toMatchObject({ volume: 35, reply: expect.stringContaining("starts louder") });
});

it("an experience is never learnt out of all its lamps", async () => {
  const test = await startEvenings();
  await test.thrice({ does: ["not the ceiling", "not the pendant", "not the shelf", "not the backlight"] });
  expect((await test.evening()).lamps).toEqual([60, 60, 60, 60]);
});

it("a run that is undone teaches nothing, even after a stop", async () => {
  const test = await startEvenings();
  await test.evening({ does: ["dimmer"], ends: "undo" });
  await test.evening({ does: [test.dim(20)] });
  expect(test.learnt().habits).toHaveLength(1);
  await test.say("undo");
  expect(test.learnt().habits).toEqual([]);
});

it("making up for a dead lamp teaches nothing, and nor does turning that back", async () => {
  const test = await startEvenings();
  const failing = async () => {
    test.house.unplug(PENDANT);
    await test.clock.advance(seconds(15));
    expect(brightness(test, CEILING)).toBeGreaterThan(70);
  };
  await test.evening({ does: [failing, "dimmer", test.dim(30, [CEILING])] });
  expect(test.learnt().habits).toEqual([]);
});

it("a security run learns nothing", async () => {
  const alarm = `
name: Alert
intention: Light everything.
purpose: security
phases: [{ name: alert, light: { brief: Bright., cues: [{ brightness: 100% }] } }]`;
  const test = await startEvenings({ files: { "experiences/alert.yaml": alarm } });
  await test.thrice({ text: "Alert", does: [test.dim(20)] });
  expect((await test.evening({ text: "Alert" })).lamps[0]).toBe(100);
  expect(test.store.all("SELECT 1 FROM lessons")).toEqual([]);
});

it("lessons outlast a restart, even in mid-run; with learning off they are neither used nor added to", async () => {
  const first = await startEvenings();
  const { house, clock, store } = first;
  await first.evening({ does: ["dimmer"] });
  await first.evening({ does: ["dimmer"] });
  await first.say("Reading");
  await clock.advance(seconds(5));
  await first.close();
  const second = await startEvenings({ house, clock, store });
  await second.say("dimmer");
  await second.say("stop");
  await second.close();

  const off = await startEvenings({ house, clock, store, config: "learning: off" });
  expect((await off.evening({ does: ["louder"] })).lamps[0]).toBe(60);
  expect(off.learnt()).toMatchObject({ enabled: false, habits: [{ runs: 3 }] });
  await off.close();
  expect((await (await startEvenings({ house, clock, store })).evening()).lamps[0]).toBe(42);
});

it("a habit lasts while it is used, and is deleted once it has not been for as long as homie.yaml keeps it", async () => {
  const test = await startEvenings({ config: "learning: { keep: 10 days }" });
  await test.thrice({ does: ["dimmer"] });
  for (let week = 0; week < 2; week += 1) {
    await test.daysPass(7);
    expect((await test.evening()).lamps[0]).toBe(42);
  }
  await test.daysPass(14);
  expect(test.learnt().habits).toEqual([]);
  expect(test.store.all("SELECT 1 FROM lessons")).toEqual([]);
  expect((await test.evening()).lamps[0]).toBe(60);
});

it.each([
  ["learning: { keep: 5 min }", /learning\.keep: must be from 1 to 730 days/],
  ["learning: { kept: 5 days }", /kept/],
  ["learning: sometimes", /learning/],
])("%s is refused", async (config, message) => {
  await expect(startEvenings({ config })).rejects.toThrow(message);
});

it("a speaker that keeps failing is picked last, says so, and gets its place back when it works", async () => {
  const spare = { entity_id: "media_player.spare", name: "Spare", area: "living_room", state: "idle" };
  const test = await startEvenings({ home: flat({ plus: [spare] }) });
  const picked = async () => {
    const { reply } = await test.evening();
    return { reply, speaker: test.homie.book.recent(1)[0]?.plan.stage.speaker?.id };
  };
  const mend = test.house.failCalls(SPEAKER, { service: "play_media" });
  for (let time = 0; time < 3; time += 1) expect((await picked()).speaker).toBe(SPEAKER);
  expect(await picked()).toEqual({
    speaker: spare.entity_id,
    reply: expect.stringContaining("Lounge Speaker failed the last 3 times, so Spare plays instead."),
  });
  test.house.unplug(spare.entity_id);
  await test.clock.advance(seconds(1));
  expect((await picked()).speaker).toBe(SPEAKER);
  test.house.plugIn(spare.entity_id);
  mend();
  await test.daysPass(3);
  expect((await picked()).speaker).toBe(SPEAKER);
  expect(test.store.all("SELECT * FROM failures")).toEqual([]);
});
