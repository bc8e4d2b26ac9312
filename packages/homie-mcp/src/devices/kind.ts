import type { ToolCall, ToolResult } from "@homie/core";
import type { z } from "zod";
import type { Entity } from "../home/entity.js";
import type { Change, Expectation } from "../timeline/cue.js";
import type { ToolContext } from "../tools/context.js";

/** An action's arguments. Two actions of one device that share a name share its meaning and range. */
export type Fields = Readonly<Record<string, z.ZodType>>;
type Args<Shape extends Fields> = z.output<z.ZodObject<Shape>>;

export type Action = { name: string; fields: Fields } & (
  | { type: "write"; change(args: never, call: ToolCall): Change | Promise<Change> }
  | { type: "read"; read(args: never, call: ToolCall): ToolResult | Promise<ToolResult> }
  /** Done by another tool, and offered only to those who are offered that tool. */
  | { type: "relay"; tool: string; toArgs(args: never): Record<string, unknown> }
);

/** What every file in `kinds/` exports as its default. */
export interface DeviceKind {
  domains: readonly string[];
  /** It is the kind of only these entities of its domains, and comes before each domain's own kind. */
  only?(entity: Entity): boolean;
  /** Its services do only what they say, to that one device. Otherwise a write waits for a person, as a script's does. */
  isPlain?: boolean;
  /** What the device is, in a word or two. Its device class, or else its domain, if absent. */
  noun?(entity: Entity, context: ToolContext): string;
  /** `false` stands for what this device cannot do. Every device also has `get_state`. */
  actions(entity: Entity, context: ToolContext): readonly (Action | false)[];
}

/** An action that changes the device. It goes through policy and the timeline, and can be delayed. */
export const writes = <Shape extends Fields>(
  name: string,
  fields: Shape,
  change: (args: Args<Shape>, call: ToolCall) => Change | Promise<Change>,
): Action => ({ type: "write", name, fields, change });

export const reads = <Shape extends Fields>(
  name: string,
  fields: Shape,
  read: (args: Args<Shape>, call: ToolCall) => ToolResult | Promise<ToolResult>,
): Action => ({ type: "read", name, fields, read });

export const relays = <Shape extends Fields>(
  name: string,
  tool: string,
  fields: Shape,
  toArgs: (args: Args<Shape> & { delay?: number }) => Record<string, unknown>,
): Action => ({ type: "relay", name, tool, fields, toArgs });

/** The field, on a device that supports it. The action sees it as optional either way. */
export function fieldIf<Name extends string, Field extends z.ZodType>(
  supported: boolean,
  name: Name,
  field: Field,
): Record<Name, z.ZodOptional<Field>> {
  return (supported ? { [name]: field.optional() } : {}) as Record<Name, z.ZodOptional<Field>>;
}

export interface CallOptions {
  data?: Record<string, unknown>;
  expect?: Expectation;
  /** Whether doing it twice or late does no harm. True by default where the end state is known. */
  repeatable?: boolean;
  /** The service's domain, where it is not the entity's. */
  domain?: string;
}

/** One service call on the entity. `summary` is shown to people, so it never holds a code. */
export function serviceCall(
  entity: Entity,
  service: string,
  summary: string,
  options: CallOptions = {},
): Change {
  const { expect, domain = entity.domain, repeatable = expect !== undefined && !expect.anyChange } = options;
  const given = Object.entries(options.data ?? {}).filter(([, value]) => value !== undefined);
  const call = {
    domain,
    service,
    entityId: entity.id,
    ...(given.length > 0 && { data: Object.fromEntries(given) }),
  };
  return { type: "call", call, ...(expect && { expect }), repeatable, summary };
}

/** An action with no arguments that is one service call. */
export const command = (entity: Entity, name: string, service: string, options?: CallOptions): Action =>
  writes(name, {}, () => serviceCall(entity, service, name.replaceAll("_", " "), options));

export const becomes = (...states: string[]): CallOptions => ({ expect: { states } });
export const CHANGES: CallOptions = { expect: { anyChange: true } };
