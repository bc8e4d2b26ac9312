import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { OWNER, Store, systemClock } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import { rig } from "#test/timeline/rig.js";
import { type Figure, percentile } from "../figure.js";

const LAMPS = 200;
const RAMP_MS = 20_000;
const STEP_MS = 1000;
const IDLE_MS = 15_000;
const DIRECT_CALLS = 400;

const lampId = (index: number) => `light.lamp_${index}`;

/** Every ramp starts at the same moment, so all their steps fall due together: the worst case. */
async function lateness({ timeline, home }: Bridge): Promise<Figure[]> {
  const change = {
    type: "ramp",
    to: { brightness: 100, color: { kelvin: 5000 } },
    durationMs: RAMP_MS,
  } as const;
  const requests = Array.from({ length: LAMPS }, (_, index) => ({
    entityId: lampId(index),
    change,
    delayMs: STEP_MS,
  }));
  const sentAt = new Map<string | undefined, number[]>(requests.map(({ entityId }) => [entityId, []]));
  const call = home.call.bind(home);
  home.call = (made, limitMs) => {
    sentAt.get(made.entityId)?.push(Date.now());
    return call(made, limitMs);
  };
  const [{ startsAt = 0 }] = await timeline.play(requests, { caller: OWNER, group: { id: "bench" } });
  await delay(STEP_MS + RAMP_MS + 500);
  home.call = call;
  const late = [...sentAt.values()].flatMap((times) =>
    times.map((at, step) => at - startsAt - step * STEP_MS),
  );
  const note = `${late.length} steps, all ${LAMPS} due at once; from due to sent`;
  return [
    {
      name: "200 ramps: lateness, p99",
      value: percentile(late, 0.99),
      unit: "ms",
      target: { atMost: 25 },
      note,
    },
    { name: "200 ramps: lateness, median", value: percentile(late, 0.5), unit: "ms" },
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
  await delay(2000);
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
    const figures = [await idleCpu(bridge), ...(await lateness(bridge)), await directCall(bridge)];
    await bridge.close();
    store.close();
    return figures;
  } finally {
    house.kill();
    rmSync(folder, { recursive: true, force: true });
  }
}
