import type { Entity } from "../home/entity.js";
import type { CueRequest } from "../timeline/cue.js";
import { type Content, describeContent } from "./content.js";
import { occupantOf } from "./occupant.js";

export const PERFORMER = "screen";

export type ShowStep = {
  step: "show";
  content: Content;
  askedAt: number;
  /** What the device was busy with when the cue was made. The cue replaces that, and nothing begun later. */
  occupant?: string;
};

/** Homie's own cues, which keep up what an earlier cue showed. */
export type UpkeepStep = { step: "recast" | "redraw" | "confirm"; showingId: string };

export function showRequest(entity: Entity, content: Content, delayMs: number, askedAt: number): CueRequest {
  const data: ShowStep = { step: "show", content, askedAt, occupant: occupantOf(entity) };
  const summary = `show ${describeContent(content)}`;
  return { entityId: entity.id, delayMs, change: { type: "perform", performer: PERFORMER, data, summary } };
}

export function upkeepRequest(entityId: string, content: Content, data: UpkeepStep): CueRequest {
  const summary = `show ${describeContent(content)}`;
  return { entityId, delayMs: 0, change: { type: "perform", performer: PERFORMER, data, summary } };
}
