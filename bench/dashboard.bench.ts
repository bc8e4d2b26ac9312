import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { parseYaml, silentLogger, systemClock } from "@homie/core";
import { runOwner } from "@homie/mcp";
import {
  createDashboard,
  createHomie,
  type Dashboard,
  homieConfig,
  readHomieSettings,
} from "@homie/orchestrator";
import { House, largeHome } from "@homie/simulator";
import type { Page } from "playwright-core";
import { findChromium, launchChromium } from "#test/support/chromium.js";
import { type Figure, percentile } from "./figure.js";

const BUILD = new URL("../packages/web/dist/", import.meta.url);
const ENTITIES = 5000;
const ROUNDS = 20;
const CHURN_EVERY_MS = 20;
const WATCHED = "light.bedroom_ceiling";

/** The page, and every file that it or its files name. */
function pageSize(): Figure {
  const assets = readdirSync(new URL("assets", BUILD));
  const files = new Set(["dashboard.html"]);
  let bytes = 0;
  for (const file of files) {
    const body = readFileSync(new URL(file, BUILD));
    bytes += gzipSync(body).length;
    for (const name of assets) if (body.includes(name)) files.add(`assets/${name}`);
  }
  return {
    name: "Dashboard, gzipped",
    value: bytes / 1000,
    unit: "KB",
    target: { atMost: 150 },
    note: "with every scene and font",
  };
}

/** Homie on the house, in this process, until the signal aborts. */
function serve(
  house: House,
  folder: string,
  signal: AbortSignal,
  onLink: (link: string) => void,
): Promise<void> {
  const env = { HA_URL: "http://127.0.0.1:1", HA_TOKEN: "demo", HOMIE_SEARCH: "words", HOMIE_PORT: "0" };
  const settings = readHomieSettings({ ...env, HOMIE_STATE_DIR: folder }, folder);
  const config = parseYaml("", homieConfig, "homie.yaml");
  let dashboard: Dashboard | undefined;
  return runOwner({
    settings,
    config,
    signal,
    logger: silentLogger,
    openSocket: () => house.connect(),
    async attach(bridge, { tokens }) {
      const homie = await createHomie({ bridge, tokens, settings, config });
      dashboard = createDashboard(homie);
      return { pages: dashboard.pages, close: () => homie.close() };
    },
    onReady: ({ url }) => onLink(dashboard?.newLink(url) ?? ""),
  });
}

/** Does something, and gives the time until the page has painted an element that holds the text. */
async function timeUntil(page: Page, selector: string, text: string, act: () => unknown): Promise<number> {
  const start = performance.now();
  await act();
  await page.evaluate(`new Promise((resolve) => {
    const isThere = () => document.querySelector(${JSON.stringify(selector)})?.textContent.includes(${JSON.stringify(text)});
    const look = () => (isThere() ? setTimeout(resolve) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  })`);
  return performance.now() - start;
}

/** Gives a reader of the processor time that the page's main thread has used, which other programs do not disturb. */
async function workMeter(page: Page): Promise<() => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN) * 1000;
  };
}

async function measure(page: Page, house: House, link: string): Promise<Figure[]> {
  const lamps = [...house.hub.entities.keys()].filter((id) => id.startsWith("light.") && id !== WATCHED);
  const note = `${ENTITIES} entities, ${lamps.length + 1} lamps; Chromium at 1440×900 with no GPU`;
  const loadMs = await timeUntil(page, ".tiles", "Bedroom", () => page.goto(link));
  await page.getByLabel("Room", { exact: true }).selectOption("Bedroom");
  const workedMs = await workMeter(page);
  const [workBefore, startedAt] = [await workedMs(), performance.now()];
  let changes = 0;
  const churn = setInterval(() => {
    changes += 1;
    house.byHand(lamps[(changes * 7) % lamps.length] ?? "", {
      state: "on",
      attributes: { brightness: 30 + (changes % 200) },
    });
  }, CHURN_EVERY_MS);
  const [shown, searched]: [number[], number[]] = [[], []];
  try {
    for (let round = 0; round < ROUNDS; round += 1) {
      const percent = 20 + round * 4;
      const dim = (): void =>
        house.byHand(WATCHED, { state: "on", attributes: { brightness: Math.round(percent * 2.55) } });
      shown.push(await timeUntil(page, ".stage .devices li", `${percent}%`, dim));
      await delay(130);
    }
    await page.getByLabel("Find a room").focus();
    for (let round = 0; round < ROUNDS; round += 1) {
      const flat = `Flat ${2 + (round % 10)} `;
      await page.keyboard.press("ControlOrMeta+a");
      searched.push(await timeUntil(page, ".tiles li", flat, () => page.keyboard.insertText(flat)));
      await delay(130);
    }
  } finally {
    clearInterval(churn);
  }
  const share = ((await workedMs()) - workBefore) / (performance.now() - startedAt);
  const busy = `${note}, while ${1000 / CHURN_EVERY_MS} lamps change a second`;
  return [
    { name: "Dashboard, main thread at work", value: share * 100, unit: "%", note: busy },
    { name: "Dashboard, link to rooms on screen", value: loadMs, unit: "ms", target: { atMost: 2000 }, note },
    {
      name: "Dashboard, lamp to page, p95",
      value: percentile(shown, 0.95),
      unit: "ms",
      target: { atMost: 400 },
      note: busy,
    },
    {
      name: "Dashboard, search to results, p95",
      value: percentile(searched, 0.95),
      unit: "ms",
      target: { atMost: 200 },
      note: busy,
    },
  ];
}

export default async function (): Promise<Figure[]> {
  if (!findChromium()) return [{ ...pageSize(), note: "the timings were skipped: they need Chromium" }];
  const folder = mkdtempSync(join(tmpdir(), "homie-bench-"));
  const house = new House({ home: largeHome(ENTITIES), clock: systemClock, expose: "all" });
  const over = new AbortController();
  const browser = await launchChromium();
  let serving: Promise<void> | undefined;
  try {
    const link = await new Promise<string>((resolve, reject) => {
      serving = serve(house, folder, over.signal, resolve).catch(reject);
    });
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    return [pageSize(), ...(await measure(page, house, link))];
  } finally {
    await browser.close();
    over.abort();
    await serving;
    house.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
