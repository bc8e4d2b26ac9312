import { expect, it } from "vitest";
import { startTestHomie } from "#test/support/test-homie.js";
import { advanceMinutes, brightness, expectAbout, flat } from "./flat.js";

const [LAMP, SPEAKER] = ["light.bedside", "media_player.bedroom_speaker"];
const HOUSEMATE = { sender: { id: "housemate", room: "Living Room" } };
const start = () =>
  startTestHomie({ home: flat(), config: "experiences: { good_morning: { second_room: Living Room } }" });

it.each([[["stop"]], [["Cozy Sunday", "stop"]]])(
  "%j from the room that only follows leaves the sleeper's wake-up playing",
  async (texts) => {
    const test = await start();
    await test.say("Good Morning");
    await advanceMinutes(test, 3);
    for (const text of texts) await test.say(text, HOUSEMATE);
    await advanceMinutes(test, 10);
    expectAbout(brightness(test, LAMP), 80);
    expect(brightness(test, "light.ceiling")).toBeLessThan(50);
  },
);

it("a wake-up leaves its second room to whoever is using it", async () => {
  const test = await start();
  await test.say("Wind Down", HOUSEMATE);
  expect((await test.say("Good Morning")).reply).toContain("Living Room is left to Wind Down");
  expect(test.roomState().runs).toHaveLength(2);
  expect((await test.say("Game Day in the living room")).reply).toContain(
    "It replaces Wind Down in Living Room",
  );
});

it("an old run cannot be undone over a newer one", async () => {
  const test = await start();
  await test.say("Cozy Sunday in the bedroom", HOUSEMATE);
  await advanceMinutes(test, 1);
  await test.say("stop in the bedroom", HOUSEMATE);
  await test.say("Team Dashboard in the bedroom");
  await advanceMinutes(test, 1);
  expect((await test.say("undo", HOUSEMATE)).reply).toContain("cannot be undone now");
  expectAbout(brightness(test, LAMP), 90);
});

it("talk among people neither steers a wake-up nor gets an answer", async () => {
  const test = await start();
  await test.say("Good Morning");
  const talk = { sender: { id: "housemate" }, overheard: true };
  for (const text of ["wait", "enough"]) await test.say(text, talk);
  expect(test.roomState().status).toBe("playing");
  expect((await test.say("good morning in advance", talk)).code).toBe("not_understood");
});

it("greeting the room during its sunrise does not start it again", async () => {
  const test = await start();
  await test.say("Good Morning");
  await advanceMinutes(test, 8);
  expect((await test.say("Good morning!")).reply).toContain("already playing");
  await test.clock.advance(5000);
  expect(brightness(test, LAMP)).toBeGreaterThan(55);
});

it("a lamp that is offline as a wake-up starts joins it when it is back", async () => {
  const test = await start();
  test.house.unplug(LAMP);
  await test.clock.advance(100);
  expect((await test.say("Good Morning")).reply).toContain("Bedside is offline");
  await advanceMinutes(test, 1);
  test.house.plugIn(LAMP);
  await advanceMinutes(test, 1);
  expectAbout(brightness(test, LAMP), 14, 3);
  await advanceMinutes(test, 8.1);
  expectAbout(brightness(test, LAMP), 80);
});

it("a forgotten pause ends, and so does its music", async () => {
  const test = await start();
  await test.say("Good Morning");
  await advanceMinutes(test, 1);
  await test.say("pause");
  await advanceMinutes(test, 61);
  expect([test.roomState().status, test.house.physical(SPEAKER).playing]).toEqual(["ended", false]);
});

it("says when it can get no brighter, and dims at once from there", async () => {
  const test = await start();
  await test.say("Team Dashboard in the bedroom");
  await test.clock.advance(5000);
  await test.say("a lot brighter");
  expect((await test.say("a lot brighter")).reply).toContain("cannot get any brighter");
  await test.say("make the lights softer");
  await test.clock.advance(5000);
  expectAbout(brightness(test, LAMP), 70);
});

it("in a story, exclamations are lines and not orders", async () => {
  const test = await start();
  await test.say("Living Dungeon", HOUSEMATE);
  for (const line of ["Wait!", "Carry on in silence", "Wake up!", "Enough!"])
    expect((await test.say(line, HOUSEMATE)).reply).toContain("I found no place");
  expect((await test.say("save this as Lights Off", HOUSEMATE)).outcome).toBe("refused");
  await test.say("stop", HOUSEMATE);
  expect(test.roomState()).toMatchObject({ experience: "living_dungeon", status: "ended" });
});

it("a film started behind Movie Mode's curtains is never switched off", async () => {
  const test = await start();
  await test.say("Movie Mode");
  await test.clock.advance(20_000);
  test.house.byHand("media_player.lounge_tv", {
    state: "playing",
    attributes: { app_name: "Netflix", media_content_id: "a-film" },
  });
  await advanceMinutes(test, 2);
  expect(test.house.state("media_player.lounge_tv").state).toBe("playing");
});

it("a token for lights alone takes a run's lamps, and cannot end its music", async () => {
  const test = await start();
  await test.say("Good Morning");
  await advanceMinutes(test, 1);
  const caller = { name: "lamps", kind: "client", scope: { categories: ["light"] } } as const;
  await test.say("Team Dashboard in the bedroom", { caller, sender: { id: "lamps" } });
  await advanceMinutes(test, 1);
  expectAbout(brightness(test, LAMP), 90);
  expect(test.house.physical(SPEAKER).playing).toBe(true);
  expect((await test.say("end good morning")).reply).toContain(
    "Good Morning in Bedroom, Living Room was stopped",
  );
});

it("a scheduled wake-up sounds in no other room, and holds back a lamp that cannot dim", async () => {
  const bare = {
    entity_id: LAMP,
    area: "bedroom",
    state: "off",
    attributes: { supported_color_modes: ["onoff"] },
  };
  const test = await startTestHomie({
    home: flat({ without: [SPEAKER], plus: [bare] }),
    config: "experiences: { good_morning: { second_room: Living Room } }",
  });
  await test.say("Good Morning", { scheduled: true });
  await advanceMinutes(test, 4.9);
  expect([test.house.state(LAMP).state, test.house.physical("media_player.lounge_speaker").playing]).toEqual([
    "off",
    false,
  ]);
  await advanceMinutes(test, 0.2);
  expect(test.house.state(LAMP).state).toBe("on");
});

it("a lamp that came back while Homie was down is in the run again", async () => {
  const first = await start();
  await first.say("Game Day");
  await advanceMinutes(first, 3);
  first.house.unplug("light.ceiling");
  await first.clock.advance(5000);
  await first.close();
  first.house.plugIn("light.ceiling");
  const test = await startTestHomie({ clock: first.clock, house: first.house, store: first.store });
  await test.clock.advance(10_000);
  expectAbout(brightness(test, "light.pendant"), 70);
});
