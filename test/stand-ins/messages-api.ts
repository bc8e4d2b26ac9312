import type { ServerResponse } from "node:http";
import type Anthropic from "@anthropic-ai/sdk";
import { sendJson, serveLoopback } from "./loopback.js";
import { blocksOf, type MessagesRequest, readMessagesRequest } from "./messages-request.js";

export const MODEL_KEY = "sk-ant-stand-in";

export interface Turn {
  /** In lower case, from the system prompt's "You are Lux". */
  agent: string;
  /** How many answers this conversation has had. */
  index: number;
  /** The conversation's first message. */
  opening: string;
  /** What the last turn's tools gave. */
  results: { text: string; isError: boolean }[];
  request: MessagesRequest;
}

export interface Answer {
  /** Tokens of thinking before the rest. They count against `max_tokens`. */
  thinks?: number;
  text?: string;
  calls?: [name: string, input: Record<string, unknown>][];
  stop?: Anthropic.StopReason;
  /** Answers with this HTTP error instead. */
  status?: number;
  /** With `status`: the error's `error_code`, and the response's headers. */
  code?: string;
  headers?: Record<string, string>;
  /** Sends this error as an event, after the stream has begun with a 200. */
  failsWith?: Anthropic.ErrorType;
  /** Drops the connection in mid-stream. */
  breaks?: boolean;
}

export type Script = (turn: Turn) => Answer | Promise<Answer>;

const ERROR_TYPES = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function sendError(
  response: ServerResponse,
  status: number,
  message: string,
  { code, headers }: Answer = {},
): void {
  const error = { type: ERROR_TYPES[status] ?? "api_error", message, details: code && { error_code: code } };
  const usual = status === 429 ? { "retry-after": "1" } : {};
  sendJson(response, status, { type: "error", error }, { "request-id": "req_1", ...(headers ?? usual) });
}

const textOf = (content: unknown): string =>
  Array.isArray(content)
    ? content.map((block) => block.text ?? "").join("\n")
    : String((content as string) ?? "");

function toTurn(request: MessagesRequest): Turn {
  return {
    agent: /You are (\w+)/.exec(textOf(request.system))?.[1].toLowerCase() ?? "",
    index: request.messages.filter((message) => message.role === "assistant").length,
    opening: textOf(request.messages[0].content),
    results: blocksOf(request.messages.at(-1)).flatMap((block) =>
      block.type === "tool_result" ? { text: textOf(block.content), isError: block.is_error ?? false } : [],
    ),
    request,
  };
}

function stream(response: ServerResponse, request: MessagesRequest, answer: Answer, serial: number): void {
  const { thinks = 0 } = answer;
  const { text, calls = [], stop }: Answer = thinks < request.max_tokens ? answer : { stop: "max_tokens" };
  const send = (event: Record<string, unknown> & { type: string }) =>
    response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  const usage = {
    input_tokens: Math.ceil(JSON.stringify(request).length / 4),
    output_tokens: 1,
    cache_read_input_tokens: 0,
  };
  const message = {
    id: `msg_${serial}`,
    type: "message",
    role: "assistant",
    model: request.model,
    content: [],
    stop_reason: null,
    usage,
  };
  send({ type: "message_start", message });
  if (answer.breaks) return void response.write(": ", () => response.destroy());
  if (answer.failsWith) {
    send({ type: "error", error: { type: answer.failsWith, message: "As scripted" } });
    return void response.end();
  }

  const thinking = {
    start: { type: "thinking", thinking: "", signature: "" },
    deltas: [{ type: "signature_delta", signature: `signature_${serial}` }],
  };
  const blocks = [
    ...(thinks > 0 ? [thinking] : []),
    ...(text ? [{ start: { type: "text", text: "" }, deltas: [{ type: "text_delta", text }] }] : []),
    ...calls.map(([name, input], place) => ({
      start: {
        type: "tool_use",
        id: `toolu_${serial}_${place}`,
        name,
        input: {},
        caller: { type: "direct" },
      },
      deltas: JSON.stringify(input)
        .match(/.{1,24}/gsu)!
        .map((partial_json) => ({ type: "input_json_delta", partial_json })),
    })),
  ];
  for (const [index, { start, deltas }] of blocks.entries()) {
    send({ type: "content_block_start", index, content_block: start });
    for (const delta of deltas) send({ type: "content_block_delta", index, delta });
    send({ type: "content_block_stop", index });
  }
  const stop_reason = stop ?? (calls.length > 0 ? "tool_use" : "end_turn");
  send({
    type: "message_delta",
    delta: { stop_reason, stop_sequence: null },
    usage: { output_tokens: thinks + Math.ceil(JSON.stringify(answer).length / 4) },
  });
  send({ type: "message_stop" });
  response.end();
}

/** A stand-in for the Messages API that answers from a script. It has no wits; it only checks requests strictly. */
export async function startMessagesApi(script: Script) {
  const turns: Turn[] = [];
  const refused: string[] = [];
  const { url, close } = await serveLoopback(async (incoming, body, response) => {
    const { method, url: path, headers } = incoming;
    if (method !== "POST" || path !== "/v1/messages") return sendError(response, 404, "Not found");
    if (headers.authorization !== `Bearer ${MODEL_KEY}`) return sendError(response, 401, "Invalid API key");
    const request = headers["anthropic-version"]
      ? readMessagesRequest(body)
      : "anthropic-version is required";
    if (typeof request === "string" || !request.stream) {
      refused.push(typeof request === "string" ? request : "this stand-in only streams");
      return sendError(response, 400, refused.at(-1)!);
    }
    const turn = toTurn(request);
    const serial = turns.push(turn);
    const answer = await script(turn);
    if (answer.status) return sendError(response, answer.status, "As scripted", answer);
    stream(response, request, answer, serial);
  });
  return { url, turns, refused, close, env: { ANTHROPIC_API_KEY: MODEL_KEY, ANTHROPIC_BASE_URL: url } };
}
