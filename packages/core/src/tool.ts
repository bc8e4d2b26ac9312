import type { z } from "zod";
import type { Caller } from "./caller.js";

export interface ToolAnnotations {
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

/** One call of a tool, as the server saw it. */
export interface ToolCall {
  caller: Caller;
  /** The request's `_meta`, which a client's runtime sets and a model cannot. */
  meta: Readonly<Record<string, unknown>>;
  signal: AbortSignal;
  /** Asks the person at the client yes or no. Present only on a person's token, if the client can ask. */
  confirm?: (question: string) => Promise<boolean>;
}

export interface ToolResult {
  /** Short, for a model or a person. */
  text: string;
  data: Record<string, unknown>;
  isError?: boolean;
}

/** A tool, free of any transport. `run` throws a `HomieError` to refuse. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  annotations: ToolAnnotations;
  /** A tool that is hidden from a caller is also refused. Absent means everyone. */
  offeredTo?(caller: Caller): boolean;
  run(input: z.output<Input>, call: ToolCall): ToolResult | Promise<ToolResult>;
}

/** Types `run` from `input`. */
export const defineTool = <Input extends z.ZodObject>(tool: Tool<Input>): Tool => tool;

/** Tools that another package serves through the bridge's MCP endpoint. */
export interface ToolExtension {
  /** Names the set in a client's `tools=` filter. */
  name: string;
  tools: readonly Tool[];
  /** Whether the caller's default list has these tools. The rest of those offered are reached by filter. */
  listedFor(caller: Caller): boolean;
  /** Text to add to the result of any tool call, such as a seat's new mail. */
  afterCall?(call: ToolCall): string | undefined;
}
