import { request } from "node:http";
import { text } from "node:stream/consumers";
import { defineTool, type ToolCall } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import type { HomeFile } from "@homie/simulator";
import { z } from "zod";

export const HOME: HomeFile = {
  entities: [
    { entity_id: "light.bedside", area: "bedroom" },
    { entity_id: "light.counter", area: "kitchen" },
    { entity_id: "switch.kettle", area: "kitchen" },
    { entity_id: "lock.front_door", area: "hall", state: "locked" },
  ],
};
export const EXPOSE_ALL = "policy: {expose: everything}";
export const ERAS = ["2025", "2026"] as const;

/** Adds a tool, `probe`, that shows what the server hands to tools. It can ask questions, or wait to be cancelled. */
export function addProbe(bridge: Bridge) {
  const calls: ToolCall[] = [];
  const answers: boolean[] = [];
  const probe = defineTool({
    name: "probe",
    description: "Reports on its own call.",
    input: z.strictObject({ ask: z.array(z.string()).default([]), wait: z.boolean().optional() }),
    annotations: { readOnlyHint: true },
    async run({ ask, wait }, call) {
      calls.push(call);
      for (const question of ask) if (call.confirm) answers.push(await call.confirm(question));
      if (wait) await new Promise((resolve) => call.signal.addEventListener("abort", resolve));
      return { text: "probed", data: { canAsk: call.confirm !== undefined, answers } };
    },
  });
  bridge.toolbox.extend({ name: "probes", tools: [probe], listedFor: () => false });
  return { calls, answers };
}

interface Raw {
  method?: string;
  token?: string;
  headers?: Record<string, string>;
  body?: unknown;
}

/** A request with any headers, which `fetch` does not allow. */
export function raw(
  url: string,
  { token, headers, body, method = body === undefined ? "GET" : "POST" }: Raw = {},
) {
  const all = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    ...(token && { authorization: `Bearer ${token}` }),
    ...headers,
  };
  return new Promise<{
    status?: number;
    headers: Record<string, unknown>;
    json: ReturnType<typeof JSON.parse>;
  }>((resolve, reject) => {
    request(url, { method, headers: all, agent: false }, (response) => {
      text(response).then((source) => {
        const isJson = response.headers["content-type"]?.includes("json");
        resolve({
          status: response.statusCode,
          headers: response.headers,
          json: isJson ? JSON.parse(source) : source,
        });
      }, reject);
    })
      .on("error", reject)
      .end(typeof body === "string" ? body : JSON.stringify(body));
  });
}

export const INITIALIZE = {
  jsonrpc: "2.0",
  id: 0,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "by hand", version: "1" } },
};
