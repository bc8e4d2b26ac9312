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

function request(
  entityId: string,
  content: Content,
  step: ShowStep | UpkeepStep,
  delayMs: number,
): CueRequest {
  // Those who follow cues read `words`. For a card that needs no data, the tools take them back as `content`.
  const words = describeContent(content);
  return {
    entityId,
    delayMs,
    change: { type: "perform", performer: PERFORMER, data: { ...step, words }, summary: `show ${words}` },
  };
}

export const showRequest = (entity: Entity, content: Content, delayMs: number, askedAt: number): CueRequest =>
  request(entity.id, content, { step: "show", content, askedAt, occupant: occupantOf(entity) }, delayMs);

export const upkeepRequest = (entityId: string, content: Content, step: UpkeepStep): CueRequest =>
  request(entityId, content, step, 0);
