import { once } from "node:events";
import { connect, type Socket } from "node:net";
import type { Caller, Scope } from "@homie/core";
import { onTestFinished } from "vitest";
import { serveDashboard } from "#test/dashboard/rig.js";
import { flat } from "#test/scenarios/flat.js";
import { OWNER_TOKEN } from "#test/support/homie-rig.js";
import { httpClient } from "#test/support/mcp-client.js";

export interface Sent {
  token?: string;
  /** Text goes as it is. */
  body?: unknown;
  headers?: Record<string, string>;
}

/** All of Homie on a loopback port. The fake clock creeps on only while an answer is late. */
export async function serveHomie(options: Parameters<typeof serveDashboard>[0] = {}) {
  const served = await serveDashboard({ home: flat(), ...options });
  const { url, clock, tokens } = served;

  async function answered<T>(work: Promise<T>): Promise<T> {
    const late = Symbol("late");
    for (;;) {
      const first = await Promise.race([
        work,
        new Promise<typeof late>((resolve) => setTimeout(resolve, 5, late)),
      ]);
      if (first !== late) return first;
      await clock.advance(20);
    }
  }

  /** `route` is like "POST /requests". An event stream is closed unread. */
  async function request(route: string, { token, body, headers }: Sent = {}) {
    const [method, path] = route.split(" ");
    const response = await answered(
      fetch(`${url}${path}`, {
        method,
        redirect: "manual",
        headers: {
          "content-type": "application/json",
          ...(token && { authorization: `Bearer ${token}` }),
          ...headers,
        },
        body: method === "GET" ? undefined : typeof body === "string" ? body : JSON.stringify(body),
      }),
    );
    const type = response.headers.get("content-type") ?? "";
    const text = /event-stream|ndjson/.test(type)
      ? String(await response.body?.cancel())
      : await response.text();
    const json: ReturnType<typeof JSON.parse> = type.includes("/json") ? JSON.parse(text) : {};
    return {
      status: response.status,
      headers: response.headers,
      text,
      json,
      code: json.error?.code ?? json.code,
    };
  }

  async function mcp(token = OWNER_TOKEN, era: "2025" | "2026" = "2025") {
    const client = await answered(httpClient(`${url}/mcp`, token, { era }));
    return { ...client, call: (...given: Parameters<typeof client.call>) => answered(client.call(...given)) };
  }

  const issue = (name: string, scope: Scope = {}, kind: Caller["kind"] = "client") =>
    tokens.issue({ name, kind, scope });
  return { ...served, request, mcp, issue, answered };
}

export type ServedHomie = Awaited<ReturnType<typeof serveHomie>>;

/** Connections that say nothing, oldest first. */
export async function idleConnections(port: number, count: number) {
  const sockets: Socket[] = [];
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
  });
  for (let made = 0; made < count; made += 1) {
    const socket = connect(port, "127.0.0.1").resume();
    sockets.push(socket.on("error", () => socket.destroy()));
    await once(socket, "connect");
  }
  return sockets;
}
