import { describe, expect, it, vi } from "vitest";
import { startTestHomie, type TestHomie } from "#test/support/test-homie.js";
import {
  advanceMinutes,
  brightness,
  commandsTo,
  expectAbout,
  flat,
  isNear,
  LOUNGE_LAMPS,
  screen,
} from "./flat.js";

async function playing(text: string, home = flat()) {
  const test = await startTestHomie({ home });
  await test.say(text);
  await advanceMinutes(test, 3);
  return test;
}

const summaryAfterStop = async (test: TestHomie) => (await test.say("stop")).reply;

describe("a lamp that dies", () => {
  const [dying, ...others] = LOUNGE_LAMPS;

  it("in Game Day hands its colour to the others, which brighten within 2 s", async () => {
    const test = await playing("Game Day in red, white, blue and green");
    const lostColor = test.house.physical(dying).color!;
    expect(isNear(lostColor, "red")).toBe(true);
    const diedAt = test.clock.now();
    test.house.unplug(dying);
    await test.clock.advance(100);
    for (const lamp of others) expect(commandsTo(test, lamp, diedAt)).not.toEqual([]);
    await test.clock.advance(2400);
    for (const lamp of others) expectAbout(brightness(test, lamp), 90);
    expect(others.filter((lamp) => isNear(test.house.physical(lamp).color, "red"))).toHaveLength(1);
    expect(await summaryAfterStop(test)).toMatch(
      /Ceiling went offline[\s\S]*brightened to make up for Ceiling/,
    );
  });

  it("is no longer made up for once it is back", async () => {
    const test = await playing("Game Day");
    test.house.unplug(dying);
    await test.clock.advance(10_000);
    test.house.plugIn(dying);
    await test.clock.advance(10_000);
    for (const lamp of LOUNGE_LAMPS) expectAbout(brightness(test, lamp), 70);
  });

  it.each([
    ["dies", (test: TestHomie) => test.house.unplug(others[0])],
    ["is switched off", (test: TestHomie) => test.house.byHand(others[0], { state: "off" })],
  ])("is no longer made up for when a second %s", async (_how, lose) => {
    const test = await playing("Game Day");
    test.house.unplug(dying);
    await test.clock.advance(20_000);
    lose(test);
    await test.clock.advance(10_000);
    for (const lamp of others.slice(1)) expectAbout(brightness(test, lamp), 70);
  });

  it("is not made up for in an experience for sleep", async () => {
    const test = await playing("Wind Down in the living room");
    const before = brightness(test, others[0]);
    test.house.unplug(dying);
    await test.clock.advance(10_000);
    expect(brightness(test, others[0])).toBeLessThanOrEqual(before);
  });
});

it("plays something else within ten seconds when the music dies at four minutes", async () => {
  const speaker = "media_player.bedroom_speaker";
  const test = await playing("Good Morning");
  await advanceMinutes(test, 1);
  test.house.override(speaker, "play_media", (_entity, data, builtIn) => {
    if (!String(data.media_content_id).includes("/media/")) throw new Error("Refresh token revoked");
    return builtIn();
  });
  test.house.entity(speaker).update({ state: "idle" });
  await test.clock.advance(10_000);

  expect(test.house.physical(speaker)).toMatchObject({
    playing: true,
    media: expect.stringContaining("/media/"),
  });
  await advanceMinutes(test, 5);
  expectAbout(test.house.physical(speaker).volume, 40);
  expect(await summaryAfterStop(test)).toMatch(/! Bedroom Speaker: Playing .*Wake Up Gently/);
});

describe("a screen that does not answer", () => {
  const display = "media_player.bedroom_display";
  const mute = { ...screen("bedroom_display", "bedroom", "Bedroom Display"), platform: "samsungtv" };

  it("gives way to another in the room, for later content too", async () => {
    const test = await startTestHomie({
      home: flat({ plus: [mute, screen("tablet", "bedroom", "Tablet")] }),
    });
    test.house.ignoreCalls(display);
    await test.say("Good Morning");
    await advanceMinutes(test, 2);
    expect(test.roomState().room.displays).toEqual({ tablet: { active: true, content: "weather" } });
    await advanceMinutes(test, 3.2);
    expect(test.roomState().room.displays).toEqual({ tablet: { active: true, content: "calendar" } });
    expect(await summaryAfterStop(test)).toContain("Tablet took over from Bedroom Display");
  });

  it("has the weather spoken if it is the only one", async () => {
    const test = await startTestHomie({ home: flat({ plus: [mute] }) });
    test.house.ignoreCalls(display);
    await test.say("Good Morning");
    await advanceMinutes(test, 2);
    expect(decodeURIComponent(JSON.stringify(test.house.calls)).replaceAll("+", " ")).toContain(
      "It is cloudy outside, and 8 degrees.",
    );
    expect(await summaryAfterStop(test)).toContain("Bedroom Display: was not seen to show anything");
  });
});

describe("a specialist", () => {
  it.each([
    ["crashes", () => Promise.reject(new TypeError("a bug"))],
    ["hangs", () => new Promise<string>(() => {})],
  ])("that %s is restarted, and the others never wait for it", async (_how, misbehave) => {
    const test = await startTestHomie({ home: flat() });
    vi.spyOn(test.homie.team.brains.builtIn, "work").mockImplementationOnce(misbehave);
    await test.say("Good Morning");
    await test.clock.advance(2000);
    expect(test.house.physical("media_player.bedroom_speaker").playing).toBe(true);
    await advanceMinutes(test, 10.1);
    expectAbout(brightness(test, "light.bedside"), 80);
    expect(await summaryAfterStop(test)).toContain("Lux had to be restarted");
  });

  it("that was stopped is started again for a wake-up", async () => {
    const test = await startTestHomie({ home: flat() });
    await test.homie.board.agents.stop("kai", "lux");
    await test.say("Good Morning");
    await test.clock.advance(1000);
    expectAbout(brightness(test, "light.bedside"), 5);
  });

  it("hears of each phase 30 s ahead, and acknowledges it", async () => {
    const test = await playing("Good Morning");
    await advanceMinutes(test, 1.6);
    const talk = test.homie.board.history
      .list("owner", { limit: 100 })
      .filter(({ kind, from, to }) => kind === "message" && [from, to].includes("lux"));
    expect(talk.map(({ from, content }) => `${from}: ${content}`).sort()).toEqual([
      "kai: Good Morning: the transition phase starts in 30 s.",
      "lux: Ready: 1 of my cues is waiting on the timeline.",
    ]);
  });
});

it("compares the room with the plan every 30 s, and says where it departs", async () => {
  const test = await playing("Good Morning");
  const checks = () =>
    test.homie.book
      .log(test.roomState().run)
      .filter(({ kind }) => kind === "check")
      .map(({ text }) => text);
  expect(checks()).toHaveLength(6);
  expect(checks().every((text) => text.endsWith("the room follows the plan."))).toBe(true);
  test.house.ignoreCalls("light.bedside");
  await advanceMinutes(test, 6);
  expect(checks().at(-1)).toMatch(/Bedside is 2\d% .*, not \d\d%/);
});
