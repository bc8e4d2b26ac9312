import { minutes, parseYaml, seconds, silentLogger } from "@homie/core";
import { bridgeConfig } from "@homie/mcp";
import { describe, expect, test } from "vitest";
import { startTestBridge } from "#test/support/test-bridge.js";
import { ALARM, inRun, PLAIN, SPEAKER, speaker, startSound } from "./harness.js";

const CEILING = "sound: {max_volume: 70%, speakers: {Bedroom: {max_volume: 40}}}";
const QUIET = "sound:\n  max_volume: 60\n  quiet_hours: {from: 10 pm, to: '7:30', max_volume: 10}";
const voice = { entity_id: "tts.piper" };
const loud = (more = {}) =>
  speaker({ state: "paused", attributes: { volume_level: 0.9 }, playlists: ["Jazz"], ...more });

describe("the ceiling", () => {
  test.each([0.9, 0.4])("is named once when music asks for more, from a volume of %d", async (level) => {
    const { call } = await startSound([loud({ attributes: { volume_level: level } })], { config: CEILING });
    const { text } = await call("play_playlist", { speaker: "bedroom", playlist: "Jazz", volume: 100 });
    expect(text.match(/held at 40%/g)).toHaveLength(1);
  });

  test.each([
    ["play_playlist", { speaker: "bedroom", playlist: "Jazz", volume: 100 }],
    ["play_playlist", { speaker: "bedroom", playlist: "Jazz" }],
    ["announce", { speaker: "bedroom", message: "Dinner", volume: 100 }],
    ["play_sound_effect", { speaker: "bedroom", effect: "horn" }],
    ["media_player__speaker", { action: "play" }],
  ])("nothing is heard above it on a speaker that was left loud: %s %j", async (tool, args) => {
    const { call, house, bridge } = await startSound([loud(), voice], { config: CEILING });
    const heardAt: unknown[] = [];
    bridge.home.events.on((event) => {
      if (event.type === "state" && event.entity.state === "playing")
        heardAt.push(event.entity.attributes.volume_level);
    });
    expect(await call(tool, args)).toMatchObject({
      isError: false,
      text: expect.stringContaining("held at 40%"),
    });
    expect(new Set(heardAt)).toEqual(new Set([0.4]));
    expect(house.physical(SPEAKER).volume).toBe(40);
  });

  test("a ramp stops at it, and is not taken for a person's doing", async () => {
    const { play, call, clock, volumes, reports } = await startSound([loud()], { config: CEILING });
    await play("Jazz", { volume: 20 }, ALARM);
    await call(
      "schedule_volume_change",
      { speaker: "bedroom", target_volume: 90, delay: 0, duration: 60 },
      ALARM,
    );
    await clock.advance(minutes(2));
    expect([Math.max(...volumes()), volumes().at(-1)]).toEqual([40, 40]);
    expect(reports.filter(({ type }) => /released|failed/.test(type))).toEqual([]);
  });

  test("volume_up cannot step over it", async () => {
    const { call, heard } = await startSound([speaker({ attributes: { volume_level: 0.25 } })], {
      config: CEILING,
    });
    const levels: (number | undefined)[] = [];
    for (let step = 0; step < 3; step += 1) {
      await call("media_player__speaker", { action: "volume_up" });
      levels.push(heard().volume);
    }
    expect(levels).toEqual([35, 40, 40]);
  });

  test("a speaker that only steps, and is near it, is refused", async () => {
    const attributes = { supported_features: PLAIN - 4 + 1024, volume_level: 0.35 };
    const { call, house } = await startSound([speaker({ attributes })], { config: CEILING });
    expect((await call("media_player__speaker", { action: "volume_up" })).text).toContain("volume_limit");
    expect(house.commands).toEqual([]);
  });

  test("another room has only the global one", async () => {
    const { play, heard } = await startSound([loud({ area: "kitchen" })], { config: CEILING });
    await play("Jazz", { speaker: "kitchen", volume: 100 });
    expect(heard().volume).toBe(70);
  });

  test.each([
    ["sonos", { volume: 100 }, { volume: 40 }],
    ["music_assistant", {}, { announce_volume: 30 }],
  ])("an announcement's own volume is held on %s", async (platform, more, extra) => {
    const { call, house } = await startSound([speaker({ platform }), voice], { config: CEILING });
    await call("announce", { speaker: "bedroom", message: "Dinner", ...more });
    expect(house.commands.at(-1)!.data).toMatchObject({ announce: true, extra });
  });
});

describe("quiet hours", () => {
  test.each([
    ["21:59", undefined, 50],
    ["22:00", undefined, 10],
    ["07:29", inRun(), 10],
    ["07:30", undefined, 50],
    ["06:00", ALARM, 50],
    ["03:00", inRun({ purpose: "security" }), 50],
  ])("at %s, with %j, 50%% plays at %i", async (time, meta, volume) => {
    const { play, heard } = await startSound([loud()], { config: QUIET, at: `2027-01-04T${time}:00Z` });
    await play("Jazz", { volume: 50 }, meta);
    expect(heard()).toMatchObject({ playing: true, volume });
  });

  test("an alarm passes them, and not the ceiling", async () => {
    const { play, heard } = await startSound([loud()], { config: QUIET });
    await play("Jazz", { volume: 100 }, ALARM);
    expect(heard().volume).toBe(60);
  });

  test("an outside client cannot call itself an alarm", async () => {
    const { play, heard } = await startSound([loud()], {
      config: QUIET,
      caller: { name: "app", kind: "client", scope: {} },
    });
    await play("Jazz", { volume: 50 }, ALARM);
    expect(heard().volume).toBe(10);
  });

  test("at 0 nothing starts in that room, and nothing is touched", async () => {
    const config = "sound: {quiet_hours: [{from: '19:00', to: '08:00', max_volume: 0, rooms: [Bedroom]}]}";
    const { play, call, house } = await startSound(
      [loud(), loud({ entity_id: "media_player.den", area: "den" })],
      { config },
    );
    expect((await play("Jazz", { volume: 5 })).text).toMatch(/quiet_hours.*until 08:00/);
    expect((await call("media_player__speaker", { action: "play" })).text).toContain("quiet_hours");
    expect(house.commands).toEqual([]);
    expect((await play("Jazz", { speaker: "den" })).isError).toBe(false);
  });

  test("our music is turned down as they begin, and a hand then has the last word", async () => {
    const { play, heard, clock, house } = await startSound([loud()], {
      config: QUIET,
      at: "2027-01-04T21:55:00Z",
    });
    await play("Jazz", { volume: 50 }, inRun());
    await clock.advance(minutes(6) + seconds(10));
    expect(heard().volume).toBe(10);
    house.byHand(SPEAKER, { attributes: { volume_level: 0.3 } });
    await clock.advance(minutes(5));
    expect(heard().volume).toBe(30);
  });
});

describe("homie.yaml", () => {
  test.each([
    ["sound: {max_volume: 0.5}", "could mean"],
    ["sound: {quiet_hours: {from: '22:00', to: '22:00'}}", "same time"],
    ["sound: {voice: {engine: light.desk}}", "text-to-speech"],
    ["sound: {playlist: {gentle: Mine}}", "playlists"],
  ])("%s is refused", (text, cause) => {
    expect(() => parseYaml(text, bridgeConfig, "homie.yaml")).toThrow(cause);
  });

  test("a limit on a misspelt room is warned of", async () => {
    const warnings: string[] = [];
    const logger = { ...silentLogger, warn: (message: string) => warnings.push(message) };
    await startTestBridge({
      home: { entities: [speaker()] },
      config: "sound: {speakers: {Bedrom: {max_volume: 5}}}",
      logger,
    });
    expect(warnings).toEqual([expect.stringMatching(/"Bedrom".*no effect.*Did you mean "Bedroom"/i)]);
  });

  test("giving a hidden speaker a limit does not expose it", async () => {
    const { play } = await startSound([speaker({ exposed: false })], {
      config: `sound: {speakers: {${SPEAKER}: {max_volume: 5}}}`,
    });
    expect((await play("rain")).text).toContain("hidden");
  });
});
