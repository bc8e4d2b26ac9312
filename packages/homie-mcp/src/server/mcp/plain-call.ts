import type { ServerResponse } from "node:http";
import { isRecord } from "@homie/core";
import type { ToolService } from "./service.js";

export type RequestId = string | number;

export const isRequestId = (id: unknown): id is RequestId =>
  typeof id === "string" || Number.isSafeInteger(id);

interface PlainCall {
  id: RequestId;
  name: string;
  args: Record<string, unknown>;
  meta: Record<string, unknown>;
}

/**
 * A well-formed `tools/call` with nothing unusual in it. The SDK checks each message against several schemas on its
 * way in and out, which is a fifth of the cost of setting a lamp. Everything else is left to it.
 */
export function asPlainCall(body: unknown): PlainCall | undefined {
  if (!isRecord(body) || body.jsonrpc !== "2.0" || body.method !== "tools/call" || !isRecord(body.params))
    return undefined;
  const { name, arguments: args = {}, _meta: meta = {}, ...rest } = body.params;
  const isPlain =
    typeof name === "string" && isRecord(args) && isRecord(meta) && Object.keys(rest).length === 0;
  return isPlain && isRequestId(body.id) ? { id: body.id, name, args, meta } : undefined;
}

/** Answers one session's plain calls as JSON. */
export class PlainCalls {
  readonly #running = new Map<RequestId, AbortController>();

  constructor(private readonly service: ToolService) {}

  async answer({ id, ...call }: PlainCall, response: ServerResponse): Promise<Response> {
    const stopping = new AbortController();
    const stop = (): void => stopping.abort();
    this.#running.set(id, stopping);
    response.once("close", stop);
    try {
      const result = await this.service.call({ ...call, signal: stopping.signal, canAsk: false });
      if (stopping.signal.aborted) return new Response(null, { status: 202 });
      return new Response(JSON.stringify({ jsonrpc: "2.0", id, result }), {
        headers: { "content-type": "application/json" },
      });
    } finally {
      response.off("close", stop);
      this.#running.delete(id);
    }
  }

  /** Whether that call was running here. */
  cancel(id: RequestId): boolean {
    this.#running.get(id)?.abort();
    return this.#running.has(id);
  }

  close(): void {
    for (const stopping of this.#running.values()) stopping.abort();
  }
}
