import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { newSecret, OWNER, SCENES, Tokens } from "@homie/core";
import { serveBridge } from "@homie/mcp";
import { largeHome } from "@homie/simulator";
import { openBridge } from "#test/support/bridge-rig.js";
import { findChromium, launchChromium } from "#test/support/chromium.js";
import { type Figure, median, percentile } from "./figure.js";

const CONFIG = "context: { weather: weather.home }";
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
export default async function (entities: number): Promise<Figure[]> {
  if (!findChromium()) return [{ ...pageSize(), note: "the timings were skipped: they need Chromium" }];
  await using rig = await openBridge({ home: largeHome(entities), config: CONFIG });
  const [{ bridge }, token] = [rig, newSecret()];
  const serving = await serveBridge(bridge, { tokens: new Tokens(rig.store, bridge.clock, token) });
  const browser = await launchChromium();
  try {
    const adding = {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify({ name: "Tablet", room: "Kitchen" }),
    };
    const { url } = (await (await fetch(`${serving.url}/screens`, adding)).json()) as { url: string };
    const page = await browser.newPage({ viewport: { width: 1024, height: 600 } });
    let outside = 0;
    page.on("request", (request) => (outside += request.url().startsWith(serving.url) ? 0 : 1));
    await page.goto(url);
    await page.locator(".cards").waitFor();

    async function timeChanges(name: string, contents: readonly string[]): Promise<Figure> {
      const samples: number[] = [];
      for (const content of contents) {
        await delay(BETWEEN_CUES_MS);
        const start = performance.now();
        const call = { caller: OWNER, meta: {}, signal: new AbortController().signal };
        const { data, text } = await bridge.toolbox.call(
          "schedule_display_change",
          { screen: "Tablet", content, delay: 0 },
          call,
        );
        samples.push(performance.now() - start);
        if (!JSON.stringify(data).includes('"status":"done"')) throw new Error(text);
      }
      return {
        name: `Cue to changed screen, p95: ${name}`,
        value: percentile(samples, 0.95),
        unit: "ms",
        target: { atMost: 150 },
        note: `${samples.length} changes; median ${Math.round(median(samples))} ms`,
      };
    }

    const timings = [await timeChanges("cards", [...CARDS, ...CARDS]), await timeChanges("scenes", SCENES)];
    return [
      ...timings,
      pageSize(),
      { name: "Requests to outside hosts", value: outside, unit: "", target: { atMost: 0 } },
    ];
  } finally {
    await browser.close();
    await serving.close();
  }
}
