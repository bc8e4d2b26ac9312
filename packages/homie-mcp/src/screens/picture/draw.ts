import { Worker } from "node:worker_threads";
import { HomieError, messageOf } from "@homie/core";
import { pagesFolder } from "../page-files.js";
import type { Reading } from "../reading.js";
import type { PictureJob } from "./worker.js";

// A thread cannot load TypeScript, so this is the built file even when Homie runs from its source.
const WORKER = new URL("../../../dist/screens/picture/worker.js", import.meta.url);

let queue: Promise<unknown> = Promise.resolve();

function runWorker(workerData: PictureJob): Promise<Uint8Array<ArrayBuffer>> {
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void =>
      reject(
        new HomieError(
          "picture_failed",
          `Homie could not draw the picture: ${cause}. Run \`npm run build\`.`,
        ),
      );
    new Worker(WORKER, { workerData, execArgv: [] })
      .once("message", resolve)
      .once("error", (error) => fail(messageOf(error)))
      .once("exit", () => fail("its thread ended"));
  });
}

/** A PNG of what the page would show. Each is drawn in turn, by a thread that then ends and frees its memory. */
export function drawPicture({ view, images }: Reading, nowMs: number): Promise<Uint8Array<ArrayBuffer>> {
  const cards = view.cards.map((card) => {
    const image = card.kind === "image" && images.find(({ id }) => card.src?.endsWith(id));
    return image ? { ...card, src: `data:${image.type};base64,${image.bytes.toString("base64")}` } : card;
  });
  const drawn = queue.then(() => runWorker({ folder: pagesFolder(), view: { ...view, cards }, nowMs }));
  queue = drawn.catch(() => {});
  return drawn;
}
