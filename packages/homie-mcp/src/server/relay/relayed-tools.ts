import { assertModest, HomieError } from "@homie/core";
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  isInputRequiredResult,
  PROTOCOL_VERSION_META_KEY,
  type Result,
  type Tool,
} from "@modelcontextprotocol/server";
import { describeError } from "../cli/process.js";
import { failedCall, type ToolReply, type ToolRequest, type ToolService } from "../mcp/service.js";
import { CLIENT_HEADER, readAnswer, send } from "../owner/wire.js";
import { VERSION } from "../version.js";
import { neverArrived, type OwnerLink } from "./owner-link.js";

// This era has no sessions, so nothing is lost when the owner changes. The client may speak either.
const PROTOCOL_VERSION = "2026-07-28";
const STATUS_TOOL = "homie_status";
const MOST_TRIES = 3;

type Reply = { result: Result; error?: undefined } | { error: { message: string } };

const toBase64 = (text: string): string => Buffer.from(text).toString("base64");

/** All that a client is offered while there is no owner, so that its model can say what is wrong. */
const statusTool = (cause: string): Tool => ({
  name: STATUS_TOOL,
  description: `Homie cannot control the home now. ${cause} Call this to try again.`,
  inputSchema: { type: "object", properties: {}, additionalProperties: false },
  annotations: { readOnlyHint: true, openWorldHint: false },
});

/** The owner's tools, as a stdio client gets them. */
export class RelayedTools implements ToolService {
  readonly #atWork = new Set<Promise<unknown>>();

  constructor(
    private readonly link: OwnerLink,
    private readonly query: string,
  ) {}

  async list(): Promise<Tool[]> {
    try {
      return (await this.#track(this.#request("tools/list", {}))).tools as Tool[];
    } catch (error) {
      return [statusTool(describeError(error).message)];
    }
  }

  async call(request: ToolRequest): Promise<ToolReply> {
    const { name, args, answer } = request;
    try {
      if (name === STATUS_TOOL) {
        await this.link.connect();
        return { content: [{ type: "text", text: "Homie is running. List its tools again." }] };
      }
      // Checked here too, as writing out a deep value would overflow the stack before the owner could refuse it.
      assertModest([args, request.meta, answer], "The call");
      const result = await this.#track(
        this.#request("tools/call", { name, arguments: args, ...answer }, request),
      );
      if (isInputRequiredResult(result)) return result;
      const { content, structuredContent, isError } = result;
      return { content, structuredContent, isError } as ToolReply;
    } catch (error) {
      return failedCall(describeError(error));
    }
  }

  /** Resolves when the requests now under way have their answers. */
  settled(): Promise<unknown> {
    return Promise.allSettled(this.#atWork);
  }

  #track<Value>(work: Promise<Value>): Promise<Value> {
    this.#atWork.add(work);
    return work.finally(() => this.#atWork.delete(work));
  }

  async #request(method: string, params: Record<string, unknown>, call?: ToolRequest): Promise<Result> {
    const headers = {
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": PROTOCOL_VERSION,
      "mcp-method": method,
      ...(call && { "mcp-name": `=?base64?${toBase64(call.name)}?=` }),
      [CLIENT_HEADER]: toBase64(call?.clientName?.slice(0, 100) ?? ""),
    };
    const _meta = {
      ...call?.meta,
      [PROTOCOL_VERSION_META_KEY]: PROTOCOL_VERSION,
      [CLIENT_INFO_META_KEY]: { name: "homie-mcp", version: VERSION },
      [CLIENT_CAPABILITIES_META_KEY]: call?.canAsk ? { elicitation: { form: {} } } : {},
    };
    const body = { jsonrpc: "2.0", id: 1, method, params: { ...params, _meta } };
    for (let tries = 1; ; tries += 1) {
      const owner = await this.link.connect();
      try {
        const options = { method: "POST", token: owner.token, headers, body, signal: call?.signal };
        const reply = (await readAnswer(await send(`${owner.url}/mcp?${this.query}`, options))) as Reply;
        if (reply.error) throw new HomieError("refused", reply.error.message);
        return reply.result;
      } catch (error) {
        const isSafeToRepeat = neverArrived(error) || (!call && !(error instanceof HomieError));
        if (isSafeToRepeat && tries < MOST_TRIES) owner.drop();
        else if (error instanceof HomieError) throw error;
        else
          throw new HomieError(
            "connection_lost",
            "Homie stopped during this call, so its outcome is unknown. Check with get_state or list_cues before you repeat it.",
          );
      }
    }
  }
}
