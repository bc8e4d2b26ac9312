import type { Caller } from "@homie/core";
import { type Context, Hono } from "hono";
import type { Bridge } from "../../bridge.js";
import type { ApiRoutes } from "../../parts.js";
import type { BridgeTools } from "../mcp/bridge-tools.js";
import type { McpEndpoint } from "../mcp/endpoint.js";
import type { Claim } from "../owner/claim.js";
import { ownerRoutes } from "../owner/routes.js";
import { INSTANCE_HEADER } from "../owner/wire.js";
import { VERSION } from "../version.js";
import type { Authorized } from "./context.js";
import { answerErrors, notFound } from "./errors.js";
import { checkHost, checkOrigin, limitBody, requireToken } from "./guards.js";
import { type CallRate, limitLinks, limitWrongSecrets } from "./rates.js";
import type { Traffic } from "./traffic.js";

export interface MainAppParts {
  bridge: Bridge;
  tools: BridgeTools;
  mcp: McpEndpoint;
  traffic: Traffic;
  rate: CallRate;
  claim: Claim | undefined;
  routes: readonly ApiRoutes[];
  pages: Hono | undefined;
  allowedHosts: readonly string[];
  verify(secret: string): Caller | undefined;
}

const createApp = ({ logger }: Bridge): Hono<Authorized> =>
  new Hono<Authorized>().notFound(notFound).onError(answerErrors(logger));

/** Only paths under /media and /screen reach a feature's open routes, whatever else it declares. */
function serveLinks(app: Hono<Authorized>, bridge: Bridge, traffic: Traffic): void {
  const links = createApp(bridge).use(limitLinks(bridge.clock));
  // A speaker that is playing counts as a client. A screen's page stays open for ever, and does not.
  links.use("/media/*", traffic.track);
  for (const { linkRoutes } of bridge.features) if (linkRoutes) links.route("/", linkRoutes);
  for (const path of ["/media/*", "/screen/*"]) app.all(path, ({ req, env }) => links.fetch(req.raw, env));
}

function health(context: Context, { home, toolbox, upkeep }: Bridge): Response {
  const { trouble, loaded } = home;
  const body = {
    status: trouble ? (loaded ? "reconnecting" : "starting") : "ok",
    version: VERSION,
    ...(loaded && { search: toolbox.searchState }),
    // Only the code: this route is open, and the message names a path.
    ...(upkeep.trouble && { store: { code: upkeep.trouble.code } }),
    ...(trouble && { error: { code: trouble.code, message: trouble.message } }),
  };
  return context.json(body, loaded ? 200 : 503, { "Cache-Control": "no-store" });
}

/** What `HOMIE_PUBLIC_URL` reaches: links, and nothing else. */
export function linksApp(bridge: Bridge, traffic: Traffic): Hono<Authorized> {
  const app = createApp(bridge).use(limitWrongSecrets(bridge));
  serveLinks(app, bridge, traffic);
  return app;
}

export function mainApp(parts: MainAppParts): Hono<Authorized> {
  const { bridge, tools, mcp, traffic, claim, routes, allowedHosts } = parts;
  const app = createApp(bridge).use(checkHost(bridge.settings.host, allowedHosts), limitWrongSecrets(bridge));
  serveLinks(app, bridge, traffic);

  app.use(checkOrigin(allowedHosts));
  app.get("/health", (context) => {
    if (claim) context.header(INSTANCE_HEADER, claim.instance);
    return health(context, bridge);
  });

  // A client that is refused looks here for OAuth, which Homie does not have.
  app.all("/.well-known/*", notFound);

  if (parts.pages) app.route("/", parts.pages);

  // Everything from here on needs a token.
  app.use(
    requireToken((secret) => parts.verify(secret)),
    parts.rate.limit,
    traffic.track,
    limitBody(),
  );
  app.all("/mcp", (context) => mcp.answer(context));
  app.route("/", ownerRoutes({ home: bridge.home, tools, traffic, claim }));
  for (const api of [...bridge.features.flatMap(({ apiRoutes }) => apiRoutes ?? []), ...routes])
    app.route("/", api);
  return app;
}
