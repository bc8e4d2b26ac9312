import { createHash } from "node:crypto";
import { type DashboardReply, HomieError, shorten, validate } from "@homie/core";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { deleteCookie, getCookie } from "hono/cookie";
import { z } from "zod";
import type { Parts } from "../parts.js";
import { SESSION_LASTS_MS, type Sessions } from "./sessions.js";

/** A page elsewhere cannot send this header without a preflight, and none is ever allowed. */
const PROOF_HEADER = "x-homie-proof";
const signInBody = z.object({ key: z.string().max(200) });

/** A person who has been let in. */
export interface Visitor {
  /** Who and where, for the audit log. */
  by: string;
  isStillIn(): boolean;
}

export type Visited = { Variables: { visitor: Visitor } };

export const securityHeaders =
  (framedBy: "'none'" | "'self'"): MiddlewareHandler =>
  async (context, next) => {
    await next();
    const { headers } = context.res;
    headers.set(
      "content-security-policy",
      `default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors ${framedBy}; require-trusted-types-for 'script'`,
    );
    headers.set("x-content-type-options", "nosniff");
    headers.set("referrer-policy", "same-origin");
    headers.set("cross-origin-resource-policy", "same-origin");
    if (!headers.has("cache-control")) headers.set("cache-control", "no-store");
  };

function assertOwnPage({ req }: Context, isOwnOrigin: (origin: URL) => boolean): void {
  const [origin, site = "same-origin"] = [req.header("origin"), req.header("sec-fetch-site")];
  const url = URL.parse(origin ?? "");
  const isOwn = site === "same-origin" && (origin === undefined || (url !== null && isOwnOrigin(url)));
  if (!isOwn || (req.method !== "GET" && req.header(PROOF_HEADER) === undefined))
    throw new HomieError("forbidden_origin", "Only the dashboard's own page may ask this. Reload it.");
}

/** Sign-in by link, and then by cookie. Bearer tokens mean nothing here. */
export function linkDoor(
  { settings, config }: Parts,
  sessions: Sessions,
  onSignOut: () => void,
): Hono<Visited> {
  // Cookies ignore the port, and a demo may run beside the real thing.
  const name = `homie_${createHash("sha256").update(settings.stateDir).digest("hex").slice(0, 8)}`;
  const door = new Hono<Visited>();

  door.use((context, next) => {
    const { allowed_hosts: allowed } = config.server;
    assertOwnPage(
      context,
      (url) => url.host === context.req.header("host") || allowed.includes(url.hostname),
    );
    return next();
  });
  door.post("/session", async (context) => {
    const { cookie, proof } = sessions.signIn(validate(signInBody, await context.req.json()).key);
    const secure = context.req.header("origin")?.startsWith("https:") ? "; Secure" : "";
    // With no Path, the browser takes the dashboard's folder as it sees it, prefix and all.
    const lasting = `Max-Age=${SESSION_LASTS_MS / 1000}; HttpOnly; SameSite=Strict${secure}`;
    return context.json({ proof }, 200, { "set-cookie": `${name}=${cookie}; ${lasting}` });
  });
  door.use((context, next) => {
    const cookie = getCookie(context, name) ?? "";
    // A browser may clear the proof and keep the cookie. Its page must then say so, and not offer a dead Stop button.
    const needsProof = context.req.method !== "GET" || context.req.path.endsWith("/session");
    const proof = needsProof ? context.req.header(PROOF_HEADER) : undefined;
    if (!sessions.isOpen(cookie, proof))
      throw new HomieError("unauthorized", 'You are not signed in. Run "homie dashboard" for a link.');
    context.set("visitor", { by: "the owner, at the dashboard", isStillIn: () => sessions.isOpen(cookie) });
    return next();
  });
  door.get("/session", (context) => context.json({ canSignOut: true }));
  door.post("/sign-out", (context) => {
    sessions.signOut(getCookie(context, name) ?? "");
    deleteCookie(context, name, { path: undefined });
    onSignOut();
    return context.json({ outcome: "done", reply: "Signed out." } satisfies DashboardReply);
  });
  return door;
}

/** For a listener that only the Supervisor reaches. It names the person that Home Assistant signed in. */
export function ingressDoor(): Hono<Visited> {
  const door = new Hono<Visited>();
  door.use((context, next) => {
    // Home Assistant goes by many names, none of which Homie knows.
    assertOwnPage(context, () => true);
    const person = shorten(context.req.header("x-remote-user-name") ?? "someone", 80);
    context.set("visitor", { by: `${person}, in Home Assistant`, isStillIn: () => true });
    return next();
  });
  door.get("/session", (context) => context.json({ canSignOut: false }));
  return door;
}
