import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { OWNER, Store, systemClock } from "@homie/core";
import type { Bridge, DeviceReport } from "@homie/mcp";
import { rig } from "#test/timeline/rig.js";
import { type Figure, percentile } from "../figure.js";

const LAMPS = 200;
const ROOMS = 20;
const RAMP_MS = 20_000;
const STEP_MS = 1000;
// Long enough that one burst soon after start-up does not decide the figure.
const IDLE_MS = 60_000;
const DIRECT_CALLS = 400;

const lampId = (index: number) => `light.lamp_${index}`;

/** Plays 200 ramps at once, in so many calls. The steps of one call's ramps all fall due together. */
async function lateness({ timeline, home }: Bridge, calls: number, brightness: number): Promise<number[]> {
  const change = { type: "ramp", to: { brightness }, durationMs: RAMP_MS } as const;
  const sentAt = new Map<string | undefined, number[]>();
  const call = home.call.bind(home);
  home.call = (made, limitMs) => {
    sentAt.set(made.entityId, [...(sentAt.get(made.entityId) ?? []), Date.now()]);
    return call(made, limitMs);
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
  return reports.flatMap(({ entityId, startsAt = 0 }) => {
    const times = (sentAt.get(entityId) ?? []).map((at) => at - startsAt);
    // Each step is due at the first point of the grid after the step before it.
    return times.map(
      (at, step) => at - (step === 0 ? 0 : (Math.floor(times[step - 1] / STEP_MS) + 1) * STEP_MS),
    );
  });
}

async function ramps(bridge: Bridge): Promise<Figure[]> {
  const [byRoom, together] = [await lateness(bridge, ROOMS, 100), await lateness(bridge, 1, 10)];
  const note = `from due to sent; ${byRoom.length} steps, in ${ROOMS} rooms that were started one after another`;
  return [
    {
      name: "200 concurrent ramps: lateness, p99",
      value: percentile(byRoom, 0.99),
      unit: "ms",
      target: { atMost: 25 },
      note,
    },
    { name: "200 concurrent ramps: lateness, median", value: percentile(byRoom, 0.5), unit: "ms" },
    {
      name: "200 ramps due in the same millisecond: lateness, p99",
      value: percentile(together, 0.99),
      unit: "ms",
      target: { atMost: 25 },
    },
    {
      name: "200 ramps due in the same millisecond: lateness, median",
      value: percentile(together, 0.5),
      unit: "ms",
    },
  ];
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
  const value = percentile(played, 0.5) - percentile(bare, 0.5);
  const note = `median of ${DIRECT_CALLS}, stored and observed, less a bare call`;
  return { name: "A direct set: time added by the timeline", value, unit: "ms", target: { atMost: 2 }, note };
}

async function idleCpu({ timeline }: Bridge): Promise<Figure> {
  const change = { type: "set", to: { brightness: 5 } } as const;
  await timeline.play([{ entityId: lampId(0), change, delayMs: 3_600_000 }], { caller: OWNER });
  const before = process.cpuUsage();
  await delay(IDLE_MS);
  const { user, system } = process.cpuUsage(before);
  const note = `of one core over ${IDLE_MS / 1000} s, connected, with a cue waiting`;
  return { name: "Idle CPU", value: (user + system) / 10 / IDLE_MS, unit: "%", target: { atMost: 1 }, note };
}

export async function speed(): Promise<Figure[]> {
  const house = fork(new URL("house.ts", import.meta.url), [String(LAMPS)]);
  const folder = mkdtempSync(join(tmpdir(), "homie-bench-"));
  try {
    const [url] = await once(house, "message");
    const store = new Store(join(folder, "homie.db"));
    const bridge = rig({ at: { url, token: "demo" }, clock: systemClock, store });
    await bridge.start();
    const figures = [await idleCpu(bridge), ...(await ramps(bridge)), await directCall(bridge)];
    await bridge.close();
    store.close();
    return figures;
  } finally {
    house.kill();
    rmSync(folder, { recursive: true, force: true });
  }
}
