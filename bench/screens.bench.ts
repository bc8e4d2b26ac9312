import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import {
  newSecret,
  OWNER,
  parseYaml,
  SCENES,
  Store,
  seededRandom,
  silentLogger,
  systemClock,
  Tokens,
} from "@homie/core";
import { bridgeConfig, createBridge, readSettings, serveBridge } from "@homie/mcp";
import { House } from "@homie/simulator";
import { homeWith, OPEN_POLICY } from "#test/screens/home.js";
import { findChromium, launchChromium } from "#test/support/chromium.js";
import { type Figure, percentile } from "./figure.js";

const BUILD = new URL("../packages/web/dist/", import.meta.url);
const CARDS = ["weather", "calendar", "score", "clock"];
// Past the cross-fade, so that each change starts from a settled screen.
const BETWEEN_CUES_MS = 1100;

/** The page, what it links to, and every font that it could ask for. */
function pageSize(): Figure {
  const html = readFileSync(new URL("screen.html", BUILD), "utf8");
  const assets = readdirSync(new URL("assets", BUILD)).filter(
    (name) => html.includes(name) || name.endsWith(".woff2"),
  );
  const files = ["screen.html", ...assets.map((name) => `assets/${name}`)];
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(new URL(name, BUILD))).length, 0);
  return {
    name: "Screen page, gzipped",
    value: bytes / 1000,
    unit: "KB",
    target: { atMost: 100 },
    note: "with every scene and font",
  };
}

/** From the tool call until the page says that it is drawing the frame with the new content. */
export default async function (): Promise<Figure[]> {
  if (!findChromium()) return [{ ...pageSize(), note: "the timings were skipped: they need Chromium" }];
  const folder = mkdtempSync(join(tmpdir(), "homie-bench-"));
  const [clock, token, store] = [systemClock, newSecret(), new Store(join(folder, "homie.db"))];
  const house = new House({ home: homeWith([]), clock });
  const env = {
    HA_URL: "http://127.0.0.1:1",
    HA_TOKEN: "demo",
    HOMIE_SEARCH: "words",
    HOMIE_PORT: "0",
    HOMIE_STATE_DIR: folder,
  };
  const [settings, config] = [readSettings(env, folder), parseYaml(OPEN_POLICY, bridgeConfig, "homie.yaml")];
  const bridge = createBridge({
    settings,
    config,
    store,
    clock,
    random: seededRandom(1),
    logger: silentLogger,
    openSocket: () => house.connect(),
  });
  await bridge.start();
  const serving = await serveBridge(bridge, { tokens: new Tokens(store, clock, token) });
  const browser = await launchChromium();
  try {
    const adding = {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify({ name: "Tablet", room: "kitchen" }),
    };
    const { url } = (await (await fetch(`${serving.url}/screens`, adding)).json()) as { url: string };
    const page = await browser.newPage({ viewport: { width: 1024, height: 600 } });
    let outside = 0;
    page.on("request", (request) => (outside += request.url().startsWith(serving.url) ? 0 : 1));
    await page.goto(url);
    await page.locator(".cards").waitFor();

    async function timeChanges(name: string, contents: readonly string[]): Promise<Figure[]> {
      const samples: number[] = [];
      for (const content of contents) {
        await delay(BETWEEN_CUES_MS);
        const start = performance.now();
        const call = { caller: OWNER, meta: {}, signal: new AbortController().signal };
        const { data, text } = await bridge.toolbox.call(
          "schedule_display_change",
          { screen: "kitchen", content, delay: 0 },
          call,
        );
        samples.push(performance.now() - start);
        if (!JSON.stringify(data).includes('"status":"done"')) throw new Error(text);
      }
      const note = `${samples.length} changes, Chromium at 1024×600 with no GPU`;
      return [0.5, 0.95].map((share) => ({
        name: `Cue to changed screen, ${name}, p${share * 100}`,
        value: percentile(samples, share),
        unit: "ms",
        target: { atMost: 150 },
        note,
      }));
    }

    const timings = [
      ...(await timeChanges("cards", Array.from({ length: 5 }, () => CARDS).flat())),
      ...(await timeChanges("scenes", SCENES)),
    ];
    return [
      ...timings,
      pageSize(),
      { name: "Requests to outside hosts", value: outside, unit: "requests", target: { atMost: 0 } },
    ];
  } finally {
    await browser.close();
    await serving.close();
    await bridge.close();
    house.close();
    store.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
