import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { serveBridge } from "@homie/mcp";
import { createDashboard } from "@homie/orchestrator";
import { type House, largeHome } from "@homie/simulator";
import type { Page } from "playwright-core";
import { findChromium, launchChromium } from "#test/support/chromium.js";
import { openHomie } from "#test/support/homie-rig.js";
import { type Figure, percentile } from "./figure.js";

const BUILD = new URL("../packages/web/dist/", import.meta.url);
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
  const note = `${lamps.length + 1} lamps`;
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
    // A home that fits on one page has no search.
    const hasSearch = await page.getByLabel("Find a room").isVisible();
    if (hasSearch) await page.getByLabel("Find a room").focus();
    for (let round = 0; hasSearch && round < ROUNDS; round += 1) {
      const flat = `Flat ${2 + (round % 10)} `;
      await page.keyboard.press("ControlOrMeta+a");
      searched.push(await timeUntil(page, ".tiles li", flat, () => page.keyboard.insertText(flat)));
      await delay(130);
    }
  } finally {
    clearInterval(churn);
  }
  const share = ((await workedMs()) - workBefore) / (performance.now() - startedAt);
  const p95 = (name: string, samples: number[], atMost: number): Figure[] =>
    samples.length > 0 ? [{ name, value: percentile(samples, 0.95), unit: "ms", target: { atMost } }] : [];
  return [
    { name: "Link to rooms on screen", value: loadMs, unit: "ms", target: { atMost: 2000 }, note },
    ...p95("Lamp to page, p95", shown, 400),
    ...p95("Search to results, p95", searched, 200),
    { name: "The page's main thread at work", value: share * 100, unit: "%" },
  ];
}

export default async function (entities: number): Promise<Figure[]> {
  if (!findChromium()) return [{ ...pageSize(), note: "the timings were skipped: they need Chromium" }];
  await using rig = await openHomie({ home: largeHome(entities), env: { HOMIE_PORT: "0" } });
  const { bridge, tokens, homie, house } = rig;
  const dashboard = createDashboard(homie);
  const serving = await serveBridge(bridge, { tokens, pages: dashboard.pages });
  await using _ = { [Symbol.asyncDispose]: () => serving.close() };
  await using browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  return [pageSize(), ...(await measure(page, house, dashboard.newLink(serving.url)))];
}
