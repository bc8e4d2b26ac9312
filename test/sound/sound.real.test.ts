import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import {
  newSecret,
  OWNER,
  parseYaml,
  Store,
  seededRandom,
  silentLogger,
  systemClock,
  Tokens,
} from "@homie/core";
import { bridgeConfig, connectInProcess, createBridge, readSettings, serveBridge } from "@homie/mcp";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import {
  type RealHomeAssistant,
  startRealHomeAssistant,
} from "#test/real-home-assistant/real-home-assistant.js";
import { openClient } from "#test/support/mcp-client.js";
import { tempDir } from "#test/support/temp-dir.js";
import { waitFor } from "#test/support/wait-for.js";
import { inRun, PLAIN, SPEAKER, speaker } from "./harness.js";

// Two of Home Assistant's own demo players. Both start out playing a video at full volume.
const [DEMO, OTHER_DEMO] = ["media_player.bedroom", "media_player.living_room"];
const SEARCHER = "media_player.searcher";
const ANNOUNCER = "media_player.announcer";

let real: RealHomeAssistant;
let mediaFolder: string;

// Its own, since `demo:` cannot be taken out again.
beforeAll(async () => {
  const entities = [
    speaker({ playlists: ["Wake Up Gently"] }),
    speaker({
      entity_id: SEARCHER,
      playlists: ["Jazz Funeral", "Jazz"],
      attributes: { supported_features: PLAIN + 4_194_304 },
    }),
    speaker({ entity_id: ANNOUNCER, attributes: { supported_features: PLAIN + 1_048_576 } }),
  ];
  mediaFolder = mkdtempSync(join(tmpdir(), "homie-media-"));
  const yaml = `demo:\nhomeassistant: {media_dirs: {local: ${JSON.stringify(mediaFolder)}}}\n`;
  real = await startRealHomeAssistant({ home: { entities }, yaml });
});
afterAll(async () => {
  await real?.stop();
  rmSync(mediaFolder, { recursive: true });
});

async function connect(config = "") {
  const [folder, store] = [tempDir(), new Store(":memory:")];
  const env = {
    HA_URL: real.url,
    HA_TOKEN: real.token,
    HOMIE_SEARCH: "words",
    HOMIE_PORT: "0",
    HOMIE_STATE_DIR: folder,
    HOMIE_CACHE_DIR: folder,
  };
  const bridge = createBridge({
    settings: readSettings(env, folder),
    config: parseYaml(`policy: {expose: everything}\n${config}`, bridgeConfig, "homie.yaml"),
    store,
    clock: systemClock,
    random: seededRandom(1),
    logger: silentLogger,
  });
  await bridge.start();
  const serving = await serveBridge(bridge, { tokens: new Tokens(store, systemClock, newSecret()) });
  onTestFinished(async () => {
    await serving.close();
    await bridge.close();
  });
  const { call } = await openClient(await connectInProcess(bridge, OWNER));
  return { bridge, call };
}

const mediaOf = async (id: string) => String((await real.state(id)).attributes.media_content_id);

test("a demo player that is paused and loud takes a name at a low volume, and a stop silences it", async () => {
  const { call, bridge } = await connect();
  await call("media_player__bedroom", { action: "pause" });
  const { data } = await call(
    "play_playlist",
    { speaker: DEMO, playlist: "gentle", volume: 15, shuffle: true },
    inRun(),
  );
  expect(data.devices[0]).toMatchObject({
    status: "done",
    note: expect.stringContaining('"Wake Up Gently"'),
  });
  expect(await real.state(DEMO)).toMatchObject({
    state: "playing",
    attributes: { volume_level: 0.15, shuffle: true, media_content_id: "Wake Up Gently" },
  });
  await call(
    "schedule_playlist_switch",
    { speaker: DEMO, playlist: "Loud Things", delay: 0 },
    inRun({ speed: 10 }),
  );
  expect((await real.state(DEMO)).attributes).toMatchObject({
    volume_level: 0.15,
    media_content_id: "Loud Things",
  });
  await bridge.timeline.stopGroup("run");
  await waitFor("silence", async () => (await real.state(DEMO)).state !== "playing");
});

test("search_media and browse_media find a whole title", async () => {
  const { call } = await connect();
  await Promise.all([
    call("play_playlist", { speaker: SEARCHER, playlist: "jazz" }),
    call("play_playlist", { speaker: SPEAKER, playlist: "gentle" }),
  ]);
  expect([await mediaOf(SEARCHER), await mediaOf(SPEAKER)]).toEqual([
    "library://playlist/jazz",
    "library://playlist/wake_up_gently",
  ]);
});

test("a folder of local media plays, by an id that Home Assistant resolves", async () => {
  const folder = join(mediaFolder, "Music", "Lazy Sunday");
  mkdirSync(folder, { recursive: true });
  for (const name of ["0.m3u", "cover.jpg", "one & two.mp3"]) writeFileSync(join(folder, name), name);
  const { call } = await connect();
  expect((await call("play_playlist", { speaker: SPEAKER, playlist: "relaxed" })).text).toContain(
    '"Lazy Sunday" from local media',
  );
  const { url } = await real.command({
    type: "media_source/resolve_media",
    media_content_id: await mediaOf(SPEAKER),
  });
  expect(await (await fetch(real.url + String(url))).text()).toBe("one & two.mp3");
});

test("speech is an id that Home Assistant's own text-to-speech turns into sound, and the video comes back", async () => {
  const { call, bridge } = await connect("sound: {voice: {engine: tts.demo_tts, name: Amy, language: de}}");
  const [video, message] = [await mediaOf(OTHER_DEMO), "Tea & toast?"];
  const seen = new Set<unknown>();
  bridge.home.events.on(() => seen.add(bridge.home.entity(OTHER_DEMO)?.attributes.media_content_id));
  await Promise.all([OTHER_DEMO, ANNOUNCER].map((id) => call("announce", { speaker: id, message })));
  const { data } = (await real.commands()).findLast(({ entityId }) => entityId === ANNOUNCER)!;
  expect([data.announce, seen.has(data.media_content_id), await mediaOf(OTHER_DEMO)]).toEqual([
    true,
    true,
    video,
  ]);
  const { url } = await real.command({
    type: "media_source/resolve_media",
    media_content_id: data.media_content_id,
  });
  const sound = await fetch(real.url + String(url));
  expect([sound.status, sound.headers.get("content-type")]).toEqual([200, "audio/mpeg"]);
  expect((await sound.arrayBuffer()).byteLength).toBeGreaterThan(1000);
});

test("a bed is confirmed once it is fetched, and ffmpeg plays it across a seam two hours in", async () => {
  const { call } = await connect();
  await real.byHand(SPEAKER, { state: "idle", attributes: { media_content_id: "none" } });
  const playing = call("play_playlist", { speaker: SPEAKER, playlist: "rain+pad" });
  const link = await waitFor("the link", async () => /^http.*/.exec(await mediaOf(SPEAKER))?.[0]);
  await fetch(link, { method: "HEAD" });
  const listen = ["-ss", "7198", "-t", "4", "-i", link, "-af", "volumedetect", "-f", "null", "-"];
  const { stderr } = await promisify(execFile)("ffmpeg", ["-nostdin", "-hide_banner", ...listen]);
  expect(stderr).toMatch(/Duration: 04:29:36.*pcm_s16le.*32000 Hz/s);
  expect(Number(/mean_volume: (\S+) dB/.exec(stderr)?.[1])).toBeGreaterThan(-25);
  expect((await playing).data.devices[0]).toMatchObject({
    status: "done",
    note: `Playing "rain + pad" from Homie's synthesiser.`,
  });
});
