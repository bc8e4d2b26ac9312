import {
  type Caller,
  codeOf,
  Emitter,
  type Feed,
  HomieError,
  messageOf,
  quote,
  type Tool,
  type ToolCall,
  type ToolExtension,
  type ToolResult,
  validate,
} from "@homie/core";
import type { BridgeTool, Feature, Parts } from "../parts.js";
import { type ListedTool, toListed } from "./listed-tool.js";

export type { ListedTool };

export interface ToolFilter {
  categories?: readonly string[];
  rooms?: readonly string[];
  task?: string;
  sets?: readonly string[];
}

export type SearchState = "words" | "indexing" | "semantic";

function isOffered(tool: BridgeTool, caller: Caller): boolean {
  const { readOnly, categories } = caller.scope;
  const reads = tool.annotations.readOnlyHint === true;
  if ((readOnly && !reads) || tool.offeredTo?.(caller) === false) return false;
  if (!categories) return true;
  return tool.category ? categories.includes(tool.category) : reads || tool.offeredTo !== undefined;
}

/** Every tool that the bridge serves, free of any transport. */
export class Toolbox {
  readonly #changed = new Emitter<void>();
  readonly changed: Feed<void> = this.#changed;
  readonly searchState: SearchState = "words";
  readonly #extensions: ToolExtension[] = [];

  constructor(
    private readonly context: Parts,
    private readonly features: readonly Feature[],
  ) {}

  extend(extension: ToolExtension): void {
    this.#extensions.push(extension);
    this.#changed.emit();
  }

  async list(caller: Caller, filter: ToolFilter = {}): Promise<readonly ListedTool[]> {
    const own = this.#own(caller).filter((tool) => tool.listed || filter.categories?.includes(tool.category ?? ""));
    const sets = this.#extensions.filter((set) => set.listedFor(caller) || filter.sets?.includes(set.name));
    return [...own, ...this.#extended(caller, sets)].map(toListed);
  }

  async call(name: string, args: unknown, call: ToolCall): Promise<ToolResult> {
    const result = await this.#run(name, args, call).catch((error: unknown): ToolResult => {
      const [code, message] = [codeOf(error), messageOf(error)];
      if (!(error instanceof HomieError)) this.context.logger.error(`${name} failed: ${message}`);
      return { isError: true, text: `${code}: ${message}`, data: { error: { code, message } } };
    });
    const added = this.#extensions.flatMap((set) => set.afterCall?.(call) ?? []);
    return { ...result, text: [result.text, ...added].join("\n\n") };
  }

  async #run(name: string, args: unknown, call: ToolCall): Promise<ToolResult> {
    const tools = [...this.#own(call.caller), ...this.#extended(call.caller, this.#extensions)];
    const tool = tools.find((offered) => offered.name === name);
    if (!tool) throw new HomieError("unknown_tool", `There is no tool named ${quote(name)}.`);
    return tool.run(validate(tool.input, args ?? {}), call);
  }

  #own(caller: Caller): BridgeTool[] {
    return this.features.flatMap((feature) => feature.tools()).filter((tool) => isOffered(tool, caller));
  }

  #extended(caller: Caller, sets: readonly ToolExtension[]): Tool[] {
    return sets.flatMap((set) => set.tools).filter((tool) => tool.offeredTo?.(caller) ?? true);
  }
}
