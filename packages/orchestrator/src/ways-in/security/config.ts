import { entityIdField } from "@homie/mcp";
import { z } from "zod";

const entities = z.array(entityIdField).max(200);

export const securitySection = z
  .strictObject({
    /** When the house is watched. An empty list switches Security off. */
    when: z.array(z.enum(["armed", "empty"])).default(["armed", "empty"]),
    /** Only these set it off, in place of every door, motion sensor and camera. */
    sensors: entities.optional(),
    ignore: entities.default([]),
  })
  .prefault({});
