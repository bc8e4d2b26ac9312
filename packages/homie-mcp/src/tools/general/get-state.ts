import {
  type Caller,
  defineTool,
  didYouMean,
  HomieError,
  type Tool,
  type ToolResult,
  toKey,
} from "@homie/core";
import { z } from "zod";
import { CATEGORIES, type Category, categoriesOf } from "../../devices/categories.js";
import { type Entity, textAttribute } from "../../home/entity.js";
import { safeState } from "../../home/policy/secrets.js";
import type { ToolContext } from "../context.js";
import { READS, withHidden, withStaleness } from "./reading.js";
import { describeEntity, rowText } from "./rows.js";

const PAGE = 25;
const MOST_IN_FULL = 3;

interface StateQuery {
  name?: string;
  room?: string;
  category?: Category;
  device_class?: string;
  state?: string;
  limit?: number;
  cursor?: string;
}

const classOf = (entity: Entity): string => textAttribute(entity, "device_class") ?? entity.domain;

function select(
  context: ToolContext,
  query: StateQuery,
  caller: Caller,
): { visible: Entity[]; hidden: Entity[] } {
  const { home, policy, targets } = context;
  const { name, category, device_class } = query;
  const wantedClass = device_class && toKey(device_class);
  const fits = (entity: Entity): boolean =>
    (!category || categoriesOf(entity).includes(category)) &&
    (!wantedClass || wantedClass === entity.domain || wantedClass === classOf(entity));
  if (name)
    return {
      visible: targets.find(name, { caller, noun: "device", fits, room: query.room }).entities,
      hidden: [],
    };

  targets.assertLoaded();
  const room = query.room ? targets.room(query.room, caller) : undefined;
  const chosen = home.entities().filter((entity) => (!room || entity.room === room) && fits(entity));
  const lookalikes = room ? targets.lookalikes(room, caller).filter(fits) : [];
  const visible = [...chosen.filter((entity) => policy.canSee(entity, caller)), ...lookalikes];
  // Most of a home is hidden on purpose. It is worth a word only when a sort was asked for, or nothing is left.
  const tellsOfHidden = category || device_class || visible.length === 0;
  const hidden = tellsOfHidden ? chosen.filter((entity) => policy.isHidden(entity, caller)) : [];
  return { visible, hidden: hidden.sort((a, b) => Number(a.secondary) - Number(b.secondary)) };
}

function nothingFound({ policy }: ToolContext, { device_class }: StateQuery, caller: Caller): string {
  const classes = new Set(policy.visible(caller).map(classOf));
  return `Nothing matches.${device_class && !classes.has(toKey(device_class)) ? didYouMean(device_class, classes) : ""}`;
}

/** In order of id, and the cursor is the last id given: a page stays right when devices come and go. */
export function readStates(context: ToolContext, query: StateQuery, caller: Caller): ToolResult {
  const { name, room, state, cursor = "", limit = PAGE } = query;
  if (cursor && !/^\w+\.\w+$/.test(cursor))
    throw new HomieError(
      "invalid_input",
      "That is not a cursor. Pass next_cursor from the last result, or leave it out.",
    );
  const { visible, hidden } = select(context, query, caller);
  const matches = visible
    .filter((entity) => !state || toKey(safeState(entity)) === toKey(state))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const rest = matches.filter((entity) => entity.id > cursor);
  const inFull = name !== undefined && matches.length <= MOST_IN_FULL;
  const rows = rest.slice(0, limit).map((entity) => describeEntity(context, entity, caller, inFull));
  const next = rest.length > limit ? rows.at(-1)?.entity_id : undefined;

  const lines = rows.map(rowText);
  if (matches.length === 0) lines.push(nothingFound(context, query, caller));
  if (room && rows.some((row) => row.room === null)) lines.push('Those marked "no room" match by name only.');
  if (next || cursor)
    lines.push(`${rows.length} of ${matches.length}.${next ? ` For more, pass cursor "${next}".` : ""}`);
  const result = {
    text: lines.join("\n"),
    data: { entities: rows, total: matches.length, ...(next && { next_cursor: next }) },
  };
  return withStaleness(context, withHidden(context, result, hidden, caller));
}

export const getState = (context: ToolContext): Tool =>
  defineTool({
    name: "get_state",
    description: "Read devices and sensors now. Filters combine; name gives more detail.",
    input: z.strictObject({
      name: z.string().optional().describe("Name, alias or entity id"),
      room: z.string().optional(),
      category: z.enum(CATEGORIES).optional(),
      device_class: z.string().optional().describe("e.g. temperature, motion, door"),
      state: z.string().optional().describe("e.g. on"),
      limit: z.int().min(1).max(200).optional(),
      cursor: z.string().optional(),
    }),
    annotations: READS,
    run: (query, { caller }) => readStates(context, query, caller),
  });
