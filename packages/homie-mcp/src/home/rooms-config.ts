import { z } from "zod";

export const entityIdField = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9_]+\.[a-z0-9_]+$/, "must be an entity id, such as light.bedside.");

/** Rooms for a home that has no areas, or to move an entity: `Bedroom: [light.bedside, media_player.nest]`. */
export const roomsSection = z.record(z.string(), z.array(entityIdField)).default({});

export type RoomsConfig = z.output<typeof roomsSection>;
