import { days, durationMsField } from "@homie/core";
import { z } from "zod";

const KEPT_DAYS = 90;

const settings = z.strictObject({
  enabled: z.boolean().default(true),
  /** How long a correction or a failure is remembered. */
  keep: durationMsField
    .refine((ms) => ms >= days(1) && ms <= days(730), "must be from 1 to 730 days.")
    .default(days(KEPT_DAYS)),
});

/** `learning: off` is short for `learning: {enabled: false}`. */
export const learningSection = z
  .union([z.boolean().transform((enabled) => ({ enabled, keep: days(KEPT_DAYS) })), settings])
  .prefault({});

export type LearningConfig = z.output<typeof learningSection>;
