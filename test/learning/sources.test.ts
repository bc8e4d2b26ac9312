import { days, seconds } from "@homie/core";
import { expect, test } from "vitest";
import { addLocalMedia, SPEAKER, speaker, startSound } from "#test/sound/harness.js";

const FROM_THE_SERVICE = '"Wake Up Gently" from Music Assistant.';

async function afterThreeFailures(config = "") {
  const player = speaker({ platform: "music_assistant", playlists: ["Wake Up Gently", "Jazz"] });
  const { house, play, call, clock } = await startSound([player], { config });
  addLocalMedia(house, ["Peaceful Piano/one.mp3"]);
  async function morning(playlist = "gentle") {
    const { text } = await play(playlist);
    await call("stop_music", { speaker: "bedroom" });
    await clock.advance(seconds(10));
    return text;
  }
  for (let day = 0; day < 3; day += 1) {
    house.failCalls(SPEAKER, { service: "play_media", times: 1, message: "No playable items found" });
    expect(await morning()).toMatch(/Peaceful Piano.*fallback.*"Wake Up Gently" did not play/);
  }
  return { clock, morning };
}

test("a source that failed three times is tried after the others, and first again three days on", async () => {
  const { morning, clock } = await afterThreeFailures();
  expect(await morning()).toContain('Playing "Peaceful Piano" from local media.');
  clock.jump(days(3));
  expect(await morning()).toContain(FROM_THE_SERVICE);
});

test("it is never dropped: what only it has is still tried, and that success restores it", async () => {
  const { morning } = await afterThreeFailures();
  expect(await morning("Jazz")).toContain('"Jazz" from Music Assistant.');
  expect(await morning()).toContain(FROM_THE_SERVICE);
});

test("with learning off the order stays", async () => {
  const { morning } = await afterThreeFailures("learning: off");
  expect(await morning()).toContain(FROM_THE_SERVICE);
});
