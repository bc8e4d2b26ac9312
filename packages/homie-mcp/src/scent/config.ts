import { durationMsField, hours } from "@homie/core";
import { z } from "zod";
import { entityIdField } from "../home/rooms-config.js";

const diffusers = z
  .array(entityIdField.regex(/^(switch|fan|humidifier)\./, "must be a switch, a fan or a humidifier."))
  .default([]);

export const scentSection = z
  .strictObject({
    longest: durationMsField
      .refine((ms) => ms >= 1000 && ms <= hours(12), "must be from 1 s to 12 h.")
      .prefault("30 min"),
    /** In any `longest` plus `rest`, Homie has a diffuser on for `longest` at most. */
    rest: durationMsField.prefault("30 min"),
    diffusers,
    not_diffusers: diffusers,
  })
  .prefault({});

export type ScentConfig = z.output<typeof scentSection>;

export const diffusersNamed = (scent: ScentConfig): Map<string, boolean> =>
  new Map([
    ...scent.diffusers.map((id) => [id, true] as const),
    ...scent.not_diffusers.map((id) => [id, false] as const),
  ]);
