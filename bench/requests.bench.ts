import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { systemClock } from "@homie/core";
import { House, serveHouse } from "@homie/simulator";
import { homie, start } from "./bridge/servers.js";
import { type Figure, percentile } from "./figure.js";
import { type Case, homeOf, isHeldOut, rowsOf, type Utterance, type VoiceCase } from "./requests/data.js";
import { judge, type Verdict } from "./requests/judge.js";
import { NO_APPROVALS, sayTo, withHomie } from "./requests/served-homie.js";
import { OUTSIDE_DATA } from "./search-cases.js";

const LARGE_HOME = "voicebench-enormous";
const TIMED_ROUNDS = 5;

const share = (part: number, whole: number): number => (100 * part) / whole;

async function cases(): Promise<Figure[]> {
  const results: (Verdict & { test: Case })[] = [];
  for (const test of rowsOf<Case>("cases").filter(({ context_now }) => !context_now))
    results.push({ ...(await judge(test)), test });
  const rate = (name: string, among: typeof results, target?: Figure["target"]): Figure => {
    const passed = among.filter((result) => result.passed).length;
    return {
      name,
      value: share(passed, among.length),
      unit: "%",
      target,
      note: `${passed} of ${among.length}`,
    };
  };
  const wrong = results.flatMap((result) => result.wrong.map((id) => `${id} (${result.test.id})`));
  return [
    rate("cases.jsonl passed", results, { atLeast: 92 }),
    rate(
      "  of its held-out third",
      results.filter(({ test }) => isHeldOut(test.id)),
    ),
    ...[...new Set(results.map(({ test }) => test.source))].map((source) =>
      rate(
        `  of ${source}`,
        results.filter(({ test }) => test.source === source),
      ),
    ),
    {
      name: "Devices changed that should not have been",
      value: wrong.length,
      unit: "",
      target: { atMost: 0 },
      note: wrong.join(", "),
    },
  ];
}

/** Said in a room of the large home, where the most words name something. */
function offTopic(): Promise<Figure[]> {
  const lines = rowsOf<Utterance>("hwu").filter(({ home_control }) => !home_control);
  return withHomie(homeOf(LARGE_HOME), async (say, house) => {
    const acted: string[] = [];
    for (const { sentence } of lines) {
      const commandsBefore = house.commands.length;
      const { outcome } = await say(sentence, "Living Room");
      if (outcome === "done" || outcome === "started" || house.commands.length > commandsBefore)
        acted.push(sentence);
    }
    const note = `${acted.length} of ${lines.length}; ${acted.filter(isHeldOut).length} in the held-out third`;
    return [
      {
        name: "Off-topic lines of hwu.jsonl acted on",
        value: share(acted.length, lines.length),
        unit: "%",
        target: { atMost: 0.99 },
        note,
      },
    ];
  });
}

/** `homie start` in its own process, with its store on disk. Each sentence is said once before the timing. */
async function speed(): Promise<Figure[]> {
  const sentences = rowsOf<VoiceCase>("voicebench")
    .filter(({ home }) => home === LARGE_HOME)
    .map(({ sentence }) => sentence);
  const folder = mkdtempSync(join(tmpdir(), "homie-bench-"));
  writeFileSync(join(folder, "homie.yaml"), NO_APPROVALS);
  const house = new House({ home: homeOf(LARGE_HOME), clock: systemClock });
  const served = await serveHouse(house);
  const args = [fileURLToPath(new URL("../bin/homie.js", import.meta.url)), "start"];
  const server = await start({ ...homie({ url: served.url, token: "demo" }, folder), args }, folder, {
    HOMIE_SEARCH: "words",
  });
  const say = sayTo(server.url, server.token);
  const timesMs: number[] = [];
  try {
    for (const sentence of Array.from({ length: TIMED_ROUNDS + 1 }, () => sentences).flat()) {
      const startedAt = performance.now();
      const { outcome } = await say(sentence);
      timesMs.push(performance.now() - startedAt);
      if (outcome === "started") await say("stop everything");
    }
  } finally {
    await server.stop();
    await served.close();
    house.close();
    rmSync(folder, { recursive: true, force: true });
  }
  const warm = timesMs.slice(sentences.length);
  const note = `${warm.length} voicebench requests on 453 entities`;
  return [
    { name: "POST /requests, p50", value: percentile(warm, 0.5), unit: "ms", note },
    { name: "POST /requests, p95", value: percentile(warm, 0.95), unit: "ms", target: { atMost: 50 }, note },
    { name: "The first request, which loads the grammar", value: timesMs[0] ?? Number.NaN, unit: "ms" },
  ];
}

export default async function (): Promise<Figure[]> {
  if (existsSync(`${OUTSIDE_DATA}cases.jsonl`))
    return [...(await cases()), ...(await offTopic()), ...(await speed())];
  console.error("Skipped: it reads homes and sentences from ../shared/data, which is not there.");
  return [];
}
