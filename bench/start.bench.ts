import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { systemClock } from "@homie/core";
import { demoHome, House, serveHouse } from "@homie/simulator";
import { homie, type Launch, residentMegabytes, start, untilAsleep } from "./bridge/servers.js";
import { type Figure, percentile } from "./figure.js";

const BIN = fileURLToPath(new URL("../bin/homie.js", import.meta.url));
const STARTS = 7;
const IDLE_MS = 10_000;

async function measure(
  name: string,
  launch: Launch,
  folder: string,
  env: NodeJS.ProcessEnv = {},
): Promise<Figure[]> {
  // A first run fetches the model and indexes the home, which no later start repeats.
  const { HF_ENDPOINT, NODE_EXTRA_CA_CERTS } = process.env;
  const first = await start(launch, folder, { ...env, HF_ENDPOINT, NODE_EXTRA_CA_CERTS });
  await untilAsleep(first).finally(() => first.stop());

  const samples: number[] = [];
  while (samples.length < STARTS) {
    const server = await start(launch, folder, env);
    await server.stop();
    samples.push(server.readyMs);
  }
  const server = await start(launch, folder, env);
  try {
    const searching = await untilAsleep(server);
    await delay(IDLE_MS);
    return [
      {
        name: `Start to ready: ${name}`,
        value: percentile(samples, 0.5),
        unit: "ms",
        target: { atMost: 1500 },
        note: `median of ${STARTS}; slowest ${Math.round(Math.max(...samples))} ms; first ever ${Math.round(first.readyMs)} ms`,
      },
      {
        name: `Resident memory: ${name}`,
        value: residentMegabytes(server.pid).reduce((total, megabytes) => total + megabytes, 0),
        unit: "MB",
        target: { atMost: 150 },
        note: `${IDLE_MS / 1000} s after the start; ${searching}`,
      },
    ];
  } finally {
    await server.stop();
  }
}

/** From spawning `homie` until `/health` says that the demo house is loaded, and its memory after that. */
export default async function (): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), "homie-bench-"));
  const house = new House({ home: demoHome(), clock: systemClock });
  const served = await serveHouse(house);
  const launch = (command: string): Launch => ({
    ...homie({ url: served.url, token: "demo" }, join(folder, command)),
    args: [BIN, command],
  });
  try {
    return [
      ...(await measure("homie start, idle", launch("start"), folder)),
      ...(await measure("homie demo, playing, with the house inside it", launch("demo"), folder, {
        HA_URL: "",
      })),
    ];
  } finally {
    await served.close();
    house.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
