import { days, durationMsField } from "@homie/core";
import { z } from "zod";

/** The `store:` section of homie.yaml. */
export const storeSection = z
  .strictObject({
    keep_history: durationMsField
      .refine((ms) => ms >= days(2), "must be at least 2 days.")
      .prefault("90 days"),
    log_file_mb: z.number().min(0.001).max(1000).default(10),
    log_files: z.int().min(2).max(10_000).default(10),
  })
  .transform((typed) => ({
    keepHistoryMs: typed.keep_history,
    log: { fileBytes: typed.log_file_mb * 1024 * 1024, files: typed.log_files },
  }))
  .prefault({});
