import { durationMsField, minutes } from "@homie/core";
import { entityIdField } from "@homie/mcp";
import { z } from "zod";

const entities = z.array(entityIdField).max(200);

export const securitySection = z
  .strictObject({
    /** When the house is watched. An empty list switches Security off. */
    when: z.array(z.enum(["armed", "empty"])).default(["armed", "empty"]),
    /** How long an empty house gives the phone of whoever has come in to report home. */
    entry_delay: durationMsField.refine((ms) => ms <= minutes(5), "may be up to 5 min.").default(0),
    /** Only these set it off, in place of every door, motion sensor and camera. */
    sensors: entities.optional(),
    ignore: entities.default([]),
  })
  .prefault({});
