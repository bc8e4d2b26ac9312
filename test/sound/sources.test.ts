import { seconds } from "@homie/core";
import { describe, expect, test } from "vitest";
import {
  ALARM,
  addLocalMedia,
  ignoreNames,
  PLAIN,
  plainSpeaker,
  SPEAKER,
  speaker,
  startSound,
} from "./harness.js";

const ACCOUNT = "media_player.spotify";
const account = (source_list: string[], more = {}) =>
  speaker({
    entity_id: ACCOUNT,
    name: "Spotify",
    platform: "spotify",
    playlists: ["Road Trip"],
    attributes: { source_list, volume_level: 0.8 },
    ...more,
  });

describe("moods", () => {
  test("each has a bed of its own in a home with no music", async () => {
    const { play, call, heard } = await startSound([speaker()]);
    const { moods } = (await call("list_playlists", { speaker: "bedroom" })).data;
    const beds = new Set();
    for (const mood of moods) {
      expect((await play(mood)).data.devices[0]).toMatchObject({
        status: "done",
        note: expect.stringContaining(`sound.playlists.${mood}`),
      });
      beds.add(heard().media!.split("/").at(-1));
    }
    expect([moods.length, beds.size]).toEqual([12, 12]);
  });

  test.each([
    ["LoFi", "bed-lo_fi.wav"],
    ["some calming music", "bed-pad-chimes.wav"],
    ["the eighties", "bed-1980s.wav"],
    ["Rain + soft pad", "bed-rain-pad.wav"],
    ["cozy+rain", "bed-relaxed-rain.wav"],
  ])("%s is understood", async (text, file) => {
    const { play, heard } = await startSound([speaker()]);
    expect((await play(text)).data.devices[0].code).toBeUndefined();
    expect(heard().media!.split("/").at(-1)).toBe(file);
  });

  test("the household's playlists come first, in their order, under any word for the mood", async () => {
    const config = "sound:\n  playlists:\n    Gentle: [Deleted List, Our Mornings]\n    bath time: Ducks";
    const { play, heard } = await startSound(
      [speaker({ playlists: ["Wake Up Gently", "Our Mornings", "Ducks"] })],
      { config },
    );
    expect((await play("soft")).text).toMatch(/Playing "Our Mornings".*There is no "Deleted List"/);
    await play("Bath Time");
    expect(heard().title).toBe("Ducks");
  });
});

describe("Music Assistant", () => {
  const player = speaker({
    platform: "music_assistant",
    playlists: ["Sunday ☕ Jazz"],
    options: { catalogue: ["Death Metal Morning", "Lofi Beats"] },
  });

  test("plays from the library, and from a search by whole title", async () => {
    const { play, heard, house } = await startSound([player]);
    await play("sunday jazz");
    expect(heard().title).toBe("Sunday ☕ Jazz, track 1");
    expect((await play("lo-fi")).text).toContain('Playing "Lofi Beats" from Music Assistant.');
    expect(house.commands.at(-1)!.data).toMatchObject({
      media_id: ["spotify://playlist/lofi_beats"],
      enqueue: "replace",
    });
  });

  test("a playlist that does not exist: no search hit plays, and the fallback is named", async () => {
    const { play, heard, house } = await startSound([player]);
    const { data, text } = await play("Quiet Morning");
    expect(JSON.stringify(house.commands)).not.toMatch(/metal|Quiet Morning/i);
    expect(heard()).toMatchObject({ playing: true, media: expect.stringContaining("bed-gentle-birds.wav") });
    expect(data.devices[0]).toMatchObject({ status: "done", code: "fallback" });
    expect(text).toMatch(
      /Playing "gentle music \+ birds".*no "Quiet Morning" in Music Assistant or local media/,
    );
  });

  test("its provider's sign-in has expired at alarm time: something else plays, and the fix is told", async () => {
    const { play, heard, house } = await startSound([player]);
    house.failCalls(SPEAKER, { service: "play_media", times: 1, message: "No playable items found" });
    const { text } = await play("Sunday Jazz", { volume: 15 }, ALARM);
    expect(heard()).toMatchObject({ playing: true, volume: 15 });
    expect(text).toMatch(/as a fallback.*No playable items found.*Check Music Assistant.*sign in again/);
  });

  test("a play command that hangs does not hold up the fallback", async () => {
    const { play, heard, house, clock } = await startSound([player]);
    house.slowCalls(SPEAKER, seconds(120), { service: "play_media", times: 1 });
    const began = clock.elapsed();
    expect((await play("Sunday Jazz", {}, ALARM)).text).toContain("as a fallback");
    expect(clock.elapsed() - began).toBeLessThan(seconds(8));
    expect(heard().playing).toBe(true);
  });

  test("a server that never answers costs a few seconds", async () => {
    const { play, heard, house, clock } = await startSound([player]);
    for (const name of ["search", "get_library"])
      house.addService("music_assistant", name, () => new Promise(() => {}), { response: "only" });
    const began = clock.elapsed();
    expect((await play("gentle")).text).toContain("Could not read Music Assistant");
    expect(clock.elapsed() - began).toBeLessThan(seconds(4));
    expect(heard().playing).toBe(true);
  });
});

describe("Sonos", () => {
  const sonos = speaker({
    platform: "sonos",
    playlists: ["Dinner"],
    options: { radio: ["Radio 3", "Radio 3"] },
  });

  test.each([
    ["dinner", "Dinner", "Sonos"],
    ["Radio 3", "Radio 3", "Sonos"],
    ["road trip", "Road Trip", "Spotify"],
  ])("plays %s", async (asked, title, source) => {
    const { play, heard } = await startSound([sonos, account([], { area: null })]);
    expect((await play(asked)).data.devices[0].note).toBe(`Playing "${title}" from ${source}.`);
    expect(heard().title).toBe(`${title}, track 1`);
  });

  test("with Spotify signed out, it plays Homie's own link in a type that it accepts", async () => {
    const { play, heard, house } = await startSound([sonos, account([], { area: null })]);
    house.unplug(ACCOUNT);
    expect((await play("Road Trip")).text).toMatch(/as a fallback.*Check Spotify.*sign in again/);
    expect(heard().playing).toBe(true);
  });
});

describe("Spotify", () => {
  test("an idle player: select the room's device, wait for its features, set the volume, play", async () => {
    const { play, sent, heard, house } = await startSound([account(["Kitchen Echo", "Bedroom Echo"])]);
    expect((await play("Road Trip", { volume: 15 })).data.devices[0].status).toBe("done");
    expect(sent(ACCOUNT)).toEqual(["select_source", "volume_set", "play_media"]);
    expect(house.state(ACCOUNT).attributes.source).toBe("Bedroom Echo");
    expect(heard(ACCOUNT)).toMatchObject({ playing: true, volume: 15 });
  });

  test("it does not guess between devices, and takes the one in homie.yaml", async () => {
    const devices = ["Phone", "Nursery"];
    const unsure = await startSound([account(devices)]);
    expect((await unsure.play("Road Trip")).text).toMatch(/no_spotify_device.*spotify_device: NAME/);
    expect(unsure.house.commands).toEqual([]);
    const told = await startSound([account(devices)], {
      config: "sound: {speakers: {Bedroom: {spotify_device: phone}}}",
    });
    await told.play("Road Trip");
    expect(told.house.state(ACCOUNT).attributes.source).toBe("Phone");
  });

  test("when its features never come, the room's speaker plays", async () => {
    const { play, house, heard } = await startSound([account(["Bedroom Echo"]), speaker()]);
    house.ignoreCalls(ACCOUNT);
    const { text } = await play("Road Trip", { speaker: ACCOUNT, volume: 15 });
    expect(text).toMatch(/did not take up "Bedroom Echo".*Speaker plays in its place/);
    expect(heard()).toMatchObject({ playing: true, volume: 15 });
  });

  test("signed out at alarm time: the room's speaker plays, and the fix is told", async () => {
    const { play, house, heard } = await startSound([account(["Bedroom Echo"]), speaker()]);
    house.unplug(ACCOUNT);
    const result = await play("gentle", { speaker: ACCOUNT, volume: 15 }, ALARM);
    expect(result).toMatchObject({
      isError: false,
      text: expect.stringMatching(/Spotify is unavailable.*sign in again/),
    });
    expect(heard()).toMatchObject({ playing: true, volume: 15 });
  });

  test("signed out by the time a scheduled alarm falls due: the same", async () => {
    const { call, house, clock, heard, reports } = await startSound([account(["Bedroom Echo"]), speaker()]);
    await call("schedule_playlist_switch", { speaker: ACCOUNT, playlist: "gentle", delay: 600 }, ALARM);
    house.unplug(ACCOUNT);
    await clock.advance(seconds(630));
    expect(heard().playing).toBe(true);
    expect(reports.at(-1)).toMatchObject({
      type: "cue_ended",
      code: "fallback",
      note: expect.stringContaining("sign in again"),
    });
  });
});

describe("other players", () => {
  test.each([
    ["search", 4_194_304],
    ["browse", 131_072],
  ])("one that can only %s plays a whole title and never a part", async (_, feature) => {
    const attributes = { supported_features: PLAIN + feature };
    const { play, heard } = await startSound([speaker({ playlists: ["Jazz Funeral", "Jazz"], attributes })]);
    await play("Jazz");
    expect(heard().title).toBe("Jazz");
    await play("Funeral");
    expect(heard().media).toContain("/media/");
  });

  test("a local folder is a playlist, queued in order, without its .m3u", async () => {
    const { play, house } = await startSound([
      plainSpeaker({ attributes: { supported_features: PLAIN + 2_097_152 } }),
    ]);
    addLocalMedia(house, ["Music/Gentle/0.m3u", "Music/Gentle/a.mp3", "Music/Gentle/b.mp3"]);
    ignoreNames(house);
    expect((await play("gentle")).text).toContain('Playing "Gentle" from local media.');
    expect(house.commands.map(({ data }) => [String(data.media_content_id).slice(-5), data.enqueue])).toEqual(
      [
        ["a.mp3", undefined],
        ["b.mp3", "add"],
      ],
    );
  });

  test("a song on an album is not taken for the mood that it is named after", async () => {
    const { play, house, heard } = await startSound([speaker()]);
    addLocalMedia(house, ["Screaming/Calm.mp3"]);
    await play("calm");
    expect(heard().media).toContain("bed-pad-chimes");
  });
});

describe("what an integration says of its players", () => {
  test("a Music Assistant dashboard is not taken for the room's speaker", async () => {
    const [hub, dashboard] = ["media_player.hub", "media_player.hub_dashboard"];
    const { play, sent } = await startSound([
      speaker({ entity_id: hub, name: "Hub", platform: "cast" }),
      speaker({
        entity_id: dashboard,
        name: "Hub dashboard",
        platform: "music_assistant",
        options: { dashboard: true },
      }),
    ]);
    expect((await play("rain")).isError).toBe(false);
    expect([sent(hub), sent(dashboard)]).toEqual([expect.arrayContaining(["play_media"]), []]);
  });

  test("a Music Assistant group plays as the group, and not on the first of its members", async () => {
    const members = ["media_player.left", "media_player.right"];
    const { play, sent } = await startSound([
      speaker({
        platform: "music_assistant",
        playlists: ["Road Trip"],
        attributes: { group_members: members },
      }),
      ...members.map((entity_id) => ({ entity_id, area: "hall", platform: "music_assistant" })),
    ]);
    await play("Road Trip");
    expect(sent()).toContain("play_media");
    expect(members.flatMap((id) => sent(id))).not.toContain("play_media");
  });

  test("a fade is refused at once for Spotify on a device that takes no volume", async () => {
    const { call } = await startSound([
      account(["Phone"], { state: "playing", options: { fixed_volume: true } }),
    ]);
    const fade = { speaker: "bedroom", target_volume: 30, delay: 60, duration: 60 };
    expect(await call("schedule_volume_change", fade)).toMatchObject({
      isError: true,
      text: expect.stringContaining("no volume"),
    });
  });
});
