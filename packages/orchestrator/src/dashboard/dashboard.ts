import type { Environment } from "@homie/mcp";
import type { House } from "@homie/simulator";
import { Hono } from "hono";
import type { Homie } from "../homie.js";
import { recordMarks } from "./marks.js";
import { Sessions } from "./sessions.js";
import type { Site } from "./site.js";

export interface Dashboard {
  /** For the main listener, in front of the bearer token: it has its own sign-in. */
  pages: Hono;
  /** A single-use sign-in link. */
  newLink(baseUrl: string): string;
  /** Serves it to Home Assistant's ingress until Homie closes, if `HOMIE_INGRESS_PORT` is set. Resolves with the port. */
  serveIngress(environment: Environment): Promise<number | undefined>;
}

/** All but a record of marks is loaded by the first visit. With `demoHouse`, visitors may break things in it. */
export function createDashboard(homie: Homie, demoHouse?: House): Dashboard {
  const sessions = new Sessions(homie.bridge.store, homie.bridge.clock);
  recordMarks(homie);
  let loading: Promise<Site> | undefined;
  const site = (): Promise<Site> =>
    (loading ??= import("./site.js").then(({ createSite }) => createSite(homie, sessions, demoHouse)));

  return {
    pages: new Hono()
      // Relative, like every address in the page, so that a proxy may put it under any prefix.
      .get("/dashboard", (context) => context.redirect("dashboard/"))
      .all("/dashboard/*", async ({ req, env }) => (await site()).direct.fetch(req.raw, env)),
    newLink: (baseUrl) => sessions.newLink(baseUrl),
    async serveIngress(environment) {
      if (!environment.HOMIE_INGRESS_PORT) return undefined;
      const { listenForIngress } = await import("./ingress.js");
      return listenForIngress(environment, homie.closing, async () => (await site()).ingress);
    },
  };
}
