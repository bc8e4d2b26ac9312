import type { Caller } from "@homie/core";
import { describe, expect, it } from "vitest";
import { advanceMinutes, brightness, flat } from "#test/scenarios/flat.js";
import { connectClient } from "#test/support/mcp-client.js";
import { startTestHomie, type TestHomie } from "#test/support/test-homie.js";

const READING = ["list_experiences", "get_room_state"];
const ASKING = ["start_experience", "steer_experience", "narrate_experience", "stop_experience"];
const filter = { sets: ["experiences"] };

const agentOn = (test: TestHomie, caller: Partial<Caller> = {}) =>
  connectClient(test, { caller: { name: "butler", kind: "client", scope: {}, ...caller }, filter });

describe("who gets the tools", () => {
  it("is whoever asks for the set, and outside seats; the default list stays small", async () => {
    const test = await startTestHomie();
    const usual = await (await connectClient(test)).tools();
    expect(usual.map(({ name }) => name)).not.toContain("start_experience");
    expect(Buffer.byteLength(JSON.stringify(usual))).toBeLessThan(10_240);

    const tools = await (await agentOn(test)).tools();
    expect(tools.map(({ name }) => name)).toEqual([...READING, ...ASKING]);
    expect(JSON.stringify(tools)).not.toMatch(/anyOf|oneOf|\$ref|"null"/);
    test.homie.board.seats.add({ name: "scout" });
    const seat = await connectClient(test, { caller: { name: "scout", kind: "seat", scope: {} } });
    expect(await seat.toolNames()).toEqual(expect.arrayContaining(ASKING));
  });

  it.each([
    ["start an experience", "start_experience"],
    ["which experiences are there", "list_experiences"],
    ["stop the experience", "stop_experience"],
    ["narrate a story", "narrate_experience"],
    ["steer the experience", "steer_experience"],
  ])("includes one who searches for %j", async (query, name) => {
    const client = await connectClient(await startTestHomie());
    expect((await client.call("find_tools", { query })).data.tools.map((tool) => tool.name)).toContain(name);
  });

  it("is never one of Homie's own agents", async () => {
    const test = await startTestHomie({ home: flat() });
    for (const { seat } of Object.values(test.homie.team.agents)) {
      const own = await agentOn(test, { name: seat, kind: "seat" });
      expect(await own.toolNames()).toEqual([]);
      expect((await own.call("start_experience", { experience: "Game Day" })).text).toMatch(/^forbidden/);
    }
    expect(test.house.commands).toEqual([]);
  });

  it("is only for reading on a read-only token or home", async () => {
    const reader = await agentOn(await startTestHomie(), { scope: { readOnly: true } });
    expect(await reader.toolNames()).toEqual(READING);
    expect((await reader.call("stop_experience")).isError).toBe(true);
    const inReadOnlyHome = await agentOn(await startTestHomie({ config: "policy: { read_only: true }" }));
    expect(await inReadOnlyHome.toolNames()).toEqual(READING);
  });
});

it("lists, starts, steers, reads, stops and undoes", async () => {
  const test = await startTestHomie({ home: flat(), config: "default_rooms: { butler: Hallway }" });
  const { call } = await agentOn(test);
  const { experiences } = (await call("list_experiences")).data;
  expect(experiences).toContainEqual(expect.objectContaining({ name: "Living Dungeon", narrated: true }));

  const started = await call("start_experience", { experience: "cozy_sunday" });
  expect(started.data).toMatchObject({ outcome: "started", reply: expect.stringContaining("in Hallway") });
  const { run } = started.data;
  expect(started.text).toContain(run);
  await advanceMinutes(test, 1);
  const before = brightness(test, "light.hall");
  await call("steer_experience", { direction: "much dimmer" });
  await advanceMinutes(test, 1);
  expect(brightness(test, "light.hall")).toBeLessThan(before);
  expect((await call("get_room_state")).data).toMatchObject({ run, experience: "cozy_sunday" });
  expect((await call("list_experiences")).data.runs).toMatchObject([{ id: run, status: "playing" }]);

  expect((await call("stop_experience", { run })).text).toContain("was stopped");
  expect((await call("stop_experience", { run })).text).toMatch(/^no_run/);
  expect((await call("stop_experience", { run, undo: true })).text).toContain("was undone");
  await advanceMinutes(test, 1);
  expect(brightness(test, "light.hall")).toBe(0);
});

it("reads each tool's words as that tool's alone", async () => {
  const test = await startTestHomie({ home: flat() });
  const { call } = await agentOn(test);
  const codeOf = async (...what: Parameters<typeof call>) => (await call(...what)).data.error?.code;
  expect(await codeOf("start_experience", { experience: "turn on the heater" })).toBe("unknown_experience");
  expect(await codeOf("steer_experience", { direction: "Game Day" })).toBe("no_run");
  expect(await codeOf("narrate_experience", { line: "A dragon lands." })).toBe("no_run");
  expect(await codeOf("start_experience", { experience: "Game Day", room: "Attic" })).toBe("unknown_target");
  expect(test.house.commands).toEqual([]);

  await call("start_experience", { experience: "Living Dungeon" });
  expect(await codeOf("steer_experience", { direction: "sideways" })).toBe("unknown_direction");
  for (const line of ["Stop!", "Good morning.", "A dragon lands."])
    await call("narrate_experience", { line });
  expect(test.homie.book.active()).toMatchObject([{ tale: ["Stop!", "Good morning.", "A dragon lands."] }]);
});

it("asks which run when several play, and keeps to the caller's scope", async () => {
  const test = await startTestHomie({ home: flat() });
  const [bedroom, lounge] = [await test.say("Good Morning"), await test.say("Cozy Sunday")];
  const anyRoom = await agentOn(test);
  expect((await anyRoom.call("steer_experience", { direction: "pause" })).text).toContain(`(${bedroom.run})`);
  expect((await anyRoom.call("stop_experience")).text).toContain(`(${bedroom.run})`);

  const { call } = await agentOn(test, { scope: { rooms: ["Living Room"] } });
  expect((await call("list_experiences")).data.runs).toMatchObject([{ id: lounge.run }]);
  expect((await call("get_room_state")).text).not.toMatch(/bedroom/i);
  expect((await call("stop_experience", { run: bedroom.run })).text).toMatch(/^not_found/);
  expect((await call("start_experience", { experience: "Game Day", room: "Bedroom" })).isError).toBe(true);
  expect(test.homie.book.active().map(({ state }) => state)).toEqual(["playing", "playing"]);
});
