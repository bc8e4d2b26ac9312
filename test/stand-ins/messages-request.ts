import type Anthropic from "@anthropic-ai/sdk";
import { z } from "zod";

// The part of `MessageCreateParams` that Homie may use. Anything else is refused, as the service refuses unknown fields.
const cache_control = z
  .strictObject({ type: z.literal("ephemeral"), ttl: z.enum(["5m", "1h"]).optional() })
  .nullish();
const toolName = z.string().regex(/^[a-zA-Z0-9_-]{1,64}$/);
const textBlock = z.strictObject({
  type: z.literal("text"),
  text: z.string().regex(/\S/),
  cache_control,
  citations: z.null().optional(),
});

const block = z.discriminatedUnion("type", [
  textBlock,
  z.strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() }),
  z.strictObject({
    type: z.literal("tool_use"),
    id: z.string(),
    name: toolName,
    input: z.record(z.string(), z.unknown()),
    caller: z.strictObject({ type: z.literal("direct") }).optional(),
    cache_control,
  }),
  z.strictObject({
    type: z.literal("tool_result"),
    tool_use_id: z.string(),
    content: z.union([z.string(), z.array(textBlock)]).optional(),
    is_error: z.boolean().optional(),
    cache_control,
  }),
]);

const shape = z.strictObject({
  model: z.string().min(1),
  max_tokens: z.int().min(1),
  stream: z.boolean().optional(),
  output_config: z.strictObject({ effort: z.enum(["low", "medium", "high", "xhigh", "max"]) }).optional(),
  cache_control,
  system: z.union([z.string(), z.array(textBlock)]).optional(),
  tool_choice: z.strictObject({ type: z.enum(["auto", "none"]) }).optional(),
  tools: z
    .array(
      z.strictObject({
        name: toolName,
        description: z.string().optional(),
        input_schema: z.looseObject({
          type: z.literal("object"),
          properties: z.record(z.string().regex(/^[\w.-]{1,64}$/), z.unknown()).optional(),
          oneOf: z.never().optional(),
          anyOf: z.never().optional(),
          allOf: z.never().optional(),
        }),
        cache_control,
      }),
    )
    .optional(),
  messages: z
    .array(
      z.strictObject({
        role: z.enum(["user", "assistant"]),
        content: z.union([z.string().regex(/\S/), z.array(block).min(1)]),
      }),
    )
    .min(1),
}) satisfies z.ZodType<Anthropic.MessageCreateParams>;

export type MessagesRequest = z.output<typeof shape>;

export const blocksOf = (message?: MessagesRequest["messages"][number]) =>
  Array.isArray(message?.content) ? message.content : [];

function historyFault({ messages, tools = [] }: MessagesRequest): string | undefined {
  if (messages[0].role !== "user" || messages.at(-1)!.role !== "user")
    return "messages must start and end with the user";
  if (new Set(tools.map((tool) => tool.name)).size < tools.length) return "tool names must be unique";
  for (const [index, message] of messages.entries()) {
    if (blocksOf(message).at(-1)?.type === "thinking")
      return `messages.${index}: the final block in an assistant message cannot be thinking`;
    const asked = blocksOf(messages[index - 1]).flatMap((item) => (item.type === "tool_use" ? item.id : []));
    const leading = blocksOf(message).slice(0, asked.length);
    const answered = blocksOf(message).flatMap((item) =>
      item.type === "tool_result" ? item.tool_use_id : [],
    );
    if (
      asked.toSorted().join() !== answered.toSorted().join() ||
      leading.some((item) => item.type !== "tool_result")
    ) {
      return `messages.${index}: each tool_use needs exactly one tool_result, first in the next message`;
    }
  }
  return undefined;
}

const hasHalfCharacter = (value: unknown): boolean =>
  typeof value === "string"
    ? /\p{Surrogate}/u.test(value)
    : typeof value === "object" && Object.values(value ?? {}).some(hasHalfCharacter);

/** The request, or why the service would answer 400. */
export function readMessagesRequest(body: unknown): MessagesRequest | string {
  if (hasHalfCharacter(body)) return "the request body is not valid JSON: no low surrogate in string";
  const parsed = shape.safeParse(body);
  if (!parsed.success) return z.prettifyError(parsed.error);
  if ((JSON.stringify(body).match(/"cache_control":\{/g) ?? []).length > 4)
    return "at most 4 cache_control blocks";
  // llama.cpp turns schemas into a grammar, and refuses a pattern that is not anchored.
  if (/"pattern":"(?!\^)/.test(JSON.stringify(parsed.data.tools ?? []))) return "a pattern must start with ^";
  return historyFault(parsed.data) ?? parsed.data;
}
