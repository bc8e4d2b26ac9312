import { HomieError } from "@homie/core";
import { Hono } from "hono";
import { stream } from "hono/streaming";
import type { Home } from "../../home/home.js";
import { type Authorized, queryOf } from "../http/context.js";
import type { Traffic } from "../http/traffic.js";
import type { BridgeTools } from "../mcp/bridge-tools.js";
import { readFilter } from "../mcp/filter.js";
import type { Claim } from "./claim.js";
import type { OwnerEvent } from "./wire.js";

interface OwnerParts {
  home: Home;
  tools: BridgeTools;
  traffic: Traffic;
  claim: Claim | undefined;
}

/** What Homie's other processes ask of the one that owns the state folder. */
export function ownerRoutes({ home, tools, traffic, claim }: OwnerParts): Hono<Authorized> {
  const routes = new Hono<Authorized>();

  routes.get("/owner/filter", async (context) => {
    await tools.checkFilter(context.get("caller"), readFilter(queryOf(context)));
    return context.json({ valid: true });
  });

  // A relay holds this open: it keeps a detached owner alive, and its end says that the owner has gone.
  routes.get("/owner/events", async (context) => {
    await tools.checkFilter(context.get("caller"), readFilter(queryOf(context)));
    context.header("Content-Type", "application/x-ndjson");
    return stream(context, async (lines) => {
      const left = new AbortController();
      const tell = (event: OwnerEvent): void => void lines.writeln(JSON.stringify(event));
      const tellHome = (): void => {
        const { trouble } = home;
        tell({ type: "home", trouble: trouble && { code: trouble.code, message: trouble.message } });
      };
      tellHome();
      tools.changed.on(() => tell({ type: "tools_changed" }), left.signal);
      home.events.on(({ type }) => {
        if (type === "connected" || type === "disconnected") tellHome();
      }, left.signal);
      await new Promise<void>((resolve) => lines.onAbort(resolve));
      left.abort();
    });
  });

  routes.post("/owner/revoked", (context) => {
    traffic.dropRevoked();
    return context.json({ dropped: true });
  });

  routes.post("/owner/handover", (context) => {
    if (context.get("secret") !== claim?.token)
      throw new HomieError("forbidden", "Only a Homie that is starting on this state folder may ask for it.");
    if (!claim.detached)
      throw new HomieError("conflict", "This Homie was started by hand, and keeps its state folder.");
    claim.handover.abort();
    return context.json({ leaving: true });
  });

  return routes;
}
