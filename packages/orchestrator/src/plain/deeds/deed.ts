import type { Entity } from "@homie/mcp";
import type { Wish } from "../grammar/meaning.js";
import type { Language } from "../language/language.js";
import type { Values } from "../language/phrasing.js";

/** An action of the device's own tool with its arguments, or levels for the lamp tools. */
export type Attempt =
  | { action: string; input?: Record<string, unknown>; result?: string }
  | { lamp: { brightness?: number; color?: string }; fadeSeconds?: number };

/** What a wish comes to for one device. */
export interface Deed {
  /** The first that the device has is used. One that does less than was asked has its own `result`. */
  attempts: Attempt[];
  /** Names the reply `result_NAME`, which says how the device is afterwards. */
  result: string;
  values?: Values;
  /** The level to read back for the reply, which a limit may have held below what was asked. */
  shows?: "brightness" | "volume" | "fanSpeed";
  /** It is dropped if the same order has other devices to work on. */
  lastResort?: boolean;
}

export interface Setting {
  language: Language;
  fahrenheit: boolean;
}

/** Undefined if the wish is not one for this device. */
export type Doer = (entity: Entity, wish: Wish, setting: Setting) => Deed | undefined;

export const deed = (result: string, ...actions: string[]): Deed => ({
  result,
  attempts: actions.map((action) => ({ action })),
});

export const setting = (result: string, action: string, key: string, value: number | string): Deed => ({
  result,
  attempts: [{ action, input: { [key]: value } }],
  values: { value },
});

export function numberOf({ attributes }: Entity, name: string): number | undefined {
  const value = attributes[name];
  return typeof value === "number" ? value : undefined;
}

export const textsIn = ({ attributes }: Entity, name: string): string[] =>
  [attributes[name]].flat().filter((item) => typeof item === "string");

/** It asks for no level, colour or fade, so nothing is lost by a plain action. */
export const isBare = ({ amount, color, property, strength }: Wish): boolean =>
  !amount && !color && !property && !strength;

/** How far "up", "down a bit" or "down by 5" moves a level. Undefined for any other wish. */
export function stepOf({ verb, amount, strength = 1 }: Wish, usualStep: number): number | undefined {
  const sign = verb === "up" ? 1 : verb === "down" ? -1 : undefined;
  return sign && sign * (amount?.value ?? usualStep * strength);
}

/** The percentage that a wish leads to from `now`. A level that was named is passed on as it is, for the tool to check. */
export function percentAfter(wish: Wish, now: number, usualStep: number, lowest = 0): number | undefined {
  const { verb, amount } = wish;
  if (wish.color || (amount?.unit ?? "percent") !== "percent") return undefined;
  if (verb === "set") return amount && !amount.relative ? amount.value : undefined;
  const step = stepOf(wish, usualStep);
  return step === undefined ? undefined : Math.max(lowest, Math.min(100, Math.round(now + step)));
}
