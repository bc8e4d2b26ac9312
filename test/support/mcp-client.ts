import { type Caller, OWNER } from "@homie/core";
import { type Bridge, connectInProcess, type ToolFilter } from "@homie/mcp";
import {
  type CallToolResult,
  Client,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";
import type { FakeClock } from "./fake-clock.js";

export interface ClientOptions {
  /** The client's own name. */
  name?: string;
  era?: "2025" | "2026";
  /** The person at the client, who is asked through elicitation. */
  confirm?: (question: string) => boolean | Promise<boolean>;
}

export interface CallOutcome {
  text: string;
  /** The structured result, loosely typed so that a test can reach into it. */
  data: ReturnType<typeof JSON.parse>;
  isError: boolean;
}

const outcomeOf = ({ content, structuredContent, isError }: CallToolResult): CallOutcome => ({
  text: content.map((block) => (block.type === "text" ? block.text : "")).join("\n"),
  data: JSON.parse(JSON.stringify(structuredContent ?? {})),
  isError: isError === true,
});

/** The real MCP client on any transport. It closes with the test. `wait` wraps every request. */
export async function openClient(
  transport: Transport,
  { name = "test-client", era = "2025", confirm }: ClientOptions = {},
  wait = <T>(work: Promise<T>): Promise<T> => work,
) {
  const client = new Client(
    { name, version: "1.0.0" },
    {
      capabilities: confirm ? { elicitation: { form: {} } } : {},
      ...(era === "2026" && { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    },
  );
  if (confirm) {
    client.setRequestHandler("elicitation/create", async ({ params }) =>
      (await confirm(params.message))
        ? { action: "accept", content: { approve: true } }
        : { action: "decline" },
    );
  }
  onTestFinished(() => client.close());
  await client.connect(transport);
  const tools = async () => (await wait(client.listTools())).tools;
  return {
    client,
    tools,
    toolNames: async () => (await tools()).map((tool) => tool.name),
    call: async (tool: string, args: Record<string, unknown> = {}, meta?: Record<string, unknown>) =>
      outcomeOf(await wait(client.callTool({ name: tool, arguments: args, _meta: meta }))),
  };
}

export type TestClient = Awaited<ReturnType<typeof openClient>>;

/** The real MCP client on a test bridge, in this process. Each request advances the fake clock until it is answered. */
export async function connectClient(
  { bridge, clock }: { bridge: Bridge; clock: FakeClock },
  { caller = OWNER, filter, ...options }: ClientOptions & { caller?: Caller; filter?: ToolFilter } = {},
): Promise<TestClient> {
  return openClient(await connectInProcess(bridge, caller, filter), options, (work) => clock.until(work));
}

/** The real MCP client over HTTP. `url` ends in `/mcp`, with any filter. */
export function httpClient(url: string, token: string, options?: ClientOptions): Promise<TestClient> {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return openClient(new StreamableHTTPClientTransport(new URL(url), { requestInit }), options);
}
