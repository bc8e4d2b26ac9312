import type { Caller } from "@homie/core";
import { type Bridge, type Entity, entityIdField } from "@homie/mcp";
import { z } from "zod";

const WORDS = {
  someone_home: "someone is home",
  nobody_home: "nobody is home",
  dark: "it is dark",
  daylight: "it is light outside",
} as const;

/** A state as people write it: YAML reads `true` and `21` as other things than text. */
export const statesField = z
  .array(z.union([z.string().max(255), z.number(), z.boolean()]))
  .min(1)
  .transform((states) =>
    states.map((state) => (typeof state === "boolean" ? (state ? "on" : "off") : String(state))),
  );

const condition = z.union(
  [
    z.enum(["someone_home", "nobody_home", "dark", "daylight"]),
    z.strictObject({ entity: entityIdField, state: statesField }),
  ],
  "must be someone_home, nobody_home, dark, daylight, or an entity with a state.",
);

export const conditionsField = z.array(condition).max(10).default([]);
export type Condition = z.output<typeof condition>;

export const isKnown = ({ state }: Entity): boolean => state !== "unknown" && state !== "unavailable";

export const isAmong = (states: readonly string[], state: string): boolean =>
  states.some((other) => other.toLowerCase() === state.toLowerCase());

/** People are seldom exposed to Assist, and a count of them names nobody, so hidden ones count too. */
function readable({ home, policy }: Bridge, wanted: Condition, caller: Caller): Entity[] {
  if (typeof wanted === "object") {
    const entity = home.entity(wanted.entity);
    return entity && (caller.kind === "owner" || policy.canSee(entity, caller)) ? [entity] : [];
  }
  const domain = wanted === "dark" || wanted === "daylight" ? "sun" : "person";
  return home
    .entities()
    .filter(
      (entity) => entity.domain === domain && policy.inScope(entity, caller) && !policy.isDenied(entity),
    );
}

/** Undefined if the home cannot tell. */
export function holds(bridge: Bridge, wanted: Condition, caller: Caller): boolean | undefined {
  const states = readable(bridge, wanted, caller)
    .filter(isKnown)
    .map(({ state }) => state);
  if (states.length === 0) return undefined;
  if (typeof wanted === "object") return states.some((state) => isAmong(wanted.state, state));
  if (wanted === "dark" || wanted === "daylight")
    return states.includes("below_horizon") === (wanted === "dark");
  return states.includes("home") === (wanted === "someone_home");
}

export function describeCondition({ home }: Bridge, wanted: Condition): string {
  if (typeof wanted === "string") return WORDS[wanted];
  return `${home.nameOf(wanted.entity)} is ${wanted.state.join(" or ").replaceAll("_", " ")}`;
}

/** Why one of the conditions can never be told, if so. */
export function whyUntellable(bridge: Bridge, all: readonly Condition[], caller: Caller): string | undefined {
  const wanted = all.find((each) => readable(bridge, each, caller).length === 0);
  if (!wanted) return undefined;
  if (typeof wanted === "object") return `There is no ${wanted.entity} that Homie may read. Check its id.`;
  const source =
    wanted === "dark" || wanted === "daylight" ? "the Sun integration" : "a person with a tracker";
  return `Homie cannot tell whether ${WORDS[wanted]}. That needs ${source} in Home Assistant, within your scope.`;
}
