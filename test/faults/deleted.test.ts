import { closeSync, existsSync, openSync, readFileSync, rmSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { codeOf, minutes, seconds } from "@homie/core";
import { expect, it } from "vitest";
import { brightness, expectAbout, flat } from "#test/scenarios/flat.js";
import { beforeWakeUp, LAMP, openStore } from "./rig.js";

it("writes room-state.json again, though nothing has changed", async () => {
  const test = await beforeWakeUp();
  await test.clock.advance(minutes(2));
  await test.say("stop");
  await test.clock.advance(seconds(30));
  const path = join(test.stateDir, "room-state.json");
  const before = readFileSync(path, "utf8");
  rmSync(path);
  await test.clock.advance(seconds(10));
  expect(readFileSync(path, "utf8")).toBe(before);
});

it("loses nothing when the whole state folder is deleted in mid-sunrise", async () => {
  const test = await beforeWakeUp();
  const token = test.tokens.issue({ name: "desk", kind: "client", scope: {} });
  await test.clock.advance(minutes(3));
  rmSync(test.stateDir, { recursive: true });
  await test.clock.advance(seconds(11));
  expect(test.pushed()).toEqual([
    expect.stringMatching(/was deleted while Homie ran\. Homie has written it back whole/),
  ]);
  expect(existsSync(join(test.stateDir, "room-state.json"))).toBe(true);
  expect([test.stateDir, test.store.path].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);

  const next = await beforeWakeUp(await test.stop());
  await next.clock.advance(minutes(9));
  expectAbout(brightness(next, LAMP), 80);
  expect([next.tokens.verify(token)?.name, next.homie.book.recent(5).length]).toEqual(["desk", 1]);
});

it("stays in trouble, and tells of it once, when another store has taken the place of its own", async () => {
  const test = await beforeWakeUp();
  rmSync(test.stateDir, { recursive: true });
  openStore(test.stateDir);
  await test.clock.advance(seconds(31));
  expect(test.pushed()).toEqual([expect.stringMatching(/Another file took the place.*homie-rescued/)]);
  expect(test.bridge.upkeep.trouble?.code).toBe("store_replaced");
});

it("finishes a sunrise, and says what to do, when the store is spoiled under it", async () => {
  const test = await beforeWakeUp({ home: flat({ without: ["media_player.bedroom_display"] }) });
  await test.clock.advance(minutes(2));
  const other = openStore(test.stateDir);
  other.run("INSERT INTO formats VALUES ('other', 1)");
  other.run("PRAGMA wal_checkpoint(TRUNCATE)");
  const file = openSync(test.store.path, "r+");
  writeSync(file, Buffer.alloc(statSync(test.store.path).size - 4096, 0xee), 0, undefined, 4096);
  closeSync(file);

  // As the process does with what a timer throws: see `outliveStrayFailures`.
  const endsAt = test.clock.now() + minutes(10);
  const thrown = new Set<string>();
  while (test.clock.now() < endsAt)
    await test.clock.advance(seconds(10)).catch((error: unknown) => thrown.add(codeOf(error)));
  expect([...thrown].filter((code) => code !== "store_damaged")).toEqual([]);
  expectAbout(brightness(test, LAMP), 80);
  expect(test.pushed()).toEqual([expect.stringMatching(/is damaged: .*homie restore/)]);
});
