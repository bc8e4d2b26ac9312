import { type Caller, type Color, parseColor, seconds } from "@homie/core";
import { z } from "zod";
import type { Entity } from "../../home/entity.js";
import type { Change, CueRequest } from "../../timeline/cue.js";
import type { ToolContext } from "../context.js";

export const percent = z.number().min(0).max(100);
export const secondsField = z.number().min(0);
export const lightField = z.string().describe("Room, name or entity id");
export const roomField = z.string().optional().describe("Narrows a name to one room");

export const WRITES = { destructiveHint: false, openWorldHint: false } as const;

/** For a tool that serves several categories. Each device is still checked against the caller's scope. */
export const mayWrite = ({ scope }: Caller): boolean => !scope.readOnly && scope.categories?.length !== 0;

export const colorOf = (text: string | undefined): Color | undefined =>
  text === undefined ? undefined : parseColor(text);

export const toMs = (count: number | undefined): number | undefined =>
  count === undefined ? undefined : seconds(count);

const isLight = ({ domain }: Entity): boolean => domain === "light";

export const lightsNamed = (
  { targets }: ToolContext,
  text: string,
  caller: Caller,
  room?: string,
): Entity[] => targets.resolve(text, { caller, noun: "light", fits: isLight, room });

export const requestsFor = (entities: readonly Entity[], change: Change, delay = 0): CueRequest[] =>
  entities.map(({ id }) => ({ entityId: id, change, delayMs: seconds(delay) }));
