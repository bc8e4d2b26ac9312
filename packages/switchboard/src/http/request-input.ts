import { HomieError, isRecord, validate } from "@homie/core";
import { z } from "zod";
import { LIMITS } from "../config.js";
import { fieldSchema } from "../operations/operation.js";

async function readText(request: Request): Promise<string> {
  const tooLarge = new HomieError(
    "too_large",
    `The body is over the limit of ${LIMITS.bodyBytes / 1024} KB. Send less at a time.`,
  );
  const declared = request.headers.get("content-length");
  if (Number(declared) > LIMITS.bodyBytes) throw tooLarge;
  if (declared !== null) return request.text();
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > LIMITS.bodyBytes) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export async function readBody(request: Request): Promise<Record<string, unknown>> {
  const text = request.method === "GET" ? "" : await readText(request);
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
