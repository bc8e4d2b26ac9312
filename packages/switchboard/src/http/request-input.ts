import { HomieError, isRecord, validate } from "@homie/core";
import type { HonoRequest } from "hono";
import { z } from "zod";
import { LIMITS } from "../config.js";
import { fieldSchema } from "../operations/operation.js";

export async function readBody(request: HonoRequest): Promise<Record<string, unknown>> {
  const text = request.method === "GET" ? "" : await request.text();
  // The server stops reading at the same size. A command that opens the store itself has no server.
  if (Buffer.byteLength(text) > LIMITS.bodyBytes)
    throw new HomieError(
      "too_large",
      `The body is over the limit of ${LIMITS.bodyBytes / 1024} KB. Send less at a time.`,
    );
  if (text.trim() === "") return {};
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    throw new HomieError(
      "invalid_input",
      'The body is not JSON. Send an object, such as {"content": "Hello"}.',
    );
  }
  if (isRecord(body)) return body;
  throw new HomieError("invalid_input", 'The body must be a JSON object, such as {"content": "Hello"}.');
}

/** The query string, then `given` over it. A list is written with commas, or by repeating its key. */
export function readInput<Input extends z.ZodObject>(
  schema: Input,
  url: string,
  given: Record<string, unknown>,
): z.output<Input> {
  const query = new URL(url).searchParams;
  const entries = [...new Set(query.keys())].map((key) => {
    const items = query
      .getAll(key)
      .flatMap((text) => text.split(",").map((item) => item.trim()))
      .filter(Boolean);
    return [key, fieldSchema(schema, key) instanceof z.ZodArray && items.length > 0 ? items : query.get(key)];
  });
  return validate(schema, { ...Object.fromEntries(entries), ...given });
}
