import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseYaml } from "@homie/core";
import { readEnvironment } from "@homie/mcp";
import { homieConfig } from "@homie/orchestrator";
import { largeHome } from "@homie/simulator";
import { type Figure, percentile } from "./figure.js";
import { homie, newFolder, sayTo, servedHouse, start } from "./support/servers.js";

const TRIES = 5;
const REQUEST_LENGTH = 2000;
const FILE_BYTES = 256 * 1024;

const filled = (unit: string, length: number): string => unit.repeat(Math.floor(length / unit.length));
const numbered = (line: (at: number) => string, count: number): string =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");

const BODIES = {
  "too large": "x".repeat(1024 * 1024 + 1),
  "too deep": filled("[", 1_000_000),
  "too many values": `[${filled("0,", 1_000_000)}0]`,
  "too long a text": JSON.stringify({ text: "x".repeat(1_000_000) }),
  "wrong values": JSON.stringify({ say: "a", at: "7:00", only_when: Array(19_000).fill("x") }),
  "unknown keys": `{${numbered((at) => `"k${at}":0,`, 19_000)}"say":"a"}`,
};

// Each opens a parser's path, and then repeats what that parser loops on.
const OPENINGS = ["", "game day ", "turn on ", "wake me at ", "skip ", "if "];
const REPEATS = ["a ", "in the ", "red ", "and ", "mon, ", "1 ", ", ", "ﷺ"];

const FILES = {
  "nested lists": filled("[", FILE_BYTES),
  "distinct keys": numbered((at) => `k${at}: 1`, 19_000),
  values: `schedules: [${filled("1,", FILE_BYTES - 20)}]`,
  "aliases that multiply": numbered(
    (at) =>
      `a${at}: &a${at} [${
        at
          ? Array(9)
              .fill(`*a${at - 1}`)
              .join()
          : "x"
      }]`,
    9,
  ),
  "syntax errors": filled("]\n", FILE_BYTES),
};

/** The case with the longest median time. */
async function slowest(name: string, atMost: number, cases: [string, () => unknown][]): Promise<Figure> {
  let worst = { value: 0, note: "" };
  for (const [note, work] of cases) {
    const times: number[] = [];
    while (times.length < TRIES) {
      const startedAt = performance.now();
      await work();
      times.push(performance.now() - startedAt);
    }
    if (percentile(times, 0.5) > worst.value) worst = { value: percentile(times, 0.5), note };
  }
  return { name, unit: "ms", target: { atMost }, detail: `slowest of ${cases.length}`, ...worst };
}

function refuseFile(text: string): void {
  try {
    parseYaml(text, homieConfig, "homie.yaml");
  } catch {
    return;
  }
  throw new Error("A hostile file was accepted");
}

export default async function (entities: number): Promise<Figure[]> {
  await using house = await servedHouse(largeHome(entities));
  await using server = await start(
    homie("homie start", house, { config: "policy: {expose: everything}", env: { HOMIE_SEARCH: "words" } }),
  );
  async function refuse(path: string, body: string, token = server.token): Promise<void> {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const response = await fetch(`${server.url}${path}`, { method: "POST", headers, body });
    await response.text();
    if (![400, 401, 413].includes(response.status)) throw new Error(`${path} answered ${response.status}`);
  }
  const folder = newFolder();
  const readEnv = (unit: string) => {
    writeFileSync(join(folder, ".env"), filled(unit, FILE_BYTES));
    return readEnvironment({}, folder);
  };
  // What is within the word limit is parsed in full, so both lengths are tried.
  const requests = OPENINGS.flatMap((opening) =>
    REPEATS.flatMap((unit) => [
      `${opening}${filled(unit, REQUEST_LENGTH - 20)}zq`,
      `${opening}${unit.repeat(27)}zq`,
    ]),
  );
  return [
    await slowest("Refusing a hostile HTTP body", 100, [
      ["a wrong token", () => refuse("/requests", "{}", "wrong")],
      ...Object.entries(BODIES).flatMap(([what, body]) =>
        ["/schedules", "/mcp"].map((path): [string, () => unknown] => [
          `${what}, to ${path}`,
          () => refuse(path, body),
        ]),
      ),
    ]),
    await slowest(
      "Answering a request made to be slow",
      100,
      requests.map((text) => [`"${text.slice(0, 24)}…"`, () => sayTo(server, text)]),
    ),
    await slowest("Reading or refusing a hostile file", 1000, [
      ...Object.entries(FILES).map(([what, text]): [string, () => unknown] => [what, () => refuseFile(text)]),
      ...["\n", " ", 'A="\n', "A= "].map((unit): [string, () => unknown] => [
        `.env of ${JSON.stringify(unit)}`,
        () => readEnv(unit),
      ]),
    ]),
  ];
}
