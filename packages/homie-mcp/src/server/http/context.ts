import type { Caller } from "@homie/core";
import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";

export type Guard = MiddlewareHandler<{ Bindings: HttpBindings }>;

/** What a request carries once its bearer token is checked. */
export interface Authorized {
  Bindings: HttpBindings;
  Variables: { caller: Caller; secret: string };
}

export function queryOf({ env }: Context<Authorized>): string {
  const target = env.incoming.url ?? "";
  return target.includes("?") ? target.slice(target.indexOf("?") + 1) : "";
}
