import { hours, minutes, seconds } from "@homie/core";
import { describe, expect, test } from "vitest";
import { ALARM, addLocalMedia, inRun, SPEAKER, speaker, startSound } from "./harness.js";

const service = speaker({ platform: "music_assistant", playlists: ["Wake Up Gently"] });
const rise = { speaker: "bedroom", target_volume: 40, delay: 0, duration: 480 };

async function fourMinutesIn(entities = [service], playlist = "gentle") {
  const sound = await startSound(entities);
  await sound.play(playlist, { volume: 15 }, ALARM);
  await sound.call("schedule_volume_change", rise, ALARM);
  await sound.clock.advance(minutes(4));
  return sound;
}

describe("music that dies", () => {
  test("the service expires at four minutes: local music plays within ten seconds, and the ramp goes on", async () => {
    const { house, clock, heard, reports } = await fourMinutesIn();
    addLocalMedia(house, ["Gentle/a.mp3"]);
    house.byHand(SPEAKER, { state: "idle" });
    await clock.advance(seconds(10));
    expect(heard()).toMatchObject({ playing: true, media: expect.stringContaining("Gentle/a.mp3") });
    expect(reports.at(-1)).toMatchObject({
      type: "cue_ended",
      code: "fallback",
      note: expect.stringMatching(/^Playing "Gentle".*"Wake Up Gently" stopped by itself.*sign in again/),
    });
    await clock.advance(minutes(5));
    expect(heard().volume).toBe(40);
  });

  test("so it does when the player buffers for ever", async () => {
    const { house, clock, heard } = await fourMinutesIn();
    house.byHand(SPEAKER, { state: "buffering" });
    await clock.advance(seconds(10));
    expect(heard()).toMatchObject({ playing: true, media: expect.stringContaining("/media/") });
  });

  test("a speaker that drops out hands its music and its ramp to another in the room", async () => {
    const spare = speaker({ entity_id: "media_player.spare", name: "Spare" });
    const { house, clock, heard } = await fourMinutesIn([service, spare]);
    const { volume } = heard();
    house.unplug(SPEAKER);
    await clock.advance(seconds(10));
    expect(heard(spare.entity_id).playing).toBe(true);
    expect(Math.abs(heard(spare.entity_id).volume! - volume!)).toBeLessThanOrEqual(2);
    await clock.advance(minutes(5));
    expect(heard(spare.entity_id).volume).toBe(40);
  });

  test("a speaker that reboots, with none to stand in, is started again when it is back", async () => {
    const { house, clock, heard } = await fourMinutesIn();
    house.unplug(SPEAKER);
    await clock.advance(seconds(40));
    house.plugIn(SPEAKER, { state: "idle" });
    await clock.advance(seconds(10));
    expect(heard()).toMatchObject({ playing: true, title: "Wake Up Gently, track 1" });
  });

  test("a gap between tracks is not a death", async () => {
    const { house, clock, sent } = await fourMinutesIn();
    house.byHand(SPEAKER, { state: "idle" });
    await clock.advance(seconds(2));
    house.byHand(SPEAKER, { state: "playing" });
    await clock.advance(minutes(1));
    expect(sent().filter((name) => name === "play_media")).toHaveLength(1);
  });

  test("a bed that plays to the end of its file starts again", async () => {
    const { house, clock, heard } = await fourMinutesIn([service], "rain");
    clock.jump(hours(4.5));
    house.byHand(SPEAKER, { state: "idle" });
    await clock.advance(seconds(10));
    expect(heard()).toMatchObject({ playing: true, media: expect.stringContaining("bed-rain") });
  });

  test("a playlist outside any run is left to end", async () => {
    const { play, house, clock, heard } = await startSound([service]);
    await play("gentle");
    house.byHand(SPEAKER, { state: "idle" });
    await clock.advance(minutes(1));
    expect(heard().playing).toBe(false);
  });
});

describe("people win", () => {
  test.each([[["paused"]], [["paused", "idle"]], [["off"]]])("by hand, %j stays silent", async (states) => {
    const { house, clock, heard } = await fourMinutesIn();
    for (const state of states) {
      house.byHand(SPEAKER, { state });
      await clock.advance(seconds(30));
    }
    expect(heard().playing).toBe(false);
  });

  test("the run's planned switch and its ramp give way to music that someone has put on", async () => {
    const { call, house, clock, heard, reports } = await fourMinutesIn([
      speaker({ playlists: ["Wake Up Gently"] }),
    ]);
    await call("schedule_playlist_switch", { speaker: "bedroom", playlist: "upbeat", delay: 60 }, ALARM);
    house.byHand(SPEAKER, { attributes: { media_content_id: "her-podcast" } });
    await clock.advance(minutes(5));
    expect(heard()).toMatchObject({ playing: true, media: "her-podcast" });
    expect(heard().volume).toBeLessThan(35);
    expect(reports).toContainEqual(expect.objectContaining({ type: "device_released" }));
  });

  test("a stop through Home Assistant stays silent", async () => {
    const { house, clock, heard } = await fourMinutesIn();
    const person = house.hub.bus.newContext("someone");
    await clock.until(house.hub.services.call("media_player", "media_stop", { entity_id: SPEAKER }, person));
    await clock.advance(minutes(1));
    expect(heard().playing).toBe(false);
  });

  test("a stop through another of Homie's tools stays silent", async () => {
    const { call, clock, heard } = await fourMinutesIn();
    expect((await call("media_player__speaker", { action: "stop" })).isError).toBe(false);
    await clock.advance(minutes(1));
    expect(heard().playing).toBe(false);
  });

  test("a fallback that is stopped too stays stopped", async () => {
    const { house, clock, heard } = await fourMinutesIn();
    for (const comesBack of [true, false]) {
      house.byHand(SPEAKER, { state: "idle" });
      await clock.advance(minutes(1));
      expect(heard().playing).toBe(comesBack);
    }
  });
});

describe("stopping a run", () => {
  test("silences our music within a second, on a later track too, and puts repeat back", async () => {
    const sonos = speaker({
      platform: "sonos",
      playlists: ["Wake Up Gently"],
      attributes: { repeat: "off" },
    });
    const { house, heard, stop, clock } = await fourMinutesIn([sonos]);
    expect(house.state(SPEAKER).attributes.repeat).toBe("all");
    house.byHand(SPEAKER, { attributes: { media_content_id: "x-sonos-http:2.mp3", media_title: "Track 2" } });
    await stop();
    expect(heard().playing).toBe(false);
    expect(house.state(SPEAKER).attributes.repeat).toBe("off");
    await clock.advance(minutes(10));
    expect(heard().playing).toBe(false);
  });

  test.each([
    ["sonos", { media_playlist: "Her Podcasts" }],
    ["demo", { media_content_id: "her-podcast" }],
    ["music_assistant", { app_id: "airplay", media_content_id: "her-podcast" }],
  ])("leaves alone what someone has put on since: %s", async (platform, attributes) => {
    const { house, heard, stop, clock } = await fourMinutesIn([
      speaker({ platform, playlists: ["Wake Up Gently"] }),
    ]);
    house.byHand(SPEAKER, { attributes });
    await clock.advance(seconds(1));
    await stop();
    expect(heard().playing).toBe(true);
  });

  test("leaves alone another playlist on Music Assistant, which shows only its tracks", async () => {
    const { house, heard, stop, clock } = await fourMinutesIn([
      { ...service, playlists: ["Wake Up Gently", "Hers"] },
    ]);
    await clock.until(
      house.automation("music_assistant", "play_media", { entity_id: SPEAKER, media_id: "Hers" }),
    );
    await stop();
    expect(heard()).toMatchObject({ playing: true, title: "Hers, track 1" });
  });

  test("is not misled by a playlist's name that arrives late", async () => {
    const { play, house, clock, heard, stop } = await startSound([
      speaker({ platform: "sonos", playlists: ["Jazz"] }),
    ]);
    await play("Jazz", {}, inRun());
    house.byHand(SPEAKER, { attributes: { media_playlist: "Jazz (shared)" } });
    await clock.advance(minutes(1));
    await stop();
    expect(heard().playing).toBe(false);
  });

  test("catches music that starts after Homie gave up on it", async () => {
    const { play, house, clock, heard, stop } = await startSound([service], { reachable: false });
    house.ignoreCalls(SPEAKER, { service: "play_media" });
    expect((await play("gentle", {}, inRun())).isError).toBe(true);
    house.byHand(SPEAKER, { state: "playing", attributes: { media_content_id: "library://track/1" } });
    await clock.advance(seconds(1));
    await stop();
    expect(heard().playing).toBe(false);
  });

  test("leaves alone another run's music, and music that was asked for outside any run", async () => {
    const { play, heard, stop } = await fourMinutesIn();
    await play("rain", {}, inRun({ id: "later" }));
    await stop();
    expect(heard().playing).toBe(true);
    await play("fire");
    await stop("later");
    expect(heard().playing).toBe(true);
  });

  test("catches music that was sent and has not started yet", async () => {
    const { call, house, clock, heard, bridge } = await startSound([service]);
    house.slowCalls(SPEAKER, 800, { service: "play_media" });
    await call("schedule_playlist_switch", { speaker: "bedroom", playlist: "gentle", delay: 1 }, inRun());
    await clock.advance(1400);
    await clock.until(bridge.timeline.stopGroup("run"));
    await clock.advance(seconds(10));
    expect(heard().playing).toBe(false);
  });

  test("after a restart, the link still plays and a stop still knows that it is ours", async () => {
    const first = await fourMinutesIn([service], "rain");
    await first.bridge.close();
    const { routes, heard, stop } = await first.restart();
    expect((await routes.request(heard().media!, { method: "HEAD" })).status).toBe(200);
    await stop();
    expect(heard().playing).toBe(false);
  });

  test("a bed whose stream a restart broke is started again", async () => {
    const first = await fourMinutesIn([service], "rain");
    await first.bridge.close();
    first.house.byHand(SPEAKER, { state: "idle" });
    const { heard, clock } = await first.restart();
    await clock.advance(seconds(10));
    expect(heard().playing).toBe(true);
  });

  test("stop_music ends ours, and not someone else's", async () => {
    const { play, call, house, heard } = await startSound([speaker()]);
    await play("rain");
    expect((await call("stop_music", { speaker: "bedroom" })).data.devices[0].status).toBe("done");
    house.byHand(SPEAKER, { state: "playing", attributes: { media_content_id: "her-podcast" } });
    expect((await call("stop_music", { speaker: "bedroom" })).data.devices[0].status).toBe("unchanged");
    expect(heard().playing).toBe(true);
  });
});
