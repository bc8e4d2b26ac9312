import {
  type Caller,
  defineTool,
  quote,
  type Tool,
  type ToolCall,
  type ToolResult,
  toKey,
} from "@homie/core";
import { z } from "zod";
import { CATEGORIES, categoryOf } from "../devices/categories.js";
import type { Entity, Room } from "../home/entity.js";
import type { Catalogue } from "./catalogue.js";
import type { ToolContext } from "./context.js";
import { type ListedTool, toListed } from "./listed-tool.js";
import type { Offers } from "./offers.js";
import type { Search, SearchResult } from "./search/search.js";
import { toolNameOf } from "./tool-name.js";

export const LONGEST_QUERY = 1000;
const USUAL_LIMIT = 5;

export interface Shelves {
  context: ToolContext;
  offers: Offers;
  catalogue: Catalogue;
  search: Search;
}

export interface Wanted {
  query: string;
  categories: readonly string[];
  rooms: readonly Room[];
  limit: number;
}

export type Found = Omit<SearchResult, "found"> & { tools: { listing: ListedTool; entity?: Entity }[] };

/** The client has the default list, so those tools are found only by name. A room holds only devices. */
export async function findTools(
  shelves: Shelves,
  caller: Caller,
  { query, categories, rooms, limit }: Wanted,
): Promise<Found> {
  const { offers, catalogue, search } = shelves;
  const own = offers
    .ownFor(caller)
    .filter((tool) => categories.length === 0 || categories.includes(tool.category ?? ""));
  const unlistedSets = offers.extensions.filter((set) => categories.length === 0 && !set.listedFor(caller));
  const others = [
    ...own.filter(({ name, listed }) => !listed || toKey(query).includes(name)),
    ...offers.extendedFor(caller, unlistedSets),
  ];
  const byName = new Map<string, Tool>(rooms.length > 0 ? [] : others.map((tool) => [tool.name, tool]));
  const filters = catalogue.filters(caller, categories, rooms);
  const { found, ...rest } = await search.find(query, {
    caller,
    limit,
    ...filters,
    hasRoom: rooms.length > 0,
    toolNames: new Set(byName.keys()),
  });
  const tools = found.map((match) =>
    typeof match === "string"
      ? { listing: toListed(byName.get(match) as Tool) }
      : { listing: catalogue.listingFor(match, caller), entity: match },
  );
  return { ...rest, tools };
}

function report(
  { tools, isGuess, hidden, excluded, wordsAlone }: Found,
  query: string,
  hint: string | undefined,
): ToolResult {
  const notes = [
    tools.length === 0 &&
      `Nothing matches ${quote(query)}. Try other words, or get_home to see what there is.`,
    isGuess && `Nothing matches ${quote(query)}. These are only the room's everyday devices.`,
    hidden && `The best match cannot be used: ${hint}`,
    excluded &&
      `Outside that room or category, ${excluded.name} (${toolNameOf(excluded.id)}, ${excluded.room?.name ?? "no room"}) fits better.`,
    wordsAlone && `Search used words alone, as ${wordsAlone}.`,
  ].filter((note) => typeof note === "string");
  const rows = tools.map(({ listing: { name, description, inputSchema }, entity }) => ({
    name,
    ...(entity && { entity_id: entity.id, category: categoryOf(entity), room: entity.room?.name ?? null }),
    description,
    inputSchema,
  }));
  const lines = tools.map(({ listing: { name, description, inputSchema }, entity }) =>
    entity
      ? `- ${name}: ${description}`
      : `- ${name}(${Object.keys(inputSchema.properties).join(", ")}): ${description}`,
  );
  return {
    text: [...lines, ...notes].join("\n"),
    data: { tools: rows, ...(notes.length > 0 && { note: notes.join(" ") }) },
  };
}

export const findToolsTool = (shelves: Shelves): Tool =>
  defineTool({
    name: "find_tools",
    description:
      'Find a device\'s own tool, or another unlisted one, by name or need ("too dark to read"). Run it with call_tool.',
    input: z.strictObject({
      query: z.string().trim().min(1).max(LONGEST_QUERY),
      category: z.enum(CATEGORIES).optional(),
      room: z.string().optional(),
      limit: z.int().min(1).max(50).optional(),
    }),
    annotations: { readOnlyHint: true, openWorldHint: false },
    async run({ query, category, room, limit = USUAL_LIMIT }, { caller }) {
      const { targets, policy } = shelves.context;
      const rooms = room ? [targets.room(room, caller)] : [];
      const found = await findTools(shelves, caller, {
        query,
        categories: category ? [category] : [],
        rooms,
        limit,
      });
      return report(found, query, found.hidden && policy.whyHidden(found.hidden, caller));
    },
  });

export const callToolTool = (
  readOnlyHint: boolean,
  run: (name: string, args: unknown, call: ToolCall) => Promise<ToolResult>,
): Tool =>
  defineTool({
    name: "call_tool",
    description: "Run a tool from find_tools. A device's takes an action, and a delay in seconds.",
    input: z.strictObject({
      name: z.string().max(300).describe("Tool name or entity id"),
      arguments: z.looseObject({}).optional(),
    }),
    annotations: { readOnlyHint, openWorldHint: false },
    run: (input, call) => run(input.name, input.arguments, call),
  });
