import { expect, test } from "vitest";
import { connectClient } from "#test/support/mcp-client.js";
import { lamp, speaker, stage } from "./stage.js";

const HOME = [lamp("a"), lamp("b", { area: "hall" }), speaker()];
const SUNRISE = {
  name: "Slow Sunrise",
  description: "A sunrise of any length in any room",
  parameters: [
    { name: "room", type: "text" },
    { name: "minutes", type: "number", default: 10 },
  ],
  keyframes: [
    { target: "$room", at: 0, brightness: 10, color: "warm_orange" },
    { target: "$room", at: 0, duration: "$minutes * 60 / 2", brightness: 40 },
    {
      target: "$room",
      at: "$minutes * 30",
      duration: "$minutes * 60 - $minutes * 30",
      brightness: 80,
      color: "daylight",
    },
  ],
};

test("a client with no group of its own plays several devices, and gets a group to undo", async () => {
  const set = await stage(HOME);
  const mcp = await connectClient(set);
  const { data, text } = await mcp.call("play_sequence", {
    keyframes: [
      { target: "bedroom", at: 0, duration: 60, brightness: 80, volume: 30 },
      { target: "hall", at: 30, brightness: 20 },
    ],
  });
  expect(text.length).toBeLessThan(200);
  await set.wait(61);
  expect([set.level("a"), set.level("b"), set.house.physical("media_player.speaker").volume]).toEqual([
    80, 20, 30,
  ]);
  await mcp.call("control_cue_group", { group: data.group, action: "restore" });
  expect([set.level("a"), set.level("b"), set.house.physical("media_player.speaker").volume]).toEqual([
    0, 0, 15,
  ]);
});

test.each([
  [{ target: "attic", brightness: 5 }, "keyframes[1]"],
  [{ target: "hall", color: "blurple" }, "keyframes[1]"],
  [{ target: "hall" }, "changes nothing"],
  [{ target: "hall", effect: "strobe" }, "Choose from"],
  [{ target: "hall", brightness: 5, duration: 1e7 }, "limit"],
])("nothing moves if a later keyframe is %j", async (bad, cause) => {
  const { call, house, wait } = await stage(HOME);
  const result = await call("play_sequence", {
    keyframes: [
      { target: "bedroom", at: 0, brightness: 80 },
      { at: 5, ...bad },
    ],
  });
  await wait(10);
  expect([result.isError, house.calls]).toEqual([true, []]);
  expect(result.text).toContain(cause);
});

test("too many keyframes are refused", async () => {
  const { call } = await stage(HOME);
  const keyframes = Array.from({ length: 201 }, (_, at) => ({ target: "hall", at, brightness: 5 }));
  expect((await call("play_sequence", { keyframes })).text).toContain("the limit is 200");
});

test("a saved sequence is found and called like any tool, across a restart, until it is deleted", async () => {
  const first = await stage(HOME);
  await first.wait(1);
  let changes = 0;
  first.bridge.toolbox.changed.on(() => (changes += 1));
  expect((await first.call("save_sequence", SUNRISE)).data.tool).toBe("sequence_slow_sunrise");
  await first.wait(1);
  expect(changes).toBe(1);

  const { call, wait, level } = await first.restart();
  expect((await call("find_tools", { query: "slow sunrise" })).text).toContain("sequence_slow_sunrise");
  await call("call_tool", { name: "sequence_slow_sunrise", arguments: { room: "hall", minutes: "2" } });
  await wait(60);
  expect([level("a"), level("b")]).toEqual([0, 40]);
  await wait(60);
  expect(level("b")).toBe(80);
  expect((await call("sequence_slow_sunrise", { room: "hall", minutes: -1 })).text).toContain("at least 0");

  expect((await call("list_sequences", {})).data.total).toBe(1);
  await call("delete_sequence", { name: "slow sunrise" });
  expect((await call("sequence_slow_sunrise", { room: "hall" })).text).toContain("unknown_tool");
});

test.each([
  [{ name: "日の出" }, "Latin letters"],
  [{ keyframes: [{ target: "$rom", at: 0, brightness: 5 }] }, 'Did you mean "room"'],
  [{ keyframes: [{ target: "hall", at: "$room * 2", brightness: 5 }] }, "not a number"],
  [{ keyframes: [{ target: "hall", at: 0, brightness: 500 }] }, "at most 100"],
  [{ parameters: [{ name: "room", type: "number", default: "soon" }] }, "must be a number"],
])("a sequence with %j is not saved", async (bad, cause) => {
  const { call } = await stage(HOME);
  expect((await call("save_sequence", { ...SUNRISE, ...bad })).text).toContain(cause);
  expect((await call("list_sequences", {})).data.total).toBe(0);
});

test("a saved sequence has its caller's rights, and only its author or the owner can change it", async () => {
  const { call, house } = await stage(HOME);
  const guest = { caller: { name: "guest", kind: "client", scope: { rooms: ["hall"] } } } as const;
  await call("save_sequence", SUNRISE);
  expect((await call("sequence_slow_sunrise", { room: "bedroom" }, guest)).isError).toBe(true);
  expect((await call("save_sequence", SUNRISE, guest)).text).toContain("forbidden");
  expect((await call("delete_sequence", { name: SUNRISE.name }, guest)).text).toContain("forbidden");
  expect(house.calls).toEqual([]);
});
