import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { HomieError, isRecord } from "@homie/core";

/** On `/health`: tells this run of Homie from whatever else may have its port by now. */
export const INSTANCE_HEADER = "homie-instance";
/** The name of the stdio client that a request is relayed for, in base64. */
export const CLIENT_HEADER = "homie-client";

/** One line of `/owner/events`. */
export type OwnerEvent =
  { type: "tools_changed" } | { type: "home"; trouble?: { code: string; message: string } };

export interface OwnerRequest {
  method?: string;
  token?: string;
  headers?: Record<string, string>;
  body?: unknown;
  signal?: AbortSignal;
}

/** Each request has its own connection, so a refused one is known not to have arrived. No proxy is used. */
export function send(
  url: string,
  { method, token, headers, body, signal }: OwnerRequest = {},
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const allHeaders = {
      ...headers,
      ...(token !== undefined && { authorization: `Bearer ${token}` }),
      ...(body !== undefined && { "content-type": "application/json" }),
    };
    request(url, { method, headers: allHeaders, signal, agent: false }, resolve)
      .on("error", reject)
      .end(body === undefined ? undefined : JSON.stringify(body));
  });
}

/** Throws the error that the body holds, if it is one of Homie's. */
export async function readAnswer(response: IncomingMessage): Promise<unknown> {
  const source = await text(response);
  const body: unknown = source === "" ? undefined : JSON.parse(source);
  const error = isRecord(body) && (response.statusCode ?? 0) >= 400 ? body.error : undefined;
  if (isRecord(error) && typeof error.code === "string")
    throw new HomieError(error.code, String(error.message));
  return body;
}
