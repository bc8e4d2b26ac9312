import { durationMsField, percentField } from "@homie/core";
import { z } from "zod";

/** One rule of `data/quirks.yaml` or `homie.yaml`: which devices, then what is so about them. */
export const quirkRule = z.strictObject({
  entity: z.array(z.string()).optional(),
  integration: z.array(z.string()).optional(),
  /** Matches any part of the name, in any case; so does `model`. */
  maker: z.array(z.string()).optional(),
  model: z.array(z.string()).optional(),

  longest_transition: durationMsField.optional(),
  fades_color: z.boolean().optional(),
  fades_from_off: z.boolean().optional(),
  fades_to_off: z.boolean().optional(),
  lowest_brightness: percentField.optional(),
  tolerance: percentField.optional(),
  report_delay: durationMsField.optional(),
  wall_switched: z.boolean().optional(),
  pace: z
    .strictObject({
      commands: z.int().min(1),
      per: durationMsField,
      /** Devices share a pace if they share a config entry and this name. */
      name: z.string().default("commands"),
    })
    .optional(),
});

export type QuirkRule = z.output<typeof quirkRule>;

export const timelineSections = {
  timeline: z
    .strictObject({
      /** A cue that was missed by more than this is dropped. */
      stale_after: durationMsField.prefault("10 min"),
      /** Lamps' own effects, beyond those that are known not to flash. */
      allow_effects: z.array(z.string()).default([]),
      quirks: z.array(quirkRule).default([]),
    })
    .prefault({}),
};
