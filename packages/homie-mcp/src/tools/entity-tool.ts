import {
  defineTool,
  foldName,
  HomieError,
  listOf,
  seconds,
  shorten,
  type Tool,
  type ToolCall,
  type ToolResult,
} from "@homie/core";
import { z } from "zod";
import { type Category, categoryOf } from "../devices/categories.js";
import { text, unlistedOptions } from "../devices/fields.js";
import { type Action, reads, relays } from "../devices/kind.js";
import { kindOf } from "../devices/kinds.js";
import { type Entity, textAttribute } from "../home/entity.js";
import type { ToolContext } from "./context.js";
import { toolNameOf } from "./tool-name.js";

/** What one caller may do with one entity. */
export interface Reach {
  canWrite: boolean;
  /** Another tool, if the caller is offered it. */
  tool(name: string): Tool | undefined;
  run(toolName: string, args: unknown, call: ToolCall): Promise<ToolResult>;
}

const MOST_OPTIONS_SHOWN = 60;
// Where an action cannot be taken back, or what it does is not known.
const DESTRUCTIVE: readonly Category[] = ["security", "water", "cover", "script", "control", "list", "other"];

const delayField = z.number().min(0).describe("Seconds to wait first").optional();
const isRequired = (field: z.ZodType): boolean => !(field instanceof z.ZodOptional);

const signature = ({ name, fields }: Action): string => {
  const names = Object.entries(fields).map(([key, field]) => (isRequired(field) ? key : `${key}?`));
  return names.length > 0 ? `${name}(${names.join(", ")})` : name;
};

/** For lists too long for a schema, such as a lamp's 200 effects. */
function listsOptions(actions: readonly Action[]): Action | false {
  const lists = new Map(
    actions
      .flatMap(({ fields }) => Object.entries(fields))
      .flatMap(([key, field]) => {
        const options = unlistedOptions(field);
        return options ? [[key, options] as const] : [];
      }),
  );
  return (
    lists.size > 0 &&
    reads("list_options", { containing: text.optional() }, ({ containing = "" }) => {
      const found = [...lists].map(([argument, all]) => {
        const options = all.filter((option) => foldName(option).includes(foldName(containing)));
        return { argument, options: options.slice(0, MOST_OPTIONS_SHOWN), total: options.length };
      });
      const lines = found.map(({ argument, options, total }) => {
        const more =
          total > options.length
            ? ` and ${total - options.length} more. Narrow them with \`containing\``
            : "";
        return `${argument}: ${options.join(", ") || "none"}${more}.`;
      });
      return { text: lines.join("\n"), data: { lists: found } };
    })
  );
}

function isWrite(action: Action, reach: Reach): boolean {
  if (action.type !== "relay") return action.type === "write";
  return reach.tool(action.tool)?.annotations.readOnlyHint !== true;
}

function actionsFor(entity: Entity, context: ToolContext, reach: Reach): Action[] {
  const getsState = relays("get_state", "get_state", {}, () => ({ name: entity.id }));
  const offered = [...kindOf(entity).actions(entity, context), getsState]
    .filter((action) => action !== false)
    .filter((action) => action.type !== "relay" || reach.tool(action.tool))
    .filter((action) => reach.canWrite || !isWrite(action, reach));
  return [...offered, listsOptions(offered)].filter((action) => action !== false);
}

const nounOf = (entity: Entity, context: ToolContext): string =>
  kindOf(entity).noun?.(entity, context) ??
  (textAttribute(entity, "device_class") ?? entity.domain).replaceAll("_", " ");

function describe(entity: Entity, context: ToolContext, actions: readonly Action[]): string {
  const { name, aliases, room } = entity;
  const others = aliases.length > 0 ? ` (also ${shorten(listOf(aliases, 3), 100)})` : "";
  const place = room ? `in ${room.name}${room.floor ? `, ${room.floor.name}` : ""}` : "with no room";
  return `${shorten(name, 100)}${others}: ${nounOf(entity, context)} ${place}. Category: ${categoryOf(entity)}. Actions: ${actions.map(signature).join(", ")}.`;
}

/** The schema cannot say which arguments go with which action, and none may be dropped in silence. */
function checkArguments(action: Action, args: Record<string, unknown>): void {
  const refuse = (cause: string): never => {
    throw new HomieError("invalid_input", `${cause}. Call it as ${signature(action)}.`);
  };
  const missing = Object.entries(action.fields).find(
    ([key, field]) => isRequired(field) && args[key] === undefined,
  );
  if (missing) refuse(`${action.name} needs ${missing[0]}`);
  const foreign = Object.keys(args).find(
    (key) => args[key] !== undefined && !Object.hasOwn(action.fields, key),
  );
  if (foreign) refuse(`${action.name} takes no ${foreign}`);
}

/** One entity's tool, with only the actions that the device has and the caller may use. */
export function entityTool(entity: Entity, context: ToolContext, reach: Reach): Tool {
  const actions = actionsFor(entity, context, reach);
  const canWrite = actions.some((action) => isWrite(action, reach));
  const choice = z.enum(actions.map(({ name }) => name));
  const fields = actions.flatMap((action) => Object.entries(action.fields));
  const input: z.ZodObject = z.strictObject({
    // A tool that only reads can be called with nothing.
    action: canWrite ? choice : choice.optional(),
    ...Object.fromEntries(fields.map(([key, field]) => [key, isRequired(field) ? field.optional() : field])),
    ...(canWrite && { delay: delayField }),
  });

  return defineTool({
    name: toolNameOf(entity.id),
    description: describe(entity, context, actions),
    input,
    annotations: canWrite
      ? { destructiveHint: DESTRUCTIVE.includes(categoryOf(entity)), openWorldHint: false }
      : { readOnlyHint: true, openWorldHint: false },
    async run({ action: chosen = "get_state", delay, ...args }, call) {
      const action = actions.find(({ name }) => name === chosen);
      if (!action)
        throw new HomieError("invalid_input", `action is missing. Choose from: ${listOf(choice.options)}.`);
      checkArguments(action, args);
      const delaySeconds = Number(delay ?? 0);
      if (delaySeconds > 0 && !isWrite(action, reach))
        throw new HomieError(
          "invalid_input",
          `${action.name} only reads, so it takes no delay. Ask when you need it.`,
        );
      // The arguments have passed this action's own fields, which is what its type says.
      if (action.type === "read") return action.read(args as never, call);
      if (action.type === "write") {
        const change = await action.change(args as never, call);
        return context.writer.write(call, [{ entityId: entity.id, change, delayMs: seconds(delaySeconds) }]);
      }
      return reach.run(action.tool, action.toArgs({ ...args, delay: delaySeconds } as never), call);
    },
  });
}
