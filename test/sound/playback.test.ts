import { minutes, OWNER, seconds } from "@homie/core";
import { describe, expect, test } from "vitest";
import { ALARM, ignoreNames, inRun, PLAIN, plainSpeaker, SPEAKER, speaker, startSound } from "./harness.js";

const RADIO = "http://127.0.0.1:8000/radio.mp3";
const library = { playlists: ["Wake Up Gently", "Morning Motivation", "Jazz"] };
const rise = { speaker: "bedroom", target_volume: 40, delay: 0, duration: 480 };

test("the listed tools have the signatures that scripts rely on, within their share of the list", async () => {
  const { bridge } = await startSound([]);
  const tools = (await bridge.toolbox.list(OWNER, {})).filter(({ name }) => /playlist|volume/.test(name));
  expect(Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema.required]))).toEqual({
    play_playlist: ["speaker", "playlist"],
    schedule_volume_change: ["speaker", "target_volume", "delay", "duration"],
    schedule_playlist_switch: ["speaker", "playlist", "delay"],
  });
  const sizes = tools.map(
    ({ name, description, inputSchema }) => name + description + JSON.stringify(inputSchema),
  );
  expect(Buffer.byteLength(sizes.join(""))).toBeLessThanOrEqual(1500);
});

describe("starting music", () => {
  test("sets the volume, then plays, and says what plays", async () => {
    const { play, sent, heard } = await startSound([
      speaker({ ...library, attributes: { volume_level: 0.9 } }),
    ]);
    const { data } = await play("jazz", { volume: 15 });
    expect(sent()).toEqual(["volume_set", "play_media"]);
    expect(heard()).toMatchObject({ playing: true, volume: 15, title: "Jazz" });
    expect(data.devices).toMatchObject([
      { status: "done", note: `Playing "Jazz" from the player's library.` },
    ]);
  });

  test("a morning: gentle at 15%, rising to 40%, with a dip for the switch at five minutes", async () => {
    const { play, call, clock, heard, volumes, reports } = await startSound([speaker(library)]);
    await play("gentle", { volume: 15 }, ALARM);
    await call("schedule_volume_change", rise, ALARM);
    await call("schedule_playlist_switch", { speaker: "bedroom", playlist: "upbeat", delay: 300 }, ALARM);
    await clock.advance(seconds(299));
    expect(heard().title).toBe("Wake Up Gently");
    const [level, count] = [heard().volume!, volumes().length];
    expect(level).toBeGreaterThan(22);
    await clock.advance(seconds(6));
    expect(Math.min(...volumes().slice(count))).toBeLessThan(level / 2);
    expect(heard()).toMatchObject({ title: "Morning Motivation", playing: true });
    expect(heard().volume).toBeGreaterThanOrEqual(level);
    await clock.advance(minutes(4));
    expect(heard().volume).toBe(40);
    expect(reports.filter(({ type }) => /released|failed/.test(type))).toEqual([]);
  });

  test("a switch that is replaced half-way through its dip still returns to the first volume", async () => {
    const { play, call, clock, heard } = await startSound([speaker(library)]);
    await play("jazz", { volume: 40 });
    await call("schedule_playlist_switch", { speaker: "bedroom", playlist: "upbeat", delay: 10 });
    await call("schedule_playlist_switch", { speaker: "bedroom", playlist: "gentle", delay: 10.8 });
    await clock.advance(seconds(20));
    expect(heard()).toMatchObject({ volume: 40, title: "Wake Up Gently" });
  });

  test("a plain player is given a name as it is, and a mood as its likely title", async () => {
    const { play, heard } = await startSound([plainSpeaker()]);
    await play("My Mix");
    expect(heard()).toMatchObject({ playing: true, media: "My Mix" });
    await play("gentle");
    expect(heard().media).toBe("Wake Up Gently");
  });

  test("a plain player that makes nothing of a name falls back within seconds", async () => {
    const { play, house, clock, heard } = await startSound([plainSpeaker()]);
    ignoreNames(house);
    const began = clock.elapsed();
    const { text } = await play("Rainy Day Hype");
    expect(clock.elapsed() - began).toBeLessThan(seconds(5));
    expect(heard().media).toMatch(/\/media\/\w+\/bed-hype\.wav$/);
    expect(text).toMatch(
      /Playing "hype music".*as a fallback.*"Rainy Day Hype" did not play.*sound\.playlists/,
    );
  });

  test("a URL plays, and its password and key reach no result", async () => {
    const { play, heard } = await startSound([plainSpeaker()]);
    const url = "http://me:hunter2@127.0.0.1:8000/radio.mp3?key=hunter2";
    const result = await play(url);
    expect(heard().media).toBe(url);
    expect(result.text).toContain(RADIO);
    expect(JSON.stringify(result)).not.toContain("hunter2");
  });

  test("a player that is off and muted is woken, and never heard at its old volume", async () => {
    const attributes = { volume_level: 0.9, is_volume_muted: true };
    const { play, house, heard, sent } = await startSound([plainSpeaker({ state: "off", attributes })]);
    house.override(SPEAKER, "volume_set", (player, _, builtIn) =>
      player.state === "off" ? undefined : builtIn(),
    );
    await play(RADIO, { volume: 15 });
    expect(sent()).toEqual(["volume_set", "turn_on", "volume_set", "volume_mute", "play_media"]);
    expect(heard()).toMatchObject({ playing: true, volume: 15 });
  });

  test("a player that loads new media and stays paused is told to play", async () => {
    const { play, house, heard } = await startSound([plainSpeaker({ state: "paused" })]);
    house.override(SPEAKER, "play_media", (player, { media_content_id }) =>
      player.update({ attributes: { media_content_id } }),
    );
    expect((await play("My Mix")).data.devices[0].status).toBe("done");
    expect(heard()).toMatchObject({ playing: true, media: "My Mix" });
  });

  test("a room with a speaker and a television means the speaker", async () => {
    const tv = speaker({
      entity_id: "media_player.a_tv",
      state: "playing",
      attributes: { device_class: "tv" },
      ...library,
    });
    const { play, call, clock, sent, heard } = await startSound([tv, plainSpeaker()]);
    await play("Jazz");
    await call("schedule_volume_change", { ...rise, duration: 10 });
    await clock.advance(seconds(20));
    expect(sent(tv.entity_id)).toEqual([]);
    expect(heard()).toMatchObject({ playing: true, volume: 40 });
  });

  test.each([
    [{ volume: 500 }, "volume"],
    [{ playlist: " " }, "playlist"],
    [{ speaker: "attic" }, "unknown_target"],
    [{ playlist: "media-source://camera/camera.nursery" }, "not music"],
    [{ playlist: "rain+fire+wind+birds+drips" }, "at most 4"],
  ])("%j is refused, and touches nothing", async (bad, cause) => {
    const { play, house } = await startSound([speaker()]);
    expect(await play("gentle", { volume: 20, ...bad })).toMatchObject({
      isError: true,
      text: expect.stringContaining(cause),
    });
    expect(house.commands).toEqual([]);
  });

  test("a player without play_media is refused, but for an alarm it resumes what it has", async () => {
    const { play, house, heard, stop } = await startSound([
      speaker({ state: "paused", attributes: { supported_features: PLAIN - 512 } }),
    ]);
    expect((await play("gentle", { volume: 15 })).text).toContain("not_supported");
    expect(house.commands).toEqual([]);
    expect((await play("gentle", { volume: 15 }, ALARM)).text).toMatch(
      /what it last played.*cannot be told what to play/,
    );
    expect(heard()).toMatchObject({ playing: true, volume: 15 });
    await stop();
    expect(heard().playing).toBe(false);
  });
});

describe("what counts as confirmed", () => {
  test("play succeeds and nothing sounds: it is noticed, and the volume never rises", async () => {
    const { play, call, house, clock, heard } = await startSound([speaker(library)]);
    house.ignoreCalls(SPEAKER, { service: "play_media" });
    const began = clock.elapsed();
    const [result] = await Promise.all([
      play("gentle", { volume: 15 }, ALARM),
      call("schedule_volume_change", rise, ALARM),
    ]);
    expect(clock.elapsed() - began).toBeLessThan(seconds(10));
    expect(result).toMatchObject({ isError: true, text: expect.stringContaining("nothing played") });
    await clock.advance(minutes(9));
    expect(heard()).toMatchObject({ playing: false, volume: 15 });
  });

  test("a player that goes on with someone's podcast has not played ours", async () => {
    const attributes = { media_title: "A Podcast", media_content_id: "podcast-1" };
    const { play, house, stop, heard } = await startSound([
      speaker({ ...library, state: "playing", attributes }),
    ]);
    house.ignoreCalls(SPEAKER, { service: "play_media" });
    expect(await play("Jazz", {}, inRun())).toMatchObject({
      isError: true,
      text: expect.stringContaining('went on with "A Podcast"'),
    });
    await stop();
    expect(heard().playing).toBe(true);
  });

  test.each(["Jazz", "rain"])(
    "a switch to what is playing neither dips nor restarts it: %s",
    async (playlist) => {
      const { play, call, sent } = await startSound([speaker(library)]);
      await play(playlist);
      const { data } = await call("schedule_playlist_switch", { speaker: "bedroom", playlist, delay: 0 });
      expect(data.devices[0].status).toBe("done");
      expect(sent()).toEqual(["play_media"]);
    },
  );

  test("a player that says playing for an instant has not played", async () => {
    const { play, house, heard } = await startSound([speaker(library)]);
    house.override(SPEAKER, "play_media", async (player, data, builtIn) => {
      await builtIn();
      if (String(data.media_content_id).startsWith("library:"))
        player.after(300, () => player.update({ state: "idle" }));
    });
    expect((await play("Jazz")).text).toContain("stopped at once");
    expect(heard()).toMatchObject({ playing: true, media: expect.stringContaining("/media/") });
  });

  test("a player that reports nothing is pending for a URL, and confirmed by its fetch for an alarm", async () => {
    const { play, house } = await startSound([plainSpeaker({ attributes: { assumed_state: true } })]);
    expect((await play(RADIO)).data.devices[0]).toMatchObject({
      status: "pending",
      note: expect.stringContaining("does not report"),
    });
    house.byHand(SPEAKER, { state: "idle" });
    expect((await play(RADIO, {}, ALARM)).data.devices[0]).toMatchObject({
      status: "done",
      code: "fallback",
    });
  });

  test.each([
    [{}, /only Homie's own address.*Set HOMIE_PUBLIC_URL/],
    [{ HOMIE_PUBLIC_URL: "http://127.0.0.9:4446" }, /from http:\/\/127\.0\.0\.9:4446.*HOMIE_PUBLIC_URL/],
  ])("a speaker that never fetches the link is reported with the cause and the fix: %j", async (env, fix) => {
    const { play } = await startSound([speaker()], { reachable: false, env });
    const { data, text } = await play("rain");
    expect(data.devices[0]).toMatchObject({ status: "failed", code: "link_not_fetched" });
    expect(text).toMatch(fix);
  });

  test("saying playing is not enough for Homie's own link", async () => {
    const { play, house } = await startSound([speaker()]);
    house.override(SPEAKER, "play_media", (player, { media_content_id }) =>
      player.update({ state: "playing", attributes: { media_content_id } }),
    );
    expect((await play("rain")).data.devices[0].code).toBe("link_not_fetched");
  });

  test("a switch that fails leaves the old music on at its volume, and says so", async () => {
    const { play, call, house, heard } = await startSound([speaker(library)]);
    await play("Jazz", { volume: 30 });
    house.failCalls(SPEAKER, { service: "play_media" });
    const { data } = await call("schedule_playlist_switch", {
      speaker: "bedroom",
      playlist: "upbeat",
      delay: 0,
    });
    expect(data.devices[0]).toMatchObject({
      status: "unchanged",
      note: expect.stringMatching(/^Playing "Jazz" still/),
    });
    expect(heard()).toMatchObject({ playing: true, volume: 30 });
  });
});
