import type { Caller, Card } from "@homie/core";
import type { Entity } from "../../home/entity.js";
import type { ToolContext } from "../../tools/context.js";

export interface StoredImage {
  id: string;
  type: string;
  bytes: Buffer<ArrayBuffer>;
}

/** A card with its data. */
export interface CardReading {
  card: Card;
  /** The entities whose changes call for reading it again. */
  watches?: string[];
  /** For the cue's result: what is missing, and what to do about it. */
  note?: string;
  /** Its source did not answer, so what was read before is worth more. */
  unreachable?: boolean;
  image?: StoredImage;
}

/** Whose eyes a card's data is read with: the caller's, and anyone who may drive a screen may show the weather. */
export function viewerFor(caller: Caller): Caller {
  const { categories } = caller.scope;
  return { ...caller, scope: { ...caller.scope, categories: categories && [...categories, "weather"] } };
}

/** Of these entities, those that the caller may show, and a note on each that homie.yaml could allow. */
export function sift(
  { policy }: ToolContext,
  entities: Entity[],
  caller: Caller,
): { visible: Entity[]; hints: string[] } {
  const viewer = viewerFor(caller);
  return {
    visible: entities.filter((entity) => policy.canSee(entity, viewer)),
    hints: entities.flatMap((entity) => policy.whyHidden(entity, viewer) ?? []).slice(0, 3),
  };
}
