import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { minutes, seconds } from "@homie/core";
import { expect, it } from "vitest";
import { brightness, expectAbout } from "#test/scenarios/flat.js";
import { countRows } from "#test/soak/gauges.js";
import { beforeWakeUp, fillDisk, LAMP, openStore } from "./rig.js";

it("plays a scheduled wake-up in full, tells the owner once, and saves everything when there is room", async () => {
  const test = await beforeWakeUp();
  const { clock, store, house } = test;
  const freeDisk = fillDisk(store);
  await clock.advance(minutes(12));
  expectAbout(brightness(test, LAMP), 80);
  expect(house.state("media_player.bedroom_speaker").state).toBe("playing");
  expect(test.pushed()).toEqual([
    expect.stringMatching(/homie\.db: its disk is full\. Free some space there\. Homie carries on/),
  ]);
  expect((await test.say("wake me at 6:30 am tomorrow in the bedroom")).outcome).toBe("done");
  const onDisk = openStore(test.stateDir);
  expect(countRows(onDisk)).not.toEqual(countRows(store));

  freeDisk();
  await clock.advance(seconds(11));
  expect(test.pushed().at(-1)).toBe("The store can be written again, and every change is saved.");
  expect(countRows(onDisk)).toEqual(countRows(store));
  expect(test.errors).toEqual([]);

  const next = await beforeWakeUp(await test.stop());
  expect((await next.say("what's scheduled?")).reply).toContain("06:30");
  expect((await next.say("undo")).outcome).toBe("done");
  await clock.advance(seconds(5));
  expect([brightness(next, LAMP), next.homie.book.recent(5).length]).toEqual([0, 1]);
});

it("says how much is lost if it is stopped while there is still no room, and leaves a sound store", async () => {
  const test = await beforeWakeUp();
  fillDisk(test.store);
  await test.clock.advance(minutes(2));
  const again = await test.stop();
  expect(test.errors).toEqual([
    expect.stringMatching(/disk is full.*Homie is stopping, so its last \d+ changes are lost/),
  ]);
  const next = await beforeWakeUp(again);
  await next.clock.advance(minutes(11));
  expectAbout(brightness(next, LAMP), 80);
});

it("plays on while room-state.json and the log cannot be written, warns once of each, and catches up", async () => {
  const test = await beforeWakeUp();
  await test.clock.advance(seconds(1));
  const [roomState, log] = ["room-state.json", "switchboard/switchboard.jsonl"].map((name) =>
    join(test.stateDir, name),
  );
  for (const path of [roomState, log]) {
    rmSync(path);
    mkdirSync(path);
  }
  await test.clock.advance(minutes(13));
  expectAbout(brightness(test, LAMP), 80);
  expect(test.warnings.toSorted()).toEqual(
    [roomState, log].map((path) => expect.stringMatching(`^Cannot write ${path}: .*Homie tries again`)),
  );

  for (const path of [roomState, log]) rmSync(path, { recursive: true });
  await test.clock.advance(seconds(31));
  expect(JSON.parse(readFileSync(roomState, "utf8"))).toMatchObject({
    experience: "good_morning",
    phase: "active",
  });
  expect(readFileSync(log, "utf8")).toContain('"type":"task.done"');
});
