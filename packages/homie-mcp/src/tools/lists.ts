import { type Caller, type Tool, validate } from "@homie/core";
import { z } from "zod";
import { CATEGORIES } from "../devices/categories.js";
import { findTools, LONGEST_QUERY, type Shelves } from "./find-tools.js";
import { type ListedTool, toListed } from "./listed-tool.js";
import { onlyReads } from "./offers.js";
import { pacer } from "./pace.js";

/** What a client asks to have in its list, in place of the default. */
export interface ToolFilter {
  categories?: readonly string[];
  rooms?: readonly string[];
  /** What the client is for, in words. It gets the best matches. */
  task?: string;
  /** `default`, `devices` (every entity's tool), `all`, or an extension's name. */
  sets?: readonly string[];
}

const TOOLS_FOR_A_TASK = 15;
const MOST_MEMOS = 32;

const isBlank = ({ categories, rooms, task, sets }: ToolFilter): boolean =>
  !categories?.length && !rooms?.length && !task?.trim() && !sets?.length;

/** Makes each caller's list. */
export class Lists {
  readonly #memos = new Map<string, readonly ListedTool[]>();

  constructor(
    private readonly shelves: Shelves,
    /** `find_tools` and `call_tool`. */
    private readonly finders: (caller: Caller) => Tool[],
  ) {}

  async list(caller: Caller, filter: ToolFilter): Promise<readonly ListedTool[]> {
    const { offers } = this.shelves;
    if (!isBlank(filter))
      return this.#memoised(JSON.stringify([caller.scope, filter]), await this.#filtered(caller, filter));
    const sets = offers.extensions.filter((set) => set.listedFor(caller));
    const own = offers.ownFor(caller).filter(({ listed }) => listed);
    const tools = [...own, ...this.finders(caller), ...offers.extendedFor(caller, sets)];
    return this.#memoised(tools.map(({ name }) => name).join(), tools.map(toListed));
  }

  /** The same array as last time if it holds the same tools, so that the server can keep what it derives. */
  #memoised(key: string, tools: ListedTool[]): readonly ListedTool[] {
    const known = this.#memos.get(key);
    if (known?.length === tools.length && known.every((tool, at) => tool === tools[at])) return known;
    if (this.#memos.size >= MOST_MEMOS) this.#memos.clear();
    this.#memos.set(key, Object.freeze(tools));
    return tools;
  }

  async #filtered(caller: Caller, filter: ToolFilter): Promise<ListedTool[]> {
    const { offers } = this.shelves;
    const schema = z.strictObject({
      category: z.array(z.enum(CATEGORIES)).default([]),
      task: z.string().max(LONGEST_QUERY).optional(),
      tools: z
        .array(z.enum(["default", "devices", "all", ...offers.extensions.map(({ name }) => name)]))
        .default([]),
    });
    const {
      category: categories,
      task,
      tools: sets,
    } = validate(schema, { category: filter.categories, task: filter.task, tools: filter.sets });
    const has = (set: string): boolean => sets.includes(set) || sets.includes("all");
    const isNarrowed = categories.length > 0 || Boolean(filter.rooms?.length) || task !== undefined;
    const wantsDevices = isNarrowed || has("devices");

    const own = offers.ownFor(caller).filter((tool) => {
      if (tool.listed && has("default")) return true;
      if (categories.length === 0) return sets.includes("all") || (wantsDevices && tool.listed);
      return tool.category
        ? categories.some((category) => category === tool.category)
        : tool.listed && onlyReads(tool);
    });
    const extensions = offers.extensions.filter(
      (set) => has(set.name) || ((wantsDevices || has("default")) && set.listedFor(caller)),
    );
    const finders = wantsDevices || has("default") ? this.finders(caller) : [];
    const others = [...own, ...finders, ...offers.extendedFor(caller, extensions)].map(toListed);
    const devices = wantsDevices ? await this.#devices(caller, { ...filter, categories, task }) : [];
    return [...new Set([...others, ...devices])];
  }

  async #devices(
    caller: Caller,
    { categories = [], rooms: roomNames = [], task }: ToolFilter,
  ): Promise<ListedTool[]> {
    const { context, catalogue } = this.shelves;
    // Clients are told to list again once it is.
    if (!context.home.loaded) return [];
    const rooms = roomNames.map((name) => context.targets.room(name, caller));
    if (task) {
      const { tools } = await findTools(this.shelves, caller, {
        query: task,
        categories,
        rooms,
        limit: TOOLS_FOR_A_TASK,
      });
      return tools.map(({ listing }) => listing);
    }
    const pace = pacer(context.clock);
    const listings: ListedTool[] = [];
    const { inRoom, inCategory } = catalogue.filters(caller, categories, rooms);
    for (const entity of context.policy.visible(caller).filter(inRoom).filter(inCategory)) {
      listings.push(catalogue.listingFor(entity, caller));
      await pace();
    }
    return listings.sort((first, second) => (first.name < second.name ? -1 : 1));
  }
}
