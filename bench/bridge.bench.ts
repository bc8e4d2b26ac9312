import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { messageOf, systemClock } from "@homie/core";
import { House, largeHome, readHomeFile, serveHouse } from "@homie/simulator";
import {
  type RealHomeAssistant,
  startRealHomeAssistant,
} from "#test/real-home-assistant/real-home-assistant.js";
import { bareCall, type Contender, connect, LAMP_CALLS, type Lamp } from "./bridge/contenders.js";
import {
  HA_MCP_VERSION,
  haMcp,
  homie,
  type Launch,
  residentMegabytes,
  start,
  untilAsleep,
} from "./bridge/servers.js";
import { type Figure, percentile } from "./figure.js";

const PUBLIC_HOME = fileURLToPath(
  new URL("../../shared/data/homes/voicebench-enormous.json", import.meta.url),
);
const LAMP: Lamp = { id: "light.measured_lamp", name: "Measured Lamp" };
const STARTS = 5;
const WARM_UP_CALLS = 10;
const CALLS = 100;
// Before every contender's call alike. Back to back, these swings are a strobe, which Homie's flash limit slows.
const PAUSE_MS = 45;
const LIST_TARGET = { atMost: 10_000 };

const median = (samples: readonly number[]): number => percentile(samples, 0.5);
const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** The median of several starts, in turn, after one that fills the caches. */
async function timeStarts(launches: readonly Launch[], folder: string): Promise<number[]> {
  const samples = launches.map((): number[] => []);
  for (let round = 0; round <= STARTS; round += 1) {
    for (const [index, launch] of launches.entries()) {
      const server = await start(launch, folder);
      await server.stop();
      if (round > 0) samples[index]?.push(server.readyMs);
    }
  }
  return samples.map(median);
}

/** Each call is a real change, and is checked against Home Assistant's state outside the timing. */
async function timeCalls(
  contenders: readonly Pick<Contender, "name" | "setLamp">[],
  real: RealHomeAssistant,
): Promise<number[][]> {
  const samples = contenders.map((): number[] => []);
  let percent = 10;
  for (let round = -WARM_UP_CALLS; round < CALLS; round += 1) {
    for (const [index, contender] of contenders.entries()) {
      percent = 10 + ((percent + 27) % 80);
      await delay(PAUSE_MS);
      const { ms, isError, text } = await contender.setLamp(LAMP, percent);
      const seen = Number((await real.state(LAMP.id)).attributes.brightness) / 2.55;
      if (isError || Math.abs(seen - percent) > 1 || (index === 0 && !text.includes('"status":"done"')))
        throw new Error(`${contender.name} did not set the lamp to ${percent}%: ${text}`);
      if (round >= 0) samples[index]?.push(ms);
    }
  }
  return samples;
}

async function listAtScale(folder: string): Promise<Figure> {
  const house = new House({ home: largeHome(5000), clock: systemClock, expose: "all" });
  const served = await serveHouse(house);
  const launch = homie({ url: served.url, token: "demo" }, join(folder, "large"));
  const server = await start(launch, folder, { HOMIE_SEARCH: "words" });
  try {
    const client = await connect("Homie", `${server.url}/mcp`, server.token, LAMP_CALLS.homie);
    const value = await client.listBytes().finally(() => client.close());
    return {
      name: "Default tool list, 5,000 entities: Homie",
      value,
      unit: "B",
      target: LIST_TARGET,
      note: "simulated",
    };
  } finally {
    await server.stop();
    await served.close();
    house.close();
  }
}

async function compare(
  real: RealHomeAssistant,
  folder: string,
  release: (() => Promise<void>)[],
): Promise<Figure[]> {
  const figures: Figure[] = [];
  const add = (name: string, value: number, unit: string, more: Partial<Figure> = {}): void =>
    void figures.push({ name, value, unit, ...more });
  const ourLaunch = homie(real, folder);
  const peerLaunch = await haMcp(real, folder).catch((error: unknown) =>
    add(`ha-mcp ${HA_MCP_VERSION} is left out`, 0, "", {
      note: `not installed: ${messageOf(error).split("\n")[0]}`,
    }),
  );

  // A first run fetches the model and indexes the home, which no later start repeats.
  const { HF_ENDPOINT, NODE_EXTRA_CA_CERTS } = process.env;
  const first = await start(ourLaunch, folder, { HF_ENDPOINT, NODE_EXTRA_CA_CERTS });
  await untilAsleep(first).finally(() => first.stop());
  const [readyMs = 0, peerReadyMs] = await timeStarts(
    peerLaunch ? [ourLaunch, peerLaunch] : [ourLaunch],
    folder,
  );

  const ours = await start(ourLaunch, folder);
  release.push(() => ours.stop());
  const peer = peerLaunch ? await start(peerLaunch, folder) : undefined;
  release.push(async () => peer?.stop());
  await real.addIntegration("mcp_server", { llm_hass_api: ["assist"] });
  const contenders = [
    await connect("Homie", `${ours.url}/mcp`, ours.token, LAMP_CALLS.homie),
    await connect("built-in", `${real.url}/api/mcp`, real.token, LAMP_CALLS.builtIn),
    await connect("built-in, Assist only", `${real.url}/api/mcp/assist`, real.token, LAMP_CALLS.builtIn),
    ...(peer ? [await connect("ha-mcp", `${peer.url}/mcp`, undefined, LAMP_CALLS.haMcp)] : []),
  ];
  release.push(...contenders.map((contender) => () => contender.close()));

  for (const [index, contender] of contenders.entries())
    add(
      `Default tool list: ${contender.name}`,
      await contender.listBytes(),
      "B",
      index ? {} : { target: LIST_TARGET },
    );

  const searching = await untilAsleep(ours);
  const timed = [...contenders, bareCall(real)];
  const samples = await timeCalls(timed, real);
  const [ourMs = 0, ...peersMs] = samples.slice(0, contenders.length).map(median);
  for (const [index, { name }] of timed.entries()) {
    const own = samples[index] ?? [];
    add(`Set a lamp, p50: ${name}`, median(own), "ms", {
      note: `p95 ${percentile(own, 0.95).toFixed(1)} ms; ${CALLS} calls`,
    });
  }
  add("Set a lamp: the fastest peer's time over Homie's", Math.min(...peersMs) / ourMs, "×", {
    target: { atLeast: 3 },
  });

  const memory = sum(residentMegabytes(ours.pid));
  add("Ready: Homie", readyMs, "ms", { note: `median of ${STARTS} starts, home loaded` });
  add("Resident memory after the calls: Homie", memory, "MB", { note: searching });
  if (peer && peerReadyMs) {
    const peerMemory = sum(residentMegabytes(peer.pid));
    add("Ready: ha-mcp", peerReadyMs, "ms", { note: "to its first HTTP answer" });
    add("Resident memory after the calls: ha-mcp", peerMemory, "MB");
    add("Ready: Homie's share of ha-mcp's time", (100 * readyMs) / peerReadyMs, "%", {
      target: { atMost: 50 },
    });
    add("Memory: Homie's share of ha-mcp's", (100 * memory) / peerMemory, "%", { target: { atMost: 80 } });
  }

  await real.unplug(LAMP.id);
  await delay(200);
  for (const [index, contender] of contenders.entries()) {
    const { ms, isError, text } = await contender.setLamp(LAMP, 50);
    if (index === 0 && !(isError && text.includes("unavailable")))
      throw new Error(`A dead lamp gave ${text}`);
    const note = isError ? "says that it failed" : "gives no error";
    add(`Set a dead lamp: ${contender.name}`, ms, "ms", {
      note,
      target: index ? undefined : { atMost: 100 },
    });
  }
  return figures;
}

/** Homie beside Home Assistant's own MCP server and ha-mcp, on one real Home Assistant. */
export default async function (): Promise<Figure[]> {
  const isPublic = existsSync(PUBLIC_HOME);
  const home = isPublic ? readHomeFile(PUBLIC_HOME) : largeHome(453);
  const entities = [...(home.entities ?? []), { entity_id: LAMP.id, name: LAMP.name }];
  const note = isPublic
    ? "voicebench-enormous, from ../shared/data"
    : "generated, as ../shared/data is absent";
  const folder = mkdtempSync(join(tmpdir(), "homie-bench-"));
  const release = [async () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })];
  try {
    const real = await startRealHomeAssistant({ home: { ...home, entities } });
    release.push(() => real.stop());
    const figures = await compare(real, folder, release);
    return [
      { name: "The home", value: entities.length, unit: "entities", note },
      ...figures,
      await listAtScale(folder),
    ];
  } finally {
    for (const step of release.toReversed()) await step();
  }
}
