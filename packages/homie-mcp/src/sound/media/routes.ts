import { setImmediate as nextTurn } from "node:timers/promises";
import { Hono } from "hono";
import type { MediaLinks } from "./links.js";
import type { Renders } from "./renders.js";
import { fileBytes, wavBytes } from "./wav.js";

type ByteRange = { first: number; end: number };

/** Undefined for no range, or one that is to be ignored (RFC 9110, section 14.2). */
function readRange(header: string | undefined, size: number): ByteRange | undefined {
  const [, from = "", to = ""] = /^bytes=(\d*)-(\d*)$/i.exec(header?.trim() ?? "") ?? [];
  if (from === "") return to === "" ? undefined : { first: Math.max(0, size - Number(to)), end: size };
  if (to === "") return { first: Number(from), end: size };
  return Number(to) < Number(from) ? undefined : { first: Number(from), end: Math.min(size, Number(to) + 1) };
}

/** Made only as it is read, so a slow reader costs one chunk, and one that has gone costs nothing. */
function toStream(chunks: AsyncGenerator<Uint8Array>, closing: AbortSignal): ReadableStream<Uint8Array> {
  return new ReadableStream(
    {
      async pull(controller) {
        // A reader on a fast line would otherwise never let a timer in.
        await nextTurn();
        const next = closing.aborted ? undefined : await chunks.next().catch(() => undefined);
        if (!next || next.done) controller.close();
        else controller.enqueue(next.value);
      },
    },
    { highWaterMark: 0 },
  );
}

export function mediaRoutes(links: MediaLinks, renders: Renders, closing: AbortSignal): Hono {
  return new Hono().get("/media/:token/:file", (context) => {
    const sound = links.open(context.req.param("token"), context.req.param("file"));
    if (!sound) return context.text("There is no such sound.", 404);
    const size = fileBytes(sound);
    const range = readRange(context.req.header("range"), size);
    if (range && range.first >= size) return context.body(null, 416, { "Content-Range": `bytes */${size}` });
    const { first, end } = range ?? { first: 0, end: size };
    const headers = {
      "Content-Type": "audio/wav",
      "Content-Length": String(end - first),
      "Accept-Ranges": "bytes",
      "Cache-Control": "no-store",
      // A Cast receiver is a web page on another origin.
      "Access-Control-Allow-Origin": "*",
      "Cross-Origin-Resource-Policy": "cross-origin",
      ...(range && { "Content-Range": `bytes ${first}-${end - 1}/${size}` }),
    };
    const chunks = wavBytes(sound, first, end, () => renders.get(sound));
    const body = context.req.method === "HEAD" ? null : toStream(chunks, closing);
    return new Response(body, { status: range ? 206 : 200, headers });
  });
}
