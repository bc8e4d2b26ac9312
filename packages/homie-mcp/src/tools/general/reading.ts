import { type Caller, HomieError, parseLocalTime, quote, type ToolResult } from "@homie/core";
import { categoryOf } from "../../devices/categories.js";
import { type Entity, textAttribute } from "../../home/entity.js";
import type { ToolContext } from "../context.js";

export const READS = { readOnlyHint: true } as const;

const MOST_HIDDEN_NAMED = 10;

/** A read of the last picture seen says so, in its text and as `stale`. */
export function withStaleness({ home }: Pick<ToolContext, "home">, result: ToolResult): ToolResult {
  if (!home.trouble) return result;
  return {
    text: `Stale: this is what Homie last saw. ${home.trouble.message}\n${result.text}`,
    data: { ...result.data, stale: true, stale_because: home.trouble.message },
  };
}

/** Tells of hidden entities that a read would have given, and how to allow one. */
export function withHidden(
  { policy }: ToolContext,
  result: ToolResult,
  hidden: readonly Entity[],
  caller: Caller,
): ToolResult {
  const hint = policy.whyAllHidden(hidden, caller);
  if (!hint) return result;
  const rows = hidden.slice(0, MOST_HIDDEN_NAMED).map((entity) => ({
    entity_id: entity.id,
    name: entity.name,
    category: categoryOf(entity),
    device_class: textAttribute(entity, "device_class"),
  }));
  return {
    text: `${result.text}\n${hint}`,
    data: { ...result.data, hidden: rows, hidden_total: hidden.length, how_to_allow: hint },
  };
}

/** Every visible entity of a domain, those that `homie.yaml` prefers if it names any. Never none. */
export function defaultSources(
  context: ToolContext,
  domain: string,
  preferredIds: readonly string[],
  caller: Caller,
): Entity[] {
  const { home, policy, targets } = context;
  targets.assertLoaded();
  const all = home.entities().filter((entity) => entity.domain === domain);
  const visible = all.filter((entity) => policy.canSee(entity, caller));
  const preferred = visible.filter((entity) => preferredIds.includes(entity.id));
  if (visible.length > 0) return preferred.length > 0 ? preferred : visible;
  const hint = all.map((entity) => policy.whyHidden(entity, caller)).find(Boolean);
  if (hint) throw new HomieError("hidden", hint);
  throw new HomieError(
    "unknown_target",
    `This home has no ${domain} entity that you can read. Add one in Home Assistant.`,
  );
}

/** Reads a time that a caller typed. One with no offset is in the home's time zone. */
export function readTime(argument: string, text: string, timeZone: string): number {
  const atMs = parseLocalTime(text, timeZone);
  // Days are added to it, and a year must keep to four digits.
  if (atMs >= Date.UTC(1900) && atMs < Date.UTC(3000)) return atMs;
  throw new HomieError(
    "invalid_input",
    `${argument} cannot be ${quote(text)}. Write it like 2027-01-04 or 2027-01-04T18:30.`,
  );
}
