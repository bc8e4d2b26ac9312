import type { Cancel } from "@homie/core";
import { z } from "zod";
import { HouseError } from "../hub/errors.js";
import { type Fields, readStrictly } from "../hub/fields.js";
import type { Hub } from "../hub/hub.js";

export interface User {
  id: string;
  name: string;
  isAdmin: boolean;
}

/** What a command can do to the connection that sent it. */
export interface Request {
  hub: Hub;
  user: User;
  /** Sends an event under the command's id. One sent before the command returns follows its result. */
  emit(event: unknown): void;
  /** Keeps a subscription until the client ends it or goes away. */
  keep(cancel: Cancel): void;
  unsubscribe(id: number): boolean;
  coalesce(): void;
}

export type CommandHandler = (message: Record<string, unknown>, request: Request) => unknown;

/** A command that takes these fields and no others. */
export function command<Shape extends Fields>(
  fields: Shape,
  run: (message: z.output<z.ZodObject<Shape>>, request: Request) => unknown,
): CommandHandler {
  const schema = z.strictObject(fields);
  return (message, request) => run(readStrictly(schema, message), request);
}

export function requireAdmin({ user }: Request): void {
  if (!user.isAdmin) throw new HouseError("unauthorized", "Unauthorized");
}
