import { type Logger, OWNER, Store, silentLogger } from "@homie/core";
import { House } from "@homie/simulator";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fakeClock } from "#test/support/fake-clock.js";
import type { CueRequest } from "../../packages/homie-mcp/src/timeline/cue.js";
import { handRun, PROFILES, UNTELLABLE } from "./hand-runs.js";
import { rig } from "./rig.js";
import { callRequest, litLamp } from "./stage.js";

const RUNS = Number(process.env.TIMELINE_RUNS ?? 30);
const LAMPS = ["light.plain", "light.hue", "light.govee"];
const HOME = {
  entities: [
    litLamp("plain", 30),
    litLamp("hue", 30, { profile: "hue" }),
    litLamp("govee", 30, { profile: "govee" }),
    { entity_id: "button.feeder" },
  ],
};

const ms = (most: number) => fc.integer({ min: 0, max: most * 10 }).map((tenths) => tenths * 100);
const light = fc.constantFrom(...LAMPS);
const brightness = fc.integer({ min: 0, max: 100 });
const cue = <Kind extends string>(kind: Kind) =>
  fc.record({ kind: fc.constant(kind), light, brightness, delayMs: ms(30), durationMs: ms(40) });
const fault = <Kind extends string>(kind: Kind) =>
  fc.record({ kind: fc.constant(kind), light, forMs: ms(20) });
const happening = fc.oneof(
  { weight: 4, arbitrary: fc.oneof(cue("set"), cue("ramp"), cue("effect"), cue("press")) },
  {
    weight: 3,
    arbitrary: fc.oneof(
      fault("restart"),
      fault("ha_restart"),
      fault("drop"),
      fault("unplug"),
      fault("errors"),
      fault("slow"),
      fault("jump"),
      fault("pause"),
      fault("shift"),
    ),
  },
);

function requestOf({
  kind,
  light: entityId,
  brightness: level,
  delayMs,
  durationMs,
}: {
  kind: string;
  light: string;
  brightness: number;
  delayMs: number;
  durationMs: number;
}): CueRequest {
  const to = { brightness: level };
  if (kind === "press")
    return callRequest("button.feeder", "press", {
      delay: delayMs / 1000,
      repeatable: false,
      expect: { anyChange: true },
    });
  if (kind === "effect")
    return {
      entityId,
      delayMs,
      change: { type: "effect", effect: "pulse", durationMs: durationMs / 8 + 100 },
    };
  return {
    entityId,
    delayMs,
    change:
      kind === "set" ? { type: "set", to, transitionMs: durationMs / 10 } : { type: "ramp", to, durationMs },
  };
}

test("whatever the cues, faults and restarts, every cue ends, no one-off fires twice, and nothing is taken for a hand", async () => {
  const property = fc.asyncProperty(
    fc.array(fc.tuple(happening, ms(8)), { minLength: 4, maxLength: 14 }),
    async (script) => {
      const [clock, store, errors] = [fakeClock(), new Store(":memory:"), [] as string[]];
      const logger: Logger = { ...silentLogger, error: (message) => errors.push(message) };
      const house = new House({ home: HOME, clock });
      const start = async () => {
        const started = rig({ at: house, clock, store, logger });
        // Home Assistant may be down, and Homie then keeps trying.
        await clock.until(started.start().catch(() => undefined));
        return started;
      };
      let bridge = await start();
      const play = (requests: CueRequest[]) =>
        bridge.timeline.play(requests, { caller: OWNER, group: { id: "run" } }).catch(() => []);
      const plays: ReturnType<typeof play>[] = [];

      for (const [step, thenMs] of script) {
        if ("delayMs" in step) plays.push(play([requestOf(step)]));
        else if (step.kind === "restart") {
          await bridge.close();
          await clock.advance(step.forMs);
          bridge = await start();
        } else if (step.kind === "ha_restart") house.restart({ downMs: step.forMs });
        else if (step.kind === "drop") house.disconnect();
        else if (step.kind === "unplug") {
          house.unplug(step.light);
          clock.after(step.forMs, () => house.plugIn(step.light));
        } else if (step.kind === "errors") house.failCalls(step.light, { times: 1 + (step.forMs % 7) });
        else if (step.kind === "slow") house.slowCalls(step.light, step.forMs / 8, { times: 3 });
        else if (step.kind === "jump") clock.jump(step.forMs * 2 - 20_000);
        else if (step.kind === "shift") bridge.timeline.shiftGroup("run", step.forMs * 2 - 20_000);
        else {
          bridge.timeline.pauseGroup("run");
          await clock.advance(step.forMs);
          bridge.timeline.resumeGroup("run");
        }
        await clock.advance(thenMs);
      }
      await clock.advance(300_000);

      const accepted = (await Promise.all(plays)).flat().filter((report) => report.cueId);
      const ended = bridge.timeline.cues({ ended: true });
      expect(bridge.timeline.cues()).toEqual([]);
      expect(ended.map(({ id }) => id)).toEqual(expect.arrayContaining(accepted.map(({ cueId }) => cueId)));
      expect(bridge.timeline.group("run")?.released ?? []).toEqual([]);
      const presses = ended.filter(
        ({ entityId, report }) => entityId === "button.feeder" && report?.code !== "stale",
      );
      expect(house.calls.filter(({ service }) => service === "press").length).toBeLessThanOrEqual(
        presses.length,
      );
      expect([errors, house.overloads]).toEqual([[], []]);

      // A lamp whose last cue was done is where that cue left it.
      for (const id of LAMPS) {
        const last = ended.filter(({ entityId }) => entityId === id).sort((a, b) => b.startsAt - a.startsAt);
        const [{ change, report, startsAt } = {}, other] = last;
        const isClear = script.every(([step]) => step.kind !== "jump") && (other?.startsAt ?? 0) < startsAt!;
        const target =
          change && "to" in change && report?.status === "done" && isClear ? change.to.brightness : undefined;
        const level = house.physical(id).brightness!;
        expect(Math.abs(level - (target ?? level))).toBeLessThanOrEqual(3);
      }
      await bridge.close();
      house.close();
    },
  );
  await fc.assert(property, { seed: 5, numRuns: RUNS });
});

test("on every profile, our own commands are never taken for a hand, and a hand that can be told is obeyed", async () => {
  for (let seed = 0; seed < 2 * PROFILES.length; seed += 1) {
    const run = await handRun(seed);
    const isDisobeyed = run.commandsAfter > 0 && !UNTELLABLE.includes(run.profile);
    expect([run.falseRelease, isDisobeyed], JSON.stringify(run)).toEqual([false, false]);
  }
});
