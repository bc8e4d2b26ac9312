import { type Caller, HomieError, localTime, type ToolResult, validate } from "@homie/core";
import { Hono } from "hono";
import { z } from "zod";
import type { ApiRoutes, Parts } from "../../parts.js";
import type { Approvals } from "./approvals.js";
import type { Audit } from "./audit.js";
import { TerminalKey } from "./terminal-key.js";

export interface WaitingApproval {
  id: string;
  caller: Pick<Caller, "name" | "kind">;
  actions: string[];
  reasons: string[];
  asked_at: string;
  expires_at: string;
}

export interface Decision {
  status: "approved" | "declined";
  result?: ToolResult;
}

const answer = z.strictObject({ approve: z.boolean(), key: z.string().max(200).default("") });

function assertOwner(caller: Caller): void {
  if (caller.kind !== "owner")
    throw new HomieError("forbidden", "This needs the owner's token, HOMIE_TOKEN.");
}

export function accessRoutes(parts: Parts & { approvals: Approvals; audit: Audit }): ApiRoutes {
  const { settings, home, approvals, audit } = parts;
  const key = new TerminalKey(settings.stateDir);
  const iso = (atMs: number): string => localTime(atMs, home.timeZone).iso;
  const routes: ApiRoutes = new Hono();

  routes.get("/approvals", (request) => {
    assertOwner(request.var.caller);
    const waiting = approvals.waiting().map(
      ({ askedAt, expiresAt, ...rest }): WaitingApproval => ({
        ...rest,
        asked_at: iso(askedAt),
        expires_at: iso(expiresAt),
      }),
    );
    if (waiting.length > 0) key.publish();
    return request.json({ approvals: waiting });
  });

  routes.post("/approvals/:id", async (request) => {
    const [id, { caller }] = [request.req.param("id"), request.var];
    const given = validate(answer, await request.req.json().catch(() => undefined));
    if (caller.kind !== "owner" || !key.matches(given.key)) {
      audit.record(caller, "Answer an approval with a token alone", "refused", "forbidden");
      throw new HomieError(
        "forbidden",
        'A token cannot approve. A person must run "homie approve" in a terminal.',
      );
    }
    const by = "the owner, at a terminal";
    if (given.approve)
      return request.json<Decision>({ status: "approved", result: await approvals.grant(id, by) });
    approvals.decline(id, by);
    return request.json<Decision>({ status: "declined" });
  });

  routes.get("/audit", (request) => {
    assertOwner(request.var.caller);
    return request.json({ entries: audit.rows(request.req.query(), home.timeZone) });
  });
  return routes;
}
