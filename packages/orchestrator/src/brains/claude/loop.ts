import type Anthropic from "@anthropic-ai/sdk";
import { codeOf, HomieError, isRecord, messageOf, quote, shorten } from "@homie/core";
import type { Thinking } from "../brain.js";
import type { Model } from "./model.js";

export interface LoopTool {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
  /** `final` ends the loop with no further model call. A throw goes back to the model as an error. */
  run(input: Record<string, unknown>): Promise<{ text: string; isError?: boolean; final?: boolean }>;
}

export interface Loop extends Pick<Thinking, "spending" | "signal" | "note"> {
  model: Model;
  modelName: string;
  system: string;
  tools: readonly LoopTool[];
  opening: string;
  maxTurns: number;
  /** How long the model thinks. Some models refuse it, so it is sent only if it was chosen. */
  effort?: Anthropic.OutputConfig["effort"];
  /** Asked when the model thinks it has finished. An objection is put to it once; a second ends the loop. */
  review?(): string | undefined;
}

// Current models think unless told not to, and their thinking counts against this.
const ANSWER_TOKENS = 16_000;
const LONGEST_RESULT = 6000;
const MOST_CALLS_A_TURN = 40;

const giveUp = (why: string): HomieError => new HomieError("model_failed", why);

/** Why an answer must not be acted on. A call cut off by `max_tokens` can look whole. */
function unusable(stop: Anthropic.StopReason | null): string | undefined {
  switch (stop) {
    case "end_turn":
    case "stop_sequence":
    case "tool_use":
    case "pause_turn":
      return undefined;
    case "max_tokens":
      return "its answer was cut off";
    case "refusal":
      return "it declined";
    case "model_context_window_exceeded":
      return "the conversation outgrew its context window";
    case "schema_enforcement_failed":
      return "its answer did not fit the tools' schemas";
    default:
      return "its answer ended for no known reason";
  }
}

function toParam(block: Anthropic.ContentBlock): Anthropic.ContentBlockParam[] {
  if (block.type === "text") return block.text.trim() ? [{ type: "text", text: block.text }] : [];
  if (block.type === "tool_use")
    return [
      { type: "tool_use", id: block.id, name: block.name, input: isRecord(block.input) ? block.input : {} },
    ];
  return block.type === "thinking" || block.type === "redacted_thinking" ? [block] : [];
}

async function runTool(use: Anthropic.ToolUseBlock, { tools, signal }: Loop): ReturnType<LoopTool["run"]> {
  signal.throwIfAborted();
  const tool = tools.find(({ name }) => name === use.name);
  if (!tool) return { text: `unknown_tool: You have no tool named ${quote(use.name)}.`, isError: true };
  try {
    return await tool.run(isRecord(use.input) ? use.input : {});
  } catch (error) {
    signal.throwIfAborted();
    return { text: `${codeOf(error)}: ${messageOf(error)}`, isError: true };
  }
}

/** Talks with the model until it has finished, and resolves with its last words. */
export async function runLoop(loop: Loop): Promise<string> {
  const { model, modelName, system, spending, signal, note } = loop;
  const messages: Anthropic.MessageParam[] = [{ role: "user", content: loop.opening }];
  const request = {
    model: modelName,
    max_tokens: ANSWER_TOKENS,
    output_config: loop.effort ? { effort: loop.effort } : undefined,
    // Tools come before the system prompt, so this mark caches both; the outer one caches the talk so far.
    system: [{ type: "text", text: system, cache_control: { type: "ephemeral" } }],
    cache_control: { type: "ephemeral" },
    tools:
      loop.tools.length === 0
        ? undefined
        : loop.tools.map(({ name, description, inputSchema }) => ({
            name,
            description,
            input_schema: { ...inputSchema, type: "object" },
          })),
    messages,
  } satisfies Anthropic.MessageStreamParams;
  let objected = false;
  note("prompt", loop.opening);

  for (let turn = 0; turn < loop.maxTurns; turn += 1) {
    const { content, stop_reason } = await model.ask(request, spending, signal);
    const fault = unusable(stop_reason);
    if (fault) throw giveUp(fault);
    const words = content
      .flatMap((block) => (block.type === "text" ? block.text : []))
      .join("\n")
      .trim();
    const uses = content.filter((block) => block.type === "tool_use");
    if (uses.length > MOST_CALLS_A_TURN) throw giveUp(`it made ${uses.length} calls at once`);
    if (words) note("reply", words);
    const said = content.flatMap(toParam);
    // The service refuses a turn that ends in thinking.
    said.length = said.findLastIndex(({ type }) => type === "text" || type === "tool_use") + 1;
    if (said.length > 0) messages.push({ role: "assistant", content: said });

    if (uses.length === 0) {
      const objection = stop_reason === "pause_turn" ? undefined : loop.review?.();
      if (!objection && stop_reason !== "pause_turn") return words;
      if (objection && objected) throw giveUp(`its work did not fit the brief (${objection})`);
      objected ||= objection !== undefined;
      messages.push({
        role: "user",
        content: objection ? `Not finished: ${objection}. Put that right.` : "Go on.",
      });
      continue;
    }

    // One at a time, in the model's order: the volume must be set before the music starts.
    const results: Anthropic.ToolResultBlockParam[] = [];
    for (const use of uses) {
      const { text, isError, final } = await runTool(use, loop);
      if (final) return words;
      results.push({
        type: "tool_result",
        tool_use_id: use.id,
        content: shorten(text, LONGEST_RESULT),
        is_error: isError,
      });
    }
    messages.push({ role: "user", content: results });
  }
  throw giveUp(`it had not finished after ${loop.maxTurns} turns`);
}
