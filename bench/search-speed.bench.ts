import { cpSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { OWNER } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import { largeHome } from "@homie/simulator";
import { type Figure, median, percentile, timeMs } from "./figure.js";
import { HUGE } from "./runner/sections.js";
import { impliedCases } from "./search/cases.js";
import { callTool, find, openSearch, untilIndexed } from "./search/searching.js";
import { MODEL_CACHE, newFolder } from "./support/servers.js";

const CUE_GAP_MS = 250;
const NAMED_QUERIES = 100;
const WARM_UP_QUERIES = 20;

async function queries(entities: number): Promise<Figure[]> {
  await using rig = await openSearch(largeHome(entities), "semantic");
  const { bridge } = rig;
  await untilIndexed(bridge);
  const every = Math.floor(entities / NAMED_QUERIES);
  const named = bridge.policy.visible(OWNER).filter((_, at) => at % every === 0);
  const texts = [
    ...impliedCases("implied.tsv").map(({ query }) => query),
    ...named.slice(0, NAMED_QUERIES).map(({ name }) => `turn on the ${name}`),
  ];
  for (const text of texts.slice(0, WARM_UP_QUERIES)) await find(bridge, text);
  const timesMs: number[] = [];
  for (const text of texts) timesMs.push(await timeMs(() => find(bridge, text)));
  return [
    { name: "`find_tools`, p50", value: median(timesMs), unit: "ms" },
    { name: "`find_tools`, p95", value: percentile(timesMs, 0.95), unit: "ms", target: { atMost: 50 } },
  ];
}

/** How late each of a stream of delayed cues starts, until the index is made. */
async function cueLatenessMs(bridge: Bridge): Promise<number[]> {
  const plug = bridge.home.entities().find(({ domain }) => domain === "switch")?.id ?? "";
  const lateness: number[] = [];
  bridge.timeline.events.on(({ type, cue }) => {
    if (type === "cue_started") lateness.push(Date.now() - cue.startsAt);
  });
  for (let count = 0; bridge.toolbox.searchState === "indexing"; count += 1) {
    await callTool(bridge, plug, { action: "toggle", delay: (0.9 * CUE_GAP_MS) / 1000 });
    await delay(CUE_GAP_MS + (count % 7));
  }
  return lateness;
}

async function firstIndex(entities: number): Promise<Figure[]> {
  // The model without its vectors, so that everything is indexed afresh.
  const cacheDir = newFolder();
  cpSync(MODEL_CACHE, cacheDir, { recursive: true, filter: (path) => !path.endsWith(".bin") });
  await using rig = await openSearch(largeHome(entities), "semantic", cacheDir);
  const startedAt = performance.now();
  const firstQuery = delay(CUE_GAP_MS / 2).then(() => find(rig.bridge, "kitchen lights"));
  const [lateness] = await Promise.all([cueLatenessMs(rig.bridge), firstQuery, untilIndexed(rig.bridge)]);
  const late = (name: string, share: number, atMost: number): Figure => ({
    name: `Cue lateness meanwhile, ${name}`,
    value: percentile(lateness, share),
    unit: "ms",
    target: { atMost },
    note: `${lateness.length} cues`,
  });
  return [
    { name: "The first index", value: (performance.now() - startedAt) / 1000, unit: "s" },
    late("p95", 0.95, 20),
    late("worst", 1, 100),
  ];
}

export default async function (entities: number): Promise<Figure[]> {
  return [...(await queries(entities)), ...(entities === HUGE ? [] : await firstIndex(entities))];
}
