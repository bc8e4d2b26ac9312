import { type Caller, isRecord } from "@homie/core";
import { type Bridge, CUE_GROUP_META, type CueGroupRef, connectInProcess } from "@homie/mcp";
import { Client, type Tool } from "@modelcontextprotocol/client";

export interface ToolAnswer {
  text: string;
  data: Record<string, unknown>;
  isError: boolean;
}

export interface ToolClientOptions {
  caller: Caller;
  /** Set by the runtime on every call, so that a model cannot choose another. */
  group?: CueGroupRef;
  signal: AbortSignal;
  onCall?: (name: string, input: Record<string, unknown>, answer: ToolAnswer) => void;
}

/** An agent's way to the home: the real MCP client, held by Homie's policy to its caller's scope. */
export class ToolClient {
  #client: Promise<Client> | undefined;

  constructor(
    private readonly bridge: Bridge,
    private readonly options: ToolClientOptions,
  ) {}

  async list(): Promise<Tool[]> {
    return (await (await this.#connected()).listTools()).tools;
  }

  async call(name: string, input: Record<string, unknown>): Promise<ToolAnswer> {
    const { group, signal, onCall } = this.options;
    const client = await this.#connected();
    const result = await client.callTool(
      { name, arguments: input, _meta: group && { [CUE_GROUP_META]: group } },
      { signal },
    );
    const answer = {
      text: result.content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n"),
      data: isRecord(result.structuredContent) ? result.structuredContent : {},
      isError: result.isError ?? false,
    };
    onCall?.(name, input, answer);
    return answer;
  }

  async close(): Promise<void> {
    await (await this.#client)?.close();
  }

  #connected(): Promise<Client> {
    const { caller, signal } = this.options;
    signal.throwIfAborted();
    this.#client ??= (async () => {
      const client = new Client({ name: caller.name, version: "1" });
      await client.connect(await connectInProcess(this.bridge, caller));
      return client;
    })();
    return this.#client;
  }
}

/** Runs `work` with a client that is closed afterwards. */
export async function withTools<T>(
  bridge: Bridge,
  options: ToolClientOptions,
  work: (tools: ToolClient) => Promise<T>,
): Promise<T> {
  const tools = new ToolClient(bridge, options);
  try {
    return await work(tools);
  } finally {
    await tools.close();
  }
}
