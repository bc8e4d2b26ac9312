import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import type { ScreenView } from "@homie/core";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

export interface PictureJob {
  /** The web package's build. */
  folder: string;
  /** Its images are data URLs. */
  view: ScreenView;
  nowMs: number;
}

// What a Cast device shows a still at.
const WIDTH_PX = 1280;

// The page's fonts are Latin. For other scripts a page has its device's fonts, and a picture has these.
const SYSTEM_FONTS = [
  "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
  "/usr/share/fonts/dejavu/DejaVuSans.ttf",
  "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
  "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
  "C:\\Windows\\Fonts\\arial.ttf",
];

function readIfThere(path: string): Buffer[] {
  try {
    return [readFileSync(path)];
  } catch {
    return [];
  }
}

const { folder, view, nowMs } = workerData as PictureJob;
const [{ posterSvg }] = await Promise.all([
  import(pathToFileURL(join(folder, "poster.js")).href) as Promise<{
    posterSvg: (view: ScreenView, nowMs: number) => string;
  }>,
  initWasm(readFileSync(createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm"))),
]);

const svg = posterSvg(view, nowMs);
const ownFonts = readdirSync(join(folder, "assets"))
  .filter((name) => /-latin-\d.*\.woff2$/.test(name))
  .map((name) => join(folder, "assets", name));
const beyondLatin = /[\u0100-\u1fff\u2070-\u2211\u2213-\uffff]/.test(svg);
const fontBuffers = [...ownFonts, ...(beyondLatin ? SYSTEM_FONTS : [])].flatMap(readIfThere);
const drawing = new Resvg(svg, { fitTo: { mode: "width", value: WIDTH_PX }, font: { fontBuffers } });
parentPort?.postMessage(drawing.render().asPng());
