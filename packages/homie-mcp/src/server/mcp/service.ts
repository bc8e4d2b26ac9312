import type { CallToolResult, InputRequiredResult, Tool } from "@modelcontextprotocol/server";

export interface ToolRequest {
  name: string;
  args: Record<string, unknown>;
  meta: Record<string, unknown>;
  signal: AbortSignal;
  /** What the client calls itself. Never trusted for a decision. */
  clientName?: string;
  /** Whether the client can put a question to its person. */
  canAsk: boolean;
  /** Present when this request carries the answer to a question that an earlier one returned. */
  answer?: { requestState: string; inputResponses?: Record<string, unknown> };
}

export type ToolReply = CallToolResult | InputRequiredResult;

/** One client's tools: straight from the bridge, or relayed from the process that owns it. */
export interface ToolService {
  list(): Promise<Tool[]>;
  call(request: ToolRequest): Promise<ToolReply>;
}

export const failedCall = ({ code, message }: { code: string; message: string }): CallToolResult => ({
  isError: true,
  content: [{ type: "text", text: `${code}: ${message}` }],
  structuredContent: { error: { code, message } },
});
