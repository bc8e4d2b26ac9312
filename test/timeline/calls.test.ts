import { HomieError, OWNER } from "@homie/core";
import { expect, test } from "vitest";
import type { CueRequest, Performer } from "../../packages/homie-mcp/src/timeline/cue.js";
import { callRequest, litLamp, speaker, stage } from "./stage.js";

const RUN = { id: "run" };
const PLUG = { entity_id: "switch.plug", state: "off" };
const LOCK = { entity_id: "lock.door", state: "unlocked" };
const BUTTON = { entity_id: "button.feeder" };

const plugOn = (delay = 0) => callRequest("switch.plug", "turn_on", { delay, expect: { states: ["on"] } });
const press = (delay = 0) =>
  callRequest("button.feeder", "press", { delay, expect: { anyChange: true }, repeatable: false });

test("a call is done once it is seen, and unchanged if the device was already so", async () => {
  const { play, house } = await stage([PLUG]);
  expect(await play([plugOn()])).toMatchObject([{ status: "done" }]);
  expect(await play([plugOn()])).toMatchObject([{ status: "unchanged" }]);
  expect(house.calls).toHaveLength(1);
});

test("a device on its way is pending, and its cue ends when it arrives", async () => {
  const { play, wait, told } = await stage([
    { entity_id: "cover.blind", state: "closed", options: { travel_ms: 30_000 } },
  ]);
  const open = callRequest("cover.blind", "open_cover", {
    expect: { states: ["open"], underway: ["opening"] },
  });
  expect(await play([open], RUN)).toMatchObject([{ status: "pending", note: "It is opening." }]);
  await wait(31);
  expect(told("cue_ended")).toMatchObject([{ report: { status: "done" } }]);
  expect(told("device_released")).toEqual([]);
});

test("what is safe to repeat is tried three times, and a one-off once", async () => {
  const { play, house, wait, told } = await stage([PLUG, BUTTON]);
  for (const { entity_id } of [PLUG, BUTTON]) house.failCalls(entity_id);
  await play([plugOn(5), press(5)]);
  await wait(60);
  expect(house.calls.map(({ service, at }) => [service, at - house.calls[0]!.at])).toEqual([
    ["turn_on", 0],
    ["press", 0],
    ["turn_on", 1000],
    ["turn_on", 4000],
  ]);
  expect(told("cue_failed")).toHaveLength(2);
});

test("a one-off that was in flight when Homie stopped is not sent again", async () => {
  const first = await stage([BUTTON]);
  first.house.slowCalls("button.feeder", 1000);
  await first.play([press(5)]);
  await first.wait(5.5);
  const { wait, house, timeline } = await first.restart();
  await wait(60);
  expect(house.calls).toHaveLength(1);
  expect(timeline.cues({ ended: true })).toMatchObject([
    { status: "dropped", report: { code: "interrupted" } },
  ]);
});

test("a lock is never sent late, whatever its cue says, and a plug is", async () => {
  const { play, house, wait, told } = await stage([PLUG, LOCK]);
  await play([plugOn(10), callRequest("lock.door", "lock", { delay: 10, expect: { states: ["locked"] } })]);
  house.restart({ downMs: 60_000 });
  await wait(120);
  expect(house.calls.map(({ service }) => service)).toEqual(["turn_on"]);
  expect(told("cue_dropped")).toMatchObject([{ cue: { entityId: "lock.door" }, report: { code: "stale" } }]);
});

test("a timer on a lock outlasts a person's using the lock", async () => {
  const { play, house, wait } = await stage([{ ...LOCK, state: "locked" }]);
  await play([
    callRequest("lock.door", "lock", { delay: 600, expect: { states: ["locked"], underway: ["locking"] } }),
  ]);
  house.byHand("lock.door", { state: "unlocked" });
  await wait(610);
  expect(house.state("lock.door").state).toBe("locked");
});

test("a filter's change is taken as what was sent, and its refusal fails the cue", async () => {
  const { timeline, call, wait, sent, told } = await stage([speaker(), litLamp("a", 10)]);
  timeline.addFilter((made) => {
    if (made.domain === "light") throw new HomieError("denied", "No.");
    const isLoud = Number(made.data?.volume_level) > 0.2;
    return isLoud ? { call: { ...made, data: { volume_level: 0.2 } }, note: "Kept to 20%." } : { call: made };
  });
  await call("ramp_level", { target: "bedroom", level: "volume", to: 40, duration: 60 });
  expect(await call("set_light", { light: "light.a", brightness: 50 })).toMatchObject({ isError: true });
  await wait(120);
  expect(sent("media_player.speaker").map(({ data }) => data.volume_level)).toEqual([
    0.16, 0.17, 0.18, 0.19, 0.2,
  ]);
  expect(told("cue_ended")).toMatchObject([
    { report: { status: "done", note: expect.stringContaining("Kept to 20%.") } },
  ]);
});

/** Plays `data.song` after two seconds, and fails if there is none. */
async function withBand(entity = speaker({ state: "idle" })) {
  const set = await stage([entity]);
  const entityId = entity.entity_id;
  const band: Performer = {
    name: "band",
    repeatable: true,
    continuous: true,
    async perform({ change }, { send, waitFor }) {
      await waitFor(() => false, 2000);
      const song = change.type === "perform" && change.data.song;
      if (!song) return { status: "failed", code: "no_song" };
      const data = { media_content_id: song, media_content_type: "music" };
      await send({ domain: "media_player", service: "play_media", entityId, data });
      return { status: (await waitFor(({ state }) => state === "playing", 1000)) ? "done" : "failed" };
    },
    async stop(_, { send }) {
      await send({ domain: "media_player", service: "media_stop", entityId });
    },
  };
  set.timeline.addPerformer(band);
  const song = (name: string, delay = 0): CueRequest => ({
    entityId,
    delayMs: delay * 1000,
    change: { type: "perform", performer: "band", data: { song: name }, summary: name },
  });
  const rise: CueRequest = {
    entityId,
    delayMs: 0,
    change: { type: "ramp", to: { volume: 40 }, durationMs: 25_000 },
  };
  return { ...set, band, song, rise, player: () => set.house.physical(entityId) };
}

test("a volume ramp waits for a performance, and rises only once one has worked", async () => {
  const { play, song, rise, wait, player } = await withBand();
  await play([song(""), rise], RUN);
  await wait(8);
  expect(player().volume).toBe(15);
  await play([song("fallback")], RUN);
  await wait(0.5);
  expect(player().volume).toBeCloseTo(27, -0.5);
});

test.each(["paused", "idle", "off"])(
  "music left %s by hand is not restarted by a later switch",
  async (state) => {
    const { play, song, wait, house, player, told } = await withBand();
    await play([song("gentle"), song("upbeat", 300)], RUN);
    await wait(100);
    house.byHand("media_player.speaker", { state });
    await wait(300);
    expect([player().playing, told("device_released").length]).toEqual([false, 1]);
  },
);

test("a gap between tracks is not a person", async () => {
  const { play, song, wait, house, player } = await withBand();
  await play([song("gentle"), song("upbeat", 300)], RUN);
  await wait(100);
  house.byHand("media_player.speaker", { state: "idle" });
  await wait(2);
  house.byHand("media_player.speaker", { state: "playing" });
  await wait(300);
  expect(player().media).toBe("upbeat");
});

test("a stop silences our sound once, after a restart and after a change of volume by hand", async () => {
  const first = await withBand();
  await first.play([first.song("gentle")], RUN);
  await first.wait(10);
  first.house.byHand("media_player.speaker", { attributes: { volume_level: 0.5 } });
  await first.wait(1);
  const { timeline, clock, house } = await first.restart();
  timeline.addPerformer(first.band);
  await clock.until(timeline.stopGroup("run"));
  await clock.until(timeline.stopGroup("run"));
  expect(house.calls.map(({ service }) => service)).toEqual(["play_media", "media_stop"]);
});

test("a stop leaves alone the sound of a run that came after", async () => {
  const { play, song, timeline, clock, player } = await withBand();
  await play([song("first")], RUN);
  await play([song("second")], { id: "next" });
  await clock.until(timeline.stopGroup("run"));
  expect(player()).toMatchObject({ playing: true, media: "second" });
});

test("one refused request stores none of its call", async () => {
  const { timeline, house } = await stage([PLUG, litLamp("a", 10)]);
  const loud: CueRequest = { entityId: "light.a", change: { type: "set", to: { volume: 5 } }, delayMs: 0 };
  await expect(timeline.play([plugOn(), loud], { caller: OWNER })).rejects.toThrow("has no volume");
  await expect(
    timeline.play(
      Array.from({ length: 251 }, () => plugOn(5)),
      { caller: OWNER },
    ),
  ).rejects.toThrow("250 cues");
  expect([timeline.idle, house.calls]).toEqual([true, []]);
});

test("a call that is still unanswered says what the device is doing", async () => {
  const { play, house, clock } = await stage([LOCK]);
  house.slowCalls("lock.door", 5000);
  clock.after(100, () => house.byHand("lock.door", { state: "locking" }));
  const lock = callRequest("lock.door", "lock", { expect: { states: ["locked"], underway: ["locking"] } });
  expect(await play([lock])).toMatchObject([{ status: "pending", note: "It is locking." }]);
});

test("a call with nothing to expect tells of a new state, if there is one", async () => {
  const { play, house, clock } = await stage([PLUG]);
  house.slowCalls("switch.plug", 500);
  clock.after(100, () => house.byHand("switch.plug", { state: "on" }));
  expect(await play([callRequest("switch.plug", "turn_on")])).toMatchObject([
    { note: "Sent. It is now on." },
  ]);
});
