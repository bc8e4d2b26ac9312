import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { minutes, OWNER, PART_STEPS, STORE_FORMAT, Store, seconds } from "@homie/core";
import { describe, expect, it, onTestFinished } from "vitest";
import { sourceFiles } from "#test/docs/manual.js";
import { brightness, expectAbout } from "#test/scenarios/flat.js";
import { fakeClock } from "#test/support/fake-clock.js";
import { tempDir } from "#test/support/temp-dir.js";
import { startTestHomie } from "#test/support/test-homie.js";
import { Connection } from "../../packages/core/src/store/connection.js";
import { Sessions } from "../../packages/orchestrator/src/dashboard/sessions.js";
import { fixtureOf, keptFormats } from "./fixtures.js";
import { callOn, type Keepsakes, liveIn } from "./household.js";

function copyOf(format: number): string {
  const path = join(tempDir(), "homie.db");
  copyFileSync(fixtureOf(format).store, path);
  return path;
}

describe.each(keptFormats())("a store of format %i", (format) => {
  async function goOn() {
    const { stoppedAt, home, secrets }: Keepsakes = JSON.parse(
      readFileSync(fixtureOf(format).keepsakes, "utf8"),
    );
    const store = new Store(copyOf(format), { thorough: true });
    onTestFinished(() => store.close());
    const test = await startTestHomie({ store, home, clock: fakeClock(stoppedAt + seconds(5)) });
    return { ...test, secrets };
  }

  it("opens with its tokens, sign-in, approval, board and past runs", async () => {
    const test = await goOn();
    const { tokens, secrets, store, clock, bridge, homie } = test;
    const names = [secrets.desk, secrets.scout, secrets.revoked].map((own) => tokens.verify(own)?.name);
    expect(names).toEqual(["desk", "scout", undefined]);
    expect(new Sessions(store, clock).isOpen(secrets.cookie)).toBe(true);
    expect(JSON.stringify(bridge.approvals.waiting())).toContain("Front Door");
    const scout = tokens.verify(secrets.scout);
    for (const [q, found] of Object.entries({ key: "neighbour", cellar: "meters", boiler: "found" }))
      expect((await callOn(test, "search_memory", { q }, scout)).text).toContain(found);
    expect((await callOn(test, "next_task", {}, scout)).text).toContain("Read the meters");
    expect(homie.book.recent(10).map(({ plan }) => plan.experience)).toEqual([
      "good_morning",
      ...Array(3).fill("movie_mode"),
    ]);
    expect(store.all("SELECT * FROM pragma_user_version, pragma_integrity_check")).toEqual([
      { user_version: STORE_FORMAT, integrity_check: "ok" },
    ]);
  });

  it("finishes its sunrise, plays its waiting cue, and keeps its schedule, sequence and lesson", async () => {
    const test = await goOn();
    await test.clock.advance(minutes(8));
    expectAbout(brightness(test, "light.bedside"), 80);
    expectAbout(brightness(test, "light.shelf"), 33);
    expect(test.homie.schedules.list(OWNER)).toHaveLength(1);
    expect((await test.say("what is scheduled?")).reply).toMatch(/Good Morning.*06:45/);
    await test.clock.until(callOn(test, "sequence_night_light", {}));
    await test.clock.advance(seconds(2));
    expectAbout(brightness(test, "light.hall"), 7);
    expect((await test.say("Movie Mode", { room: "Living Room" })).reply).toMatch(/dimmer/);
  });
});

describe("today's format", () => {
  const SCHEMA = "SELECT name, sql FROM sqlite_schema ORDER BY name";

  it("has a fixture with the same tables, so a change to any table needs a new format", async () => {
    const today = new Store(":memory:");
    await liveIn(today);
    const kept = new Connection(copyOf(STORE_FORMAT));
    onTestFinished(() => kept.close());
    expect(today.all(SCHEMA)).toEqual(kept.all(SCHEMA));
    const steps = today.get<{ steps: string }>(
      "SELECT json_group_object(owner, version) AS steps FROM formats",
    );
    expect(JSON.parse(steps!.steps)).toEqual(PART_STEPS);
  });

  it("lists every part that owns a table", () => {
    const parts = sourceFiles().flatMap((path) =>
      [...readFileSync(path, "utf8").matchAll(/\.migrate\("(\w+)"/g)].map(([, part]) => part),
    );
    expect([...new Set(parts)].sort()).toEqual(Object.keys(PART_STEPS).sort());
  });
});
