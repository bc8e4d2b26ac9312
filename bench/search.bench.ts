import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { OWNER, sleep, systemClock } from "@homie/core";
import { largeHome, readHomeFile } from "@homie/simulator";
import { type Figure, percentile } from "./figure.js";
import { BENCH_CACHE, type SearchBridge, startSearchBridge } from "./search-bridge.js";
import { hwuCases, impliedCases, namedCases, OUTSIDE_DATA, type SearchCase } from "./search-cases.js";

const LARGE_HOME = 5000;
const CUE_GAP_MS = 250;

async function shareFound(cases: readonly SearchCase[], search: "words" | "semantic"): Promise<number> {
  let found = 0;
  for (const home of new Set(cases.map((own) => own.home))) {
    const bridge = await startSearchBridge(readHomeFile(`${OUTSIDE_DATA}homes/${home}.json`), search);
    await bridge.indexed();
    for (const { query, room, isTarget } of cases.filter((own) => own.home === home))
      if ((await bridge.find(query, room)).some(isTarget)) found += 1;
    await bridge.close();
  }
  return (100 * found) / cases.length;
}

async function accuracy(hasModel: boolean): Promise<Figure[]> {
  if (!existsSync(`${OUTSIDE_DATA}voicebench.jsonl`)) {
    console.error("search: ../shared/data is absent, so accuracy is not measured.");
    return [];
  }
  const sets: [name: string, cases: SearchCase[], atLeast: number, source: string][] = [
    ["named", namedCases(), 98, "voicebench sentences, from ../shared/data"],
    ["implied", impliedCases(), 85, "model-labelled requests; the vocabulary was written knowing them"],
    [
      "implied, oblique",
      impliedCases("search-oblique.tsv"),
      85,
      "model-labelled requests, written to mislead",
    ],
    [
      "implied, HWU64",
      hwuCases(),
      85,
      "sentences in people's own words, judged by kind, from ../shared/data",
    ],
  ];
  const figures: Figure[] = [];
  for (const [name, cases, atLeast, source] of sets) {
    const figure = {
      name: `target in the first five: ${name}`,
      unit: "%",
      note: `${cases.length} ${source}`,
    };
    if (hasModel)
      figures.push({ ...figure, value: await shareFound(cases, "semantic"), target: { atLeast } });
    figures.push({
      name: `${figure.name} (words alone)`,
      unit: "%",
      value: await shareFound(cases, "words"),
    });
  }
  return figures;
}

/** How late each of a stream of delayed cues starts, for as long as `goesOn` says. */
async function cueLatenessMs(
  { bridge, call }: SearchBridge,
  goesOn: (count: number) => boolean,
): Promise<number[]> {
  const plug = bridge.home.entities().find(({ domain }) => domain === "switch")?.id ?? "";
  const lateness: number[] = [];
  const stop = bridge.timeline.events.on(({ type, cue }) => {
    if (type === "cue_started") lateness.push(Date.now() - cue.startsAt);
  });
  for (let count = 0; goesOn(count); count += 1) {
    await call(plug, { action: "toggle", delay: (0.9 * CUE_GAP_MS) / 1000 });
    await sleep(systemClock, CUE_GAP_MS + (count % 7));
  }
  stop();
  return lateness;
}

async function atScale(hasModel: boolean): Promise<Figure[]> {
  // The model without its vectors, so that everything is indexed afresh.
  const cacheDir = mkdtempSync(join(tmpdir(), "homie-search-"));
  if (hasModel) cpSync(BENCH_CACHE, cacheDir, { recursive: true, filter: (path) => !path.endsWith(".bin") });
  const large = await startSearchBridge(largeHome(LARGE_HOME), hasModel ? "semantic" : "words", cacheDir);
  const { toolbox } = large.bridge;
  const startMs = performance.now();
  const firstQuery = sleep(systemClock, CUE_GAP_MS / 2).then(() => large.find("kitchen lights"));
  const indexing = await cueLatenessMs(large, (count) => count < 8 || toolbox.searchState === "indexing");
  const indexSeconds = (performance.now() - startMs) / 1000;
  await firstQuery;
  const atRest = await cueLatenessMs(large, (count) => count < 40);

  const names = large.bridge.policy.visible(OWNER).filter((_, at) => at % 50 === 0);
  const queries = [
    ...impliedCases().map(({ query }) => query),
    ...names.map(({ name }) => `turn on the ${name}`),
  ];
  for (const query of queries.slice(0, 20)) await large.find(query);
  const timesMs: number[] = [];
  for (const query of queries) {
    const askedMs = performance.now();
    await large.find(query);
    timesMs.push(performance.now() - askedMs);
  }
  await large.close();
  rmSync(cacheDir, { recursive: true });

  const note = `${queries.length} queries, half of them implied${hasModel ? "" : ", words alone"}`;
  return [
    { name: "find_tools p50, 5,000 entities, warm", value: percentile(timesMs, 0.5), unit: "ms", note },
    {
      name: "find_tools p95, 5,000 entities, warm",
      value: percentile(timesMs, 0.95),
      unit: "ms",
      target: { atMost: 50 },
    },
    { name: "first index of 5,000 entities", value: indexSeconds, unit: "s" },
    {
      name: "cue lateness p95, at rest",
      value: percentile(atRest, 0.95),
      unit: "ms",
      note: `${atRest.length} cues`,
    },
    {
      name: "cue lateness p95, while indexing",
      value: percentile(indexing, 0.95),
      unit: "ms",
      target: { atMost: 20 },
      note: `${indexing.length} cues`,
    },
    {
      name: "cue lateness at worst, while indexing",
      value: Math.max(...indexing),
      unit: "ms",
      target: { atMost: 100 },
    },
  ];
}

export default async function (): Promise<Figure[]> {
  const probe = await startSearchBridge(largeHome(1), "semantic");
  const hasModel = await probe.indexed();
  await probe.close();
  const model: Figure = {
    name: "the embedding model could be had",
    value: Number(hasModel),
    unit: "",
    target: { atLeast: 1 },
  };
  return [...(hasModel ? [] : [model]), ...(await accuracy(hasModel)), ...(await atScale(hasModel))];
}
