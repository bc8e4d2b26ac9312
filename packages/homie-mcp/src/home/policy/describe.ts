import { describeColor, formatDuration } from "@homie/core";
import type { Change, CueRequest, Levels } from "../../timeline/cue.js";
import type { Entity } from "../entity.js";
import type { ServiceCall } from "../home.js";
import { maskLinks, safeData } from "./secrets.js";

/** On one line, with nothing that could move a terminal's cursor or reorder the text. */
export const plainLine = (text: string): string =>
  text.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu, " ");

function describeLevels({ color, ...numbers }: Levels): string {
  const parts = Object.entries(numbers).flatMap(([name, value]) =>
    value === undefined ? [] : `${name} ${value}`,
  );
  return [...parts, ...(color ? [describeColor(color)] : [])].join(", ") || "on";
}

export function describeCall(
  { domain, service, data = {} }: ServiceCall,
  entity: Entity | undefined,
): string {
  const fields = JSON.stringify(safeData(data, entity));
  return `${domain}.${service}${fields === "{}" ? "" : ` ${fields}`}`;
}

function describeChange(change: Change, entity: Entity | undefined): string {
  switch (change.type) {
    case "set":
      return `set to ${describeLevels(change.to)}`;
    case "ramp":
      return `ramp to ${describeLevels(change.to)} over ${formatDuration(change.durationMs)}`;
    case "effect":
      return `effect ${change.effect}${change.durationMs ? ` for ${formatDuration(change.durationMs)}` : ""}`;
    case "call":
      return describeCall(change.call, entity);
    case "perform":
      return maskLinks(change.summary);
  }
}

/** What would be sent, and not a tool's own account of it. It holds no secret. */
export function describeRequest(
  { entityId, change, delayMs }: CueRequest,
  entity: Entity | undefined,
): string {
  const device = entity ? `${entity.name} (${entityId})` : entityId;
  const delay = delayMs > 0 ? `, after ${formatDuration(delayMs)}` : "";
  return plainLine(`${device}: ${describeChange(change, entity)}${delay}`);
}
