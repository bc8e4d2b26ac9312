import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { OWNER } from "@homie/core";
import type { Bridge, DeviceReport } from "@homie/mcp";
import { openBridge } from "#test/support/bridge-rig.js";
import { type Figure, median, percentile } from "./figure.js";

const LAMPS = 200;
const ROOMS = 20;
const RAMP_MS = 12_000;
// A ramp is played in twenty steps.
const STEP_MS = RAMP_MS / 20;
const DIRECT_CALLS = 400;

const lampId = (index: number) => `light.lamp_${index}`;

/** Plays 200 ramps at once, in so many calls. The steps of one call's ramps all fall due together. */
async function lateness({ timeline, home }: Bridge, calls: number, brightness: number): Promise<Figure> {
  const change = { type: "ramp", to: { brightness }, durationMs: RAMP_MS } as const;
  const sentAt = new Map<string | undefined, number[]>();
  const call = home.call.bind(home);
  home.call = (made, limitMs) => {
    const times = sentAt.get(made.entityId) ?? [];
    sentAt.set(made.entityId, times);
    const answer = call(made, limitMs);
    // Commands that are made together have all left by the end of their turn.
    process.nextTick(() => times.push(Date.now()));
    return answer;
  };
  const reports: DeviceReport[] = [];
  for (let count = 0; count < calls; count += 1) {
    const ids = Array.from({ length: LAMPS / calls }, (_, index) => lampId(count + index * calls));
    const requests = ids.map((entityId) => ({ entityId, change, delayMs: 2 * STEP_MS }));
    reports.push(...(await timeline.play(requests, { caller: OWNER, group: { id: `bench_${count}` } })));
    await delay(STEP_MS / calls);
  }
  await delay(2 * STEP_MS + RAMP_MS + 500);
  home.call = call;
  const samples = reports.flatMap(({ entityId, startsAt = 0 }) => {
    const times = (sentAt.get(entityId) ?? []).map((at) => at - startsAt);
    // Each step is due at the first point of the grid after the step before it.
    return times.map(
      (at, step) => at - (step === 0 ? 0 : (Math.floor(times[step - 1] / STEP_MS) + 1) * STEP_MS),
    );
  });
  return {
    name: `Lateness of 200 ramps, p99: ${calls > 1 ? "started room by room" : "all due in the same millisecond"}`,
    value: percentile(samples, 0.99),
    unit: "ms",
    target: { atMost: 25 },
    note: `${samples.length} steps; median ${median(samples)} ms`,
  };
}

async function directCall({ timeline, home }: Bridge): Promise<Figure> {
  const [bare, played]: number[][] = [[], []];
  const timed = async (samples: number[], work: () => Promise<unknown>) => {
    const startedAt = performance.now();
    await work();
    samples.push(performance.now() - startedAt);
    await delay(2);
  };
  for (let count = 0; count < DIRECT_CALLS; count += 1) {
    const brightness = 50 + (count % 2) * 5;
    await timed(bare, () =>
      home.call({
        domain: "light",
        service: "turn_on",
        entityId: lampId(0),
        data: { brightness_pct: brightness },
      }),
    );
    await timed(played, () =>
      timeline.play([{ entityId: lampId(1), change: { type: "set", to: { brightness } }, delayMs: 0 }], {
        caller: OWNER,
      }),
    );
  }
  const value = median(played) - median(bare);
  const note = `median of ${DIRECT_CALLS}, stored and observed, less a bare call`;
  return { name: "A direct set: time added by the timeline", value, unit: "ms", target: { atMost: 2 }, note };
}

export default async function (entities: number): Promise<Figure[]> {
  const house = fork(new URL("timeline/house.ts", import.meta.url), [LAMPS, entities].map(String));
  using _ = { [Symbol.dispose]: () => house.disconnect() };
  const [url] = await once(house, "message");
  await using rig = await openBridge({ home: {}, env: { HA_URL: url }, overNetwork: true });
  const { bridge } = rig;
  return [await lateness(bridge, ROOMS, 100), await lateness(bridge, 1, 10), await directCall(bridge)];
}
