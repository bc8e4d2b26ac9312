import { setTimeout as delay } from "node:timers/promises";
import { largeHome } from "@homie/simulator";
import {
  type RealHomeAssistant,
  startRealHomeAssistant,
} from "#test/real-home-assistant/real-home-assistant.js";
import { bareCall, type Contender, connect, LAMP_CALLS, type Lamp } from "./bridge/contenders.js";
import { haMcp } from "./bridge/ha-mcp.js";
import { leastServer } from "./bridge/least-server.js";
import { type Figure, median, percentile } from "./figure.js";
import {
  homie,
  type Launch,
  residentMegabytes,
  runOnceFirst,
  start,
  untilAsleep,
} from "./support/servers.js";

const LAMP: Lamp = { id: "light.measured_lamp", name: "Measured Lamp" };
const STARTS = 3;
const WARM_UP_CALLS = 10;
const CALLS = 100;
// Before every contender's call alike. Back to back, these swings are a strobe, which Homie's flash limit slows.
const PAUSE_MS = 45;

/** Homie's figure, the peer's, and the one as a share of the other. */
const beside = (name: string, unit: string, [ours = 0, peers = 0]: number[], atMost: number): Figure[] => [
  { name: `${name}: Homie`, value: ours, unit },
  { name: `${name}: ha-mcp`, value: peers, unit },
  { name: `${name}: Homie's share of ha-mcp's`, value: (100 * ours) / peers, unit: "%", target: { atMost } },
];

async function timeStarts(launches: readonly Launch[]): Promise<number[]> {
  const samples = launches.map((): number[] => []);
  for (let round = 0; round < STARTS; round += 1) {
    for (const [index, launch] of launches.entries()) {
      await using server = await start(launch);
      samples[index]?.push(server.readyMs);
    }
  }
  return samples.map(median);
}

/** Each call is a real change, and is checked against Home Assistant's state outside the timing. */
async function setLamps(contenders: readonly Contender[], real: RealHomeAssistant): Promise<Figure[]> {
  await using least = await start(leastServer(real));
  await using toLeast = await connect(
    "a server that only passes the call on",
    least.url,
    undefined,
    LAMP_CALLS.haMcp,
  );
  const timed = [...contenders, toLeast, bareCall(real)].map((own) => ({ ...own, samples: [] as number[] }));
  let percent = 10;
  for (let round = -WARM_UP_CALLS; round < CALLS; round += 1) {
    for (const [index, { name, setLamp, samples }] of timed.entries()) {
      percent = 10 + ((percent + 27) % 80);
      await delay(PAUSE_MS);
      const { ms, isError, text } = await setLamp(LAMP, percent);
      const seen = Number((await real.state(LAMP.id)).attributes.brightness) / 2.55;
      if (isError || Math.abs(seen - percent) > 1 || (index === 0 && !text.includes('"status":"done"')))
        throw new Error(`${name} did not set the lamp to ${percent}%: ${text}`);
      if (round >= 0) samples.push(ms);
    }
  }
  const [ourMs = 0, ...peersMs] = timed.slice(0, contenders.length).map(({ samples }) => median(samples));
  return [
    ...timed.map(({ name, samples }) => ({
      name: `Set a lamp, p50: ${name}`,
      value: median(samples),
      unit: "ms",
      note: `p95 ${percentile(samples, 0.95).toFixed(1)} ms`,
    })),
    {
      name: "Set a lamp: the fastest peer's time over Homie's",
      value: Math.min(...peersMs) / ourMs,
      unit: "×",
      target: { atLeast: 3 },
    },
  ];
}

async function setDeadLamp(contenders: readonly Contender[], real: RealHomeAssistant): Promise<Figure[]> {
  await real.unplug(LAMP.id);
  await delay(200);
  const figures: Figure[] = [];
  for (const [index, { name, setLamp }] of contenders.entries()) {
    const { ms, isError, text } = await setLamp(LAMP, 50);
    if (index === 0 && !(isError && text.includes("unavailable")))
      throw new Error(`A dead lamp gave ${text}`);
    figures.push({
      name: `Set a dead lamp: ${name}`,
      value: ms,
      unit: "ms",
      detail: isError ? "fails" : "no error",
      target: index ? undefined : { atMost: 100 },
    });
  }
  return figures;
}

/** Homie beside Home Assistant's own MCP server and ha-mcp, on one real Home Assistant. */
export default async function (entities: number): Promise<Figure[]> {
  const home = largeHome(entities - 1);
  home.entities?.push({ entity_id: LAMP.id, name: LAMP.name });
  const real = await startRealHomeAssistant({ home });
  await using _ = { [Symbol.asyncDispose]: () => real.stop() };
  const launches = [homie("homie-mcp --http", real), await haMcp(real)] as const;
  await Promise.all([runOnceFirst(launches[0]), start(launches[1]).then((first) => first.stop())]);
  const readyMs = await timeStarts(launches);

  await using ours = await start(launches[0]);
  await using peer = await start(launches[1]);
  await real.addIntegration("mcp_server", { llm_hass_api: ["assist"] });
  const builtIn = (name: string, path: string) =>
    connect(name, real.url + path, real.token, LAMP_CALLS.builtIn);
  await using toOurs = await connect("Homie", `${ours.url}/mcp`, ours.token, LAMP_CALLS.homie);
  await using toBuiltIn = await builtIn("built-in", "/api/mcp");
  await using toAssist = await builtIn("built-in, Assist only", "/api/mcp/assist");
  await using toPeer = await connect("ha-mcp", `${peer.url}/mcp`, undefined, LAMP_CALLS.haMcp);
  const contenders = [toOurs, toBuiltIn, toAssist, toPeer];

  const lists: Figure[] = [];
  for (const [index, { name, listBytes }] of contenders.entries()) {
    const target = index ? undefined : { atMost: 10_000 };
    lists.push({ name: `Default tool list: ${name}`, value: await listBytes(), unit: "B", target });
  }
  await untilAsleep(ours);
  return [
    ...lists,
    ...(await setLamps(contenders, real)),
    ...beside("Resident after the calls", "MB", [ours, peer].map(residentMegabytes), 80),
    ...beside("Start to ready", "ms", readyMs, 50),
    ...(await setDeadLamp(contenders, real)),
  ];
}
