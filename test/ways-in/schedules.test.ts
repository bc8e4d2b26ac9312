import { days, hours, minutes, parseYaml, seconds } from "@homie/core";
import { bridgeConfig } from "@homie/mcp";
import { homieConfig } from "@homie/orchestrator";
import { describe, expect, test, vi } from "vitest";
import { GUEST, rig } from "./schedules-rig.js";

const daily = (at: string, more = "") => `schedules: [{ name: Up, say: Good Morning, at: "${at}"${more} }]`;
const EARLY = { at: "2027-01-05T06:30:00Z", config: daily("06:45") };
const DUE = "2027-01-05T06:45:00Z";

describe("firing", () => {
  test("starts on the second, from its wake phase though there is motion", async () => {
    const { clock, house, starts, runs, list, notices } = await rig(EARLY);
    house.byHand("binary_sensor.motion", { state: "on" });
    await clock.advance(minutes(15) - 1);
    expect(house.commands).toEqual([]);
    await clock.advance(seconds(5));
    expect(starts()).toEqual(["2027-01-05T06:45:00+00:00"]);
    expect(runs()[0]?.phase).toBe("wake");
    expect(house.state("light.bedside").state).toBe("on");
    expect(list()).toMatchObject([{ next: "2027-01-06T06:45:00+00:00", last: { outcome: "started" } }]);
    expect(notices()).toEqual([]);
  });

  test("a model's plan that leaves out the wake phase is not used", async () => {
    const { homie, reach, runs } = await rig(EARLY);
    vi.spyOn(homie.planner, "decide").mockImplementation(async ({ draft }) => ({
      brain: "claude",
      decision: draft && { type: "plan", plan: { ...draft, phases: [{ name: "active", startMs: 0 }] } },
    }));
    await reach(DUE);
    expect(runs()).toMatchObject([{ phase: "wake", brain: "built-in" }]);
  });

  test("reaches its last phase at the time to be finished by", async () => {
    const { clock, runs } = await rig({
      ...EARLY,
      config: 'schedules: [{ say: Good Morning, finish_by: "06:45" }]',
    });
    await clock.advance(minutes(15) - seconds(2));
    expect(runs()).toMatchObject([{ phase: "transition" }]);
    await clock.advance(seconds(4));
    expect(runs()).toMatchObject([{ phase: "active" }]);
  });

  test("makes a device request in its maker's room", async () => {
    const { say, reach, house } = await rig();
    await say("turn on the lights at sunset", { room: "Kitchen" });
    await reach("2027-01-04T16:05:00Z");
    expect(house.commands.map(({ entityId }) => entityId)).toEqual(["light.kitchen"]);
  });

  test("a time that the clocks jump over comes as they jump", async () => {
    const { clock, starts, list } = await rig({ at: "2027-03-28T00:50:00Z", config: daily("01:30") });
    await clock.advance(minutes(45));
    expect(starts()).toEqual(["2027-03-28T02:00:00+01:00"]);
    expect(list()[0]?.next).toBe("2027-03-29T01:30:00+01:00");
  });

  test("a time that the clocks repeat comes once, also across a restart", async () => {
    const first = await rig({ at: "2027-10-31T00:29:00Z", config: daily("01:30") });
    await first.clock.advance(minutes(2));
    await first.say("stop");
    await first.close();
    first.clock.jump(minutes(50));
    const { clock, starts, list } = await first.again();
    await clock.advance(minutes(15));
    expect(starts()).toEqual(["2027-10-31T01:30:00+01:00"]);
    expect(list()[0]?.next).toBe("2027-11-01T01:30:00+00:00");
  });

  test("a clock that is set back does not repeat it", async () => {
    const { clock, reach, starts, say } = await rig(EARLY);
    await reach(DUE);
    await say("stop");
    clock.jump(-minutes(5));
    await clock.advance(minutes(10));
    expect(starts()).toHaveLength(1);
  });

  test("a clock that was a year ahead for a moment does not lose it", async () => {
    const { clock, starts } = await rig(EARLY);
    clock.jump(days(365));
    await clock.advance(minutes(1));
    clock.jump(-days(365));
    await clock.advance(minutes(15));
    expect(starts()).toEqual(["2027-01-05T06:45:00+00:00"]);
  });

  test("a start missed by a few minutes joins part-way", async () => {
    const first = await rig(EARLY);
    await first.close();
    first.clock.jump(minutes(15 + 7));
    const { clock, runs, house } = await first.again();
    await clock.advance(seconds(10));
    expect(runs()).toMatchObject([{ phase: "transition" }]);
    expect(house.physical("light.bedside").brightness).toBeGreaterThan(35);
  });

  test("an older one is reported once, and not played", async () => {
    const { clock, runs, notices, list } = await rig(EARLY);
    clock.jump(days(2) + hours(1));
    await clock.advance(minutes(1));
    expect(runs()).toEqual([]);
    expect(notices()).toEqual([
      expect.stringMatching(/was missed on Tuesday 5 January at 06:45.*Later times/),
    ]);
    expect(list()).toMatchObject([{ next: "2027-01-08T06:45:00+00:00", last: { outcome: "missed" } }]);
  });

  test("waits for Home Assistant within the grace, and no longer", async () => {
    const { clock, house, runs, notices, reach, say } = await rig(EARLY);
    house.restart({ downMs: minutes(17) });
    await clock.advance(minutes(18));
    expect(notices()).toEqual([expect.stringContaining("Home Assistant cannot be reached")]);
    expect(runs()).toMatchObject([{ originAt: Date.parse(DUE) }]);

    await say("stop");
    house.restart({ downMs: minutes(13) });
    await reach("2027-01-06T06:45:00Z");
    await clock.advance(minutes(15));
    expect(runs()).toHaveLength(1);
    expect(notices().at(-1)).toContain("was missed today at 06:45. Home Assistant could not be reached.");
  });

  test("tries again while every device is offline", async () => {
    const { clock, house, runs, reach } = await rig(EARLY);
    for (const id of ["light.bedside", "light.reading"]) house.unplug(id);
    await reach(DUE);
    await clock.advance(minutes(1));
    house.plugIn("light.bedside");
    await clock.advance(minutes(1));
    expect(runs()).toMatchObject([{ originAt: Date.parse(DUE) }]);
  });

  test.for([
    ["before its run was recorded", "Good Morning", false, 1, "started"],
    ["after its run was recorded", "Good Morning", true, 1, "started"],
    ["in a device request", "turn on the kitchen light", false, 0, "failed"],
  ] as const)("killed %s", async ([, text, reachesKai, runCount, outcome]) => {
    const first = await rig({ ...EARLY, config: `schedules: [{ say: ${text}, at: "06:45" }]` });
    const handle = first.homie.kai.handle.bind(first.homie.kai);
    vi.spyOn(first.homie.kai, "handle").mockImplementation(
      (request) => new Promise(() => void (reachesKai && handle(request))),
    );
    await first.reach(DUE);
    await first.close();
    const { clock, runs, list, house } = await first.again();
    await clock.advance(minutes(1));
    expect([runs().length, list()[0]?.last?.outcome]).toEqual([runCount, outcome]);
    expect(house.state("light.kitchen").state).toBe("off");
  });

  test("skips, pauses and unmet conditions pass in silence, and outlast a restart", async () => {
    const first = await rig({ ...EARLY, config: daily("06:45", ", only_when: someone_home") });
    await first.say("skip today");
    await first.close();
    const { house, reach, say, starts, notices, list } = await first.again();
    await reach(DUE);
    await say("pause my alarm");
    await reach("2027-01-06T06:45:00Z");
    await say("resume my alarm");
    house.byHand("person.alex", { state: "not_home" });
    await reach("2027-01-07T06:45:00Z");
    expect(list()[0]?.last).toMatchObject({ outcome: "condition_unmet" });
    house.unplug("person.alex");
    await reach("2027-01-08T06:45:00Z");
    expect(starts()).toEqual(["2027-01-08T06:45:00+00:00"]);
    expect(notices()).toEqual([]);
  });

  test("keeps its maker's scope, and dies with their token", async () => {
    const { tokens, say, reach, runs, list } = await rig();
    tokens.issue(GUEST);
    await say("Cozy Sunday at 4 pm every day", { caller: GUEST, sender: { id: "guest" } });
    await reach("2027-01-04T16:00:00Z");
    expect(runs()).toMatchObject([{ caller: GUEST }]);
    tokens.revoke("guest");
    tokens.issue(GUEST);
    await reach("2027-01-05T16:00:00Z");
    expect([runs().length, list()]).toEqual([1, []]);
  });
});

describe("watching over a wake-up", () => {
  test("the owner hears of an offline lamp ten minutes before, once", async () => {
    const { clock, house, notices } = await rig(EARLY);
    house.unplug("light.reading");
    await clock.advance(minutes(5) - 1);
    expect(notices()).toEqual([]);
    await clock.advance(minutes(9));
    expect(notices()).toEqual([
      "Good Morning in Bedroom starts today at 06:45, and there is trouble. Reading Lamp is offline.",
    ]);
  });

  test("the heartbeat lists a wake-up until it has started", async () => {
    const { clock, events } = await rig(EARLY);
    await clock.advance(1000);
    const beats = events("homie_heartbeat");
    const soonest = () => (beats.at(-1)?.wake_ups as object[] | undefined)?.[0];
    await clock.advance(minutes(14));
    expect(beats.length).toBeGreaterThanOrEqual(14);
    expect(soonest()).toEqual({ at: "2027-01-05T06:45:00+00:00", room: "Bedroom", area_id: "bedroom" });
    await clock.advance(minutes(1));
    expect(soonest()).toMatchObject({ at: "2027-01-06T06:45:00+00:00" });
  });
});

describe("homie.yaml", () => {
  test("an edit takes effect at the next start, and a removed entry goes", async () => {
    const first = await rig(EARLY);
    expect((await first.say("delete my alarm")).code).toBe("conflict");
    await first.close();
    const second = await first.again({ config: daily("sunrise - 1 h", ", days: [sat, sun]") });
    expect(second.list()).toMatchObject([
      { when: "1 h before sunrise at weekends", next: expect.stringMatching(/^2027-01-09T07:0/) },
    ]);
    await second.close();
    expect((await first.again({ config: "" })).list()).toEqual([]);
  });

  test.for([
    ["{ say: Good Morning }", "exactly one of"],
    ['{ say: Good Morning, at: "25:00" }', "not a time of day"],
    ['{ say: Good Morning, at: "7:00", days: someday }', "names no days"],
    ['{ say: Good Morning, cron: "* * * * * *" }', "not a cron pattern"],
    ['{ say: Good Morning, cron: "0 0 30 2 *" }', "never comes"],
    ['{ say: Good Morning, at: "7:00", only_when: raining }', "someone_home"],
  ] as const)("refuses %s", ([entry, why]) => {
    expect(() => parseYaml(`schedules:\n  - ${entry}`, homieConfig, "homie.yaml")).toThrow(
      new RegExp(`homie.yaml:2: .*${why}`),
    );
  });

  test("homie-mcp passes over these sections", () => {
    const text = `${daily("06:45")}\ntriggers: []\nhouse: {}\nvoice: { wyoming: true }`;
    expect(() => parseYaml(text, bridgeConfig, "homie.yaml")).not.toThrow();
  });
});
