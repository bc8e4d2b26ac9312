import { type Caller, codeOf, HomieError, isRecord, messageOf, OWNER } from "@homie/core";
import { Hono } from "hono";
import { switchboardRoutes } from "../http/routes.js";
import type { Data, Operation } from "../operations/operation.js";
import type { Switchboard } from "../switchboard.js";
import { forTerminal } from "./output.js";

/** The running Homie's address, and the token to use. It may throw if none is running. */
export type Connect = () => Promise<{ url: string; token: string }>;
/** A switchboard on the state folder, for when Homie is not running. `url` is where Homie will listen. */
export type OpenLocal = () => Promise<{ board: Switchboard; url: string; close(): void | Promise<void> }>;

export interface Client {
  url: string;
  request(path: string, init?: RequestInit): Promise<Response>;
}

async function checked(response: Response): Promise<Response> {
  if (response.ok) return response;
  const body: unknown = await response.json().catch(() => undefined);
  const { code, message } = isRecord(body) && isRecord(body.error) ? body.error : ({} as Data);
  if (typeof code === "string" && typeof message === "string")
    throw new HomieError(code, forTerminal(message));
  throw new HomieError(
    "unavailable",
    `The server answered ${response.status}, and is no switchboard. Run one with: homie start`,
  );
}

export async function remoteClient(connect: Connect): Promise<Client> {
  const { url: typed, token } = await connect();
  const url = typed.replace(/\/+$/, "");
  async function request(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    headers.set("Authorization", `Bearer ${token}`);
    const response = await fetch(url + path, { ...init, headers }).catch((error: unknown) => {
      const cause = error instanceof Error && error.cause ? error.cause : error;
      throw codeOf(cause) === "ECONNREFUSED"
        ? new HomieError("not_running", `Homie is not running at ${url}. Start it with: homie start`)
        : new HomieError(
            "unavailable",
            `Homie did not answer at ${url}: ${messageOf(cause)}. Check it with: homie status`,
          );
    });
    return checked(response);
  }
  return { url, request };
}

/** Runs `work` against the running Homie or, if there is none, against the state folder. */
export async function withAnyClient<T>(
  connect: Connect,
  openLocal: OpenLocal,
  work: (client: Client) => Promise<T>,
): Promise<T> {
  const remote = await remoteClient(connect).catch(() => undefined);
  try {
    if (remote) return await work(remote);
  } catch (error) {
    if (codeOf(error) !== "not_running") throw error;
  }
  const local = await openLocal();
  try {
    const app = new Hono<{ Variables: { caller: Caller } }>()
      .use((context, next) => {
        context.set("caller", OWNER);
        return next();
      })
      .route("/", switchboardRoutes(local.board));
    return await work({
      url: local.url,
      request: async (path, init) => checked(await app.request(path, init)),
    });
  } finally {
    await local.close();
  }
}

export function toQuery(input: Data): string {
  const given = Object.entries(input).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(
    given.map(([key, value]): [string, string] => [key, String(value)]),
  ).toString();
  return query && `?${query}`;
}

/** Calls an operation by its route. */
export async function call<Output extends Data>(
  client: Client,
  operation: Operation,
  input: Data,
): Promise<Output> {
  const [method = "", pattern = ""] = operation.route.split(" ");
  const inPath = new Set<string>();
  const path = pattern.replace(/:(\w+)/g, (_parameter, key: string) => {
    inPath.add(key);
    const value = input[key];
    return encodeURIComponent(typeof value === "string" ? value : "me");
  });
  const rest = Object.fromEntries(Object.entries(input).filter(([key]) => !inPath.has(key)));
  const response = await (method === "GET"
    ? client.request(path + toQuery(rest))
    : client.request(path, {
        method,
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(rest),
      }));
  return (await response.json()) as Output;
}
