import { minutes, seconds } from "@homie/core";
import { expect, it } from "vitest";
import { startTestHomie } from "#test/support/test-homie.js";
import { brightness, expectAbout, flat } from "./flat.js";

const SPEAKER = "media_player.bedroom_speaker";

async function waking() {
  const test = await startTestHomie({ home: flat() });
  await test.say("Good Morning");
  await test.clock.advance(minutes(1));
  return { ...test, heard: () => test.house.physical(SPEAKER) };
}

it.each(["no music", "not the speaker"])(
  "%s silences the run for good, and the sunrise goes on",
  async (text) => {
    const test = await waking();
    expect((await test.say(text)).reply).toBe("Bedroom Speaker leaves the run, and falls silent.");
    expect(test.heard().playing).toBe(false);
    await test.clock.advance(minutes(9.5));
    expect(test.heard().playing).toBe(false);
    expectAbout(brightness(test, "light.bedside"), 80);
  },
);

it.each(["resume", "brighter"])(
  "pause stops the music, and %s brings it back on its course",
  async (text) => {
    const test = await waking();
    await test.say("pause");
    await test.clock.advance(minutes(2));
    expect(test.heard().playing).toBe(false);
    await test.say(text);
    await test.clock.advance(seconds(5));
    expect(test.heard().playing).toBe(true);
    expectAbout(test.heard().volume, 18);
    await test.clock.advance(minutes(7.2));
    expect(test.heard()).toMatchObject({ playing: true, volume: 40 });
    expect(test.roomState()).toMatchObject({
      troubles: [],
      agents: { melody: { current_track: "Morning Energy" } },
    });
  },
);

it("I'm up takes a wake-up to daylight, and means nothing to another run", async () => {
  const test = await waking();
  expect((await test.say("I'm up!")).reply).toContain("skips to its active phase");
  await test.clock.advance(seconds(5));
  expectAbout(brightness(test, "light.bedside"), 80);
  expect((await test.say("I am awake")).reply).toContain("has finished waking you");
  await test.say("Wind Down");
  expect((await test.say("I'm up")).outcome).toBe("refused");
  expect(test.roomState().phase).toBe("unwind");
});
