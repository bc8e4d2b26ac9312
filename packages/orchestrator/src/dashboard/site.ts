import { HomieError } from "@homie/core";
import { answerErrors, limitBody, notFound, pageFile } from "@homie/mcp";
import type { House } from "@homie/simulator";
import { type Context, Hono } from "hono";
import type { Homie } from "../homie.js";
import { apiRoutes } from "./api.js";
import { ingressDoor, linkDoor, securityHeaders, type Visited } from "./doors.js";
import { demoFaults } from "./faults.js";
import { Live } from "./live.js";
import { masker } from "./mask.js";
import type { Sessions } from "./sessions.js";
import { homieSources } from "./sources.js";
import { Asked } from "./views/talk.js";

// Signing in takes a body from anyone. The longest request, with every character escaped, still fits.
export const LARGEST_BODY_BYTES = 16 * 1024;

export interface App {
  fetch(request: Request, env: unknown): Response | Promise<Response>;
}

export type Site = Record<"direct" | "ingress", App>;

async function file(context: Context, name: string, caching: string): Promise<Response> {
  const found = await pageFile(name, context.req.header("accept-encoding"));
  if (!found)
    throw new HomieError("not_found", 'That file is not in this build. Reload, or run "npm run build".');
  return context.body(found.body, 200, { ...found.headers, "cache-control": caching });
}

/** The page and its API, once behind each door. */
export function createSite(homie: Homie, sessions: Sessions, demoHouse: House | undefined): Site {
  const { bridge, closing } = homie;
  const toJson = masker(homie.settings);
  const asked = new Asked(bridge.clock);
  const faults = demoHouse && demoFaults(homie, demoHouse);
  const live = new Live({ bridge, closing, toJson, sources: homieSources(homie, asked, faults) });
  const api = apiRoutes({ homie, live, asked, faults, toJson });

  const behind = (door: Hono<Visited>, basePath: string, framedBy: "'none'" | "'self'"): App =>
    new Hono({ strict: false })
      .notFound(notFound)
      .onError(answerErrors(bridge.logger))
      .use(securityHeaders(framedBy), limitBody(LARGEST_BODY_BYTES))
      .basePath(basePath)
      .get("/", (context) => file(context, "dashboard.html", "no-store"))
      .get("/assets/:name{[\\w-]+\\.\\w+}", (context) =>
        file(context, `assets/${context.req.param("name")}`, "max-age=31536000, immutable"),
      )
      .route("/", door)
      .route("/", api);

  return {
    direct: behind(
      linkDoor(homie, sessions, () => live.refresh()),
      "/dashboard",
      "'none'",
    ),
    ingress: behind(ingressDoor(), "/", "'self'"),
  };
}
