import type { Caller, Tool, ToolExtension } from "@homie/core";
import type { BridgeTool, Feature } from "../parts.js";
import type { ToolContext } from "./context.js";

export const onlyReads = (tool: Tool): boolean => tool.annotations.readOnlyHint === true;

/** The tools that are not an entity's, and who is offered which. */
export class Offers {
  readonly extensions: ToolExtension[] = [];
  #own: readonly BridgeTool[] = [];
  #all: { own: readonly BridgeTool[]; extensionCount: number; tools: readonly Tool[] } | undefined;

  constructor(
    private readonly context: ToolContext,
    private readonly features: readonly Feature[],
  ) {}

  /** The features' tools. It is the same array until one of them changes. */
  own(): readonly BridgeTool[] {
    const now = this.features.flatMap((feature) => feature.tools());
    if (now.length !== this.#own.length || now.some((tool, at) => tool !== this.#own[at])) this.#own = now;
    return this.#own;
  }

  /** With the extensions' tools too. It is the same array until one of them changes. */
  all(): readonly Tool[] {
    const [own, extensionCount] = [this.own(), this.extensions.length];
    if (this.#all?.own !== own || this.#all.extensionCount !== extensionCount)
      this.#all = { own, extensionCount, tools: [...own, ...this.extensions.flatMap(({ tools }) => tools)] };
    return this.#all.tools;
  }

  isReadOnly(caller: Caller): boolean {
    return this.context.policy.readOnly || caller.scope.readOnly === true;
  }

  /** A general verb that writes spans categories, so a scoped caller has it only if the tool itself says so. */
  ownFor(caller: Caller): BridgeTool[] {
    const { categories } = caller.scope;
    return this.own().filter((tool) => {
      if ((this.isReadOnly(caller) && !onlyReads(tool)) || tool.offeredTo?.(caller) === false) return false;
      if (!categories) return true;
      return tool.category
        ? categories.includes(tool.category)
        : onlyReads(tool) || tool.offeredTo !== undefined;
    });
  }

  /** They touch no device, so categories and the home's policy have no say. */
  extendedFor(caller: Caller, extensions: readonly ToolExtension[] = this.extensions): Tool[] {
    if (caller.scope.devicesOnly) return [];
    return extensions.flatMap(({ tools }) => tools).filter((tool) => tool.offeredTo?.(caller) ?? true);
  }

  allFor(caller: Caller): Tool[] {
    return [...this.ownFor(caller), ...this.extendedFor(caller)];
  }
}
