import { minutes, seconds } from "@homie/core";
import { describe, expect, test } from "vitest";
import { ALARM, inRun, PLAIN, plainSpeaker, SPEAKER, speaker, startSound } from "./harness.js";

const voices = [{ entity_id: "tts.google", platform: "google_translate" }, { entity_id: "tts.piper" }];
const say = { speaker: "bedroom", message: "Tea & toast? 50% off #1" };
const PODCAST = { media_content_id: "http://127.0.0.1:8000/podcast.mp3", media_content_type: "music" };

describe("speech", () => {
  test("a player that can announce keeps its music, and the words stay words", async () => {
    const config = "sound: {voice: {engine: tts.google, name: Amy, language: en-GB}}";
    const { play, call, house, heard } = await startSound(
      [speaker({ platform: "sonos", playlists: ["Jazz"] }), ...voices],
      { config },
    );
    await play("Jazz");
    expect((await call("announce", say)).data.devices[0].status).toBe("pending");
    const { media_content_id, announce } = house.commands.at(-1)!.data;
    const id = new URL(String(media_content_id));
    expect([announce, id.pathname]).toEqual([true, "/tts.google"]);
    expect(Object.fromEntries(id.searchParams)).toEqual({
      message: say.message,
      voice: "Amy",
      language: "en-GB",
    });
    expect(heard()).toMatchObject({ playing: true, title: "Jazz, track 1" });
  });

  test("elsewhere the run's music is resumed by hand, its ramp goes on, and a stop still finds it", async () => {
    const { play, call, clock, heard, house, stop } = await startSound([
      speaker({ playlists: ["Jazz"] }),
      ...voices,
    ]);
    await play("Jazz", { volume: 15 }, ALARM);
    await call(
      "schedule_volume_change",
      { speaker: "bedroom", target_volume: 40, delay: 0, duration: 120 },
      ALARM,
    );
    expect((await call("announce", { ...say, volume: 60 })).data.devices[0].status).toBe("done");
    const speech = house.commands.findIndex(({ data }) =>
      String(data.media_content_id).includes("tts/tts.piper"),
    );
    expect(house.commands.slice(speech - 2, speech).map(({ data }) => data)).toEqual([
      { volume_level: 0.6 },
      { repeat: "off" },
    ]);
    expect(heard()).toMatchObject({ playing: true, title: "Jazz" });
    expect(heard().volume).toBeLessThan(20);
    await clock.advance(minutes(3));
    expect(heard().volume).toBe(40);
    await stop();
    expect(heard().playing).toBe(false);
  });

  test("someone's podcast goes on from where it was", async () => {
    const { call, house, heard } = await startSound([
      plainSpeaker({ state: "playing", attributes: { ...PODCAST, media_position: 754 } }),
      ...voices,
    ]);
    await call("announce", say);
    expect(heard()).toMatchObject({ playing: true, media: PODCAST.media_content_id });
    expect(house.commands.at(-1)).toMatchObject({ service: "media_seek", data: { seek_position: 754 } });
  });

  test("a silent speaker is silent afterwards", async () => {
    const { call, heard } = await startSound([
      plainSpeaker({ state: "paused", attributes: PODCAST }),
      ...voices,
    ]);
    expect((await call("announce", say)).data.devices[0].status).toBe("done");
    expect(heard().playing).toBe(false);
  });

  test("a second announcement that cuts into the first still brings the music back", async () => {
    const { play, call, clock, heard } = await startSound([speaker(), ...voices]);
    await play("rain", { volume: 20 });
    await call("announce", { ...say, delay: 1, volume: 50 });
    await call("announce", { ...say, message: "And another thing", delay: 2 });
    await clock.advance(seconds(20));
    expect(heard()).toMatchObject({ playing: true, volume: 20, media: expect.stringContaining("bed-rain") });
  });

  test.each([
    [[], "", "no text-to-speech"],
    [voices, "sound: {voice: {engine: tts.gone}}", "tts.piper"],
  ])("with no voice, it says what to do and touches nothing", async (engines, config, fix) => {
    const { call, house } = await startSound([speaker(), ...engines], { config });
    expect(await call("announce", say)).toMatchObject({ isError: true, text: expect.stringContaining(fix) });
    expect(house.commands).toEqual([]);
  });
});

describe("effects", () => {
  const horn = { speaker: "bedroom", effect: "Horn" };

  test.each(["sonos", "demo"])("the horn sounds and the music goes on: %s", async (platform) => {
    const { play, call, house, heard } = await startSound([speaker({ platform })]);
    await play("hype", {}, inRun());
    expect((await call("play_sound_effect", horn, inRun())).text).toContain("Played the horn effect.");
    expect(JSON.stringify(house.commands)).toContain("effect-horn.wav");
    expect(heard()).toMatchObject({ playing: true, media: expect.stringContaining("bed-hype") });
  });

  test("a loud effect that cuts into another leaves the volume as it was", async () => {
    const { call, clock, heard, volumes } = await startSound([
      speaker({ attributes: { supported_features: PLAIN + 1_048_576 } }),
    ]);
    for (const delay of [1, 2]) await call("play_sound_effect", { ...horn, volume: 80, delay });
    await clock.advance(seconds(10));
    expect([volumes()[0], heard().volume]).toEqual([80, 30]);
  });

  test("it does not cut off a match that could not be resumed", async () => {
    const match = speaker({
      platform: "cast",
      state: "playing",
      attributes: { app_name: "Sport", media_content_id: "live-4" },
    });
    const { call, house } = await startSound([match]);
    expect((await call("play_sound_effect", horn)).text).toContain("left out");
    expect(house.commands).toEqual([]);
  });

  test("stopping the run in mid-effect gives someone's own music back", async () => {
    const { call, clock, heard, stop } = await startSound([
      plainSpeaker({ state: "playing", attributes: PODCAST }),
    ]);
    await call("play_sound_effect", { ...horn, volume: 70, delay: 1 }, inRun());
    await clock.advance(seconds(2));
    expect(heard().media).toContain("effect-horn");
    await stop();
    expect(heard()).toMatchObject({ playing: true, volume: 30, media: PODCAST.media_content_id });
  });

  test("an unknown effect lists the real ones", async () => {
    const { call } = await startSound([speaker()]);
    expect((await call("play_sound_effect", { ...horn, effect: "thundr" })).text).toMatch(
      /Did you mean "thunder".*horn/,
    );
  });
});

describe("speaker groups", () => {
  const KITCHEN = "media_player.kitchen";
  const pair = (kitchen = {}, attributes = {}) => [
    speaker({ platform: "sonos", playlists: ["Jazz"], attributes }),
    speaker({
      entity_id: KITCHEN,
      name: "Kitchen Sonos",
      area: "kitchen",
      platform: "sonos",
      playlists: ["Jazz"],
      attributes,
      ...kitchen,
    }),
  ];
  const joined = { group_members: [KITCHEN, SPEAKER] };

  test("join, play to the leader with each volume set and limited, change one volume, leave", async () => {
    const { play, call, sent, heard, house } = await startSound(pair(), {
      config: "sound: {speakers: {kitchen: {max_volume: 35}}}",
    });
    expect((await call("group_speakers", { speakers: ["kitchen", "bedroom"] })).data.devices[0].status).toBe(
      "done",
    );
    await play("Jazz", { volume: 50 });
    expect([sent(KITCHEN), sent()]).toEqual([["join", "volume_set", "play_media"], ["volume_set"]]);
    await call("schedule_volume_change", { speaker: "bedroom", target_volume: 10, delay: 0, duration: 0 });
    expect([heard(KITCHEN), heard()]).toMatchObject([
      { playing: true, volume: 35 },
      { playing: true, volume: 10 },
    ]);
    await call("ungroup_speaker", { speaker: "bedroom" });
    expect(house.state(SPEAKER).attributes.group_members).toEqual([SPEAKER]);
  });

  test.each([
    ["hidden", { exposed: false }, ""],
    ["denied", {}, "policy: {deny: {rooms: [kitchen]}}"],
    ["guarded", {}, `policy: {guard: {entities: [${KITCHEN}]}}`],
  ])("a %s member stops every route to its group", async (_, kitchen, config) => {
    const { play, call, house } = await startSound(pair(kitchen, joined), { config });
    const results = [
      await play("Jazz", { volume: 50 }),
      await call("media_player__speaker", { action: "play" }),
    ];
    for (const { text } of results) expect(text).toMatch(/denied.*ungroup_speaker/s);
    expect(JSON.stringify(results)).not.toMatch(/kitchen/i);
    expect(house.commands).toEqual([]);
  });

  test("an alarm leaves last night's group, and wakes only its own room", async () => {
    const { play, heard, sent } = await startSound(pair({}, joined));
    expect((await play("Jazz", { volume: 15 }, ALARM)).text).toContain("left its group");
    expect([heard().playing, heard(KITCHEN).playing, sent(KITCHEN)]).toEqual([true, false, []]);
  });

  test("speakers that cannot be joined are refused", async () => {
    const { call, house } = await startSound(pair({ platform: "music_assistant" }));
    expect((await call("group_speakers", { speakers: ["bedroom", "kitchen"] })).text).toContain(
      "different integrations",
    );
    expect((await call("group_speakers", { speakers: ["bedroom", SPEAKER] })).text).toContain(
      "two different",
    );
    expect(house.commands).toEqual([]);
  });
});
