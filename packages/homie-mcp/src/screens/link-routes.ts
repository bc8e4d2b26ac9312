import { type ScreenMessage, SOUND_STATES } from "@homie/core";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import type { BrowserScreens } from "./browser/browser-screens.js";
import { pageFile } from "./page-files.js";
import type { Screen } from "./screen.js";
import type { Screens } from "./screens.js";

// There is no frame-ancestors: Browser Mod shows the page in a frame, and the page has nothing to click.
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'";

const HEADERS = {
  "content-security-policy": POLICY,
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
};

// A page that has stopped reading is cut off, and connects again if it is alive.
export const MOST_QUEUED_MESSAGES = 100;

const reportSchema = z.object({
  page: z.string(),
  count: z.number(),
  shown: z.string().optional(),
  sound: z.object({ state: z.enum(SOUND_STATES), volume: z.number().min(0).max(1) }).optional(),
});

const respond = (
  body: ConstructorParameters<typeof Response>[0],
  headers: Record<string, string>,
  status = 200,
): Response => new Response(body, { status, headers: { ...HEADERS, ...headers } });
const say = (status: number, text: string): Response =>
  respond(text, { "content-type": "text/plain; charset=utf-8" }, status);
const notFound = (): Response => say(404, "This link does not work. Ask Homie's owner for a new one.");

function eventStream(screen: Screen): Response {
  const encoder = new TextEncoder();
  let close = (): void => {};
  let ended = false;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      close = screen.open({
        send(message: ScreenMessage) {
          if ((controller.desiredSize ?? 0) < -MOST_QUEUED_MESSAGES) close();
          if (!ended) controller.enqueue(encoder.encode(`data: ${JSON.stringify(message)}\n\n`));
        },
        end() {
          if (!ended) controller.close();
          ended = true;
        },
      });
    },
    cancel() {
      ended = true;
      close();
    },
  });
  return respond(body, { "content-type": "text/event-stream", "x-accel-buffering": "no" });
}

/** What a screen's link gives: its own page, events, images and sound. It can change nothing in the home. */
export function linkRoutes(screens: Screens, browsers: BrowserScreens): Hono {
  const routes = new Hono();
  const linked =
    (handle: (screen: Screen, c: Context) => Response | undefined | Promise<Response | undefined>) =>
    async (c: Context): Promise<Response> => {
      if (screens.closed) return say(503, "Homie is stopping.");
      const screen = screens.byLink(c.req.param("link") ?? "");
      return (screen && (await handle(screen, c))) ?? notFound();
    };

  routes.get("/screen/assets/:name{[\\w-]+\\.\\w+}", async (c) => {
    const file = await pageFile(`assets/${c.req.param("name")}`, c.req.header("accept-encoding"));
    return file
      ? respond(file.body, { ...file.headers, "cache-control": "public, max-age=31536000, immutable" })
      : notFound();
  });

  routes.get(
    "/screen/:link",
    linked(async (_, c) => {
      const file = await pageFile("screen.html", c.req.header("accept-encoding"));
      return file
        ? respond(file.body, file.headers)
        : say(503, "The screen's page is not built. Run: npm run build");
    }),
  );

  routes.get(
    "/screen/:link/events",
    linked((screen, c) => (c.req.method === "GET" ? eventStream(screen) : respond(null, {}))),
  );

  routes.post(
    "/screen/:link/report",
    bodyLimit({ maxSize: 1000, onError: () => say(413, "That is too long for a report.") }),
    linked(async (screen, c) => {
      const report = reportSchema.safeParse(await c.req.json().catch(() => undefined));
      if (!report.success) return say(400, "That is not a page's report.");
      return screen.pages.hear(report.data) ? respond(null, {}, 204) : say(409, "That page is not open.");
    }),
  );

  routes.get(
    "/screen/:link/images/:id",
    linked(({ reading }, c) => {
      const image = reading?.images.find(({ id }) => id === c.req.param("id"));
      return (
        image && respond(image.bytes, { "content-type": image.type, "cache-control": "private, max-age=600" })
      );
    }),
  );

  routes.get(
    "/screen/:link/pictures/:name",
    linked(({ picture, changed }, c) => {
      if (!picture || `${picture.id}.png` !== c.req.param("name")) return undefined;
      picture.fetched ||= c.req.method === "GET";
      changed.emit();
      return respond(picture.png, {
        "content-type": "image/png",
        "content-length": String(picture.png.length),
      });
    }),
  );

  routes.get(
    "/screen/:link/sounds/:id",
    linked(async (screen, c) => {
      const sound = await browsers.relaySound(screen, c.req.param("id") ?? "", c.req.raw.signal);
      return sound && respond(sound.body, { "content-type": sound.type });
    }),
  );

  return routes;
}
