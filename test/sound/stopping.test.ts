import { minutes, seconds } from "@homie/core";
import { expect, test } from "vitest";
import { inRun, SPEAKER, speaker, startSound } from "./harness.js";

const rise = { speaker: "bedroom", target_volume: 60, delay: 5, duration: 60 };

test.each([
  ["a group's stop", inRun(), "control_cue_group", { group: "run", action: "stop" }],
  ["stop_music", undefined, "stop_music", { speaker: "bedroom" }],
])("%s does not wait for a play that hangs, and silences it if it lands", async (_, meta, tool, args) => {
  const { play, call, house, clock, heard, bridge } = await startSound([
    speaker({ playlists: ["Jazz", "Blues"] }),
  ]);
  await play("Jazz", {}, meta);
  house.slowCalls(SPEAKER, seconds(4), { service: "play_media" });
  await play("Blues", { delay: 1 }, meta);
  await clock.advance(1500);
  expect(heard()).toMatchObject({ playing: true, title: "Jazz" });

  const askedAt = clock.now();
  let silentAt: number | undefined;
  bridge.home.events.on(() => (silentAt ??= heard().playing ? undefined : clock.now()));
  await call(tool, args);
  await clock.advance(minutes(1));
  expect(silentAt! - askedAt).toBeLessThan(seconds(1));
  expect(heard().playing).toBe(false);
});

test("with no group too, the volume does not rise after music that failed, until some plays", async () => {
  const { play, call, house, clock, heard } = await startSound(
    [speaker({ playlists: ["Jazz"], attributes: { volume_level: 0.2 } })],
    { reachable: false },
  );
  const mend = house.ignoreCalls(SPEAKER, { service: "play_media" });
  await play("Jazz");
  await clock.advance(seconds(30));
  await call("schedule_volume_change", rise);
  await clock.advance(minutes(2));
  expect(heard()).toMatchObject({ playing: false, volume: 20 });

  mend();
  await play("Jazz");
  await call("schedule_volume_change", rise);
  await clock.advance(minutes(2));
  expect(heard()).toMatchObject({ playing: true, volume: 60 });
});

test("a stop while Home Assistant is away silences the music once it is back", async () => {
  const { play, stop, house, clock, heard } = await startSound([speaker({ playlists: ["Jazz"] })]);
  await play("Jazz", {}, inRun());
  house.restart();
  await clock.advance(seconds(1));
  await stop();
  expect(heard().playing).toBe(true);
  await clock.advance(seconds(30));
  expect(heard().playing).toBe(false);
});
