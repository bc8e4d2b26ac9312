import { durationMsField, formatDuration, seconds } from "@homie/core";
import { z } from "zod";

const duration = (fallback: string) =>
  durationMsField
    .refine((ms) => ms >= seconds(1), `must be at least ${formatDuration(seconds(1))}.`)
    .prefault(fallback);
const count = (fallback: number) => z.number().int().min(1).default(fallback);

/** The `switchboard:` section of homie.yaml. */
export const switchboardConfig = z
  .strictObject({
    sweep_every: duration("15 min"),
    cold_after: duration("1 h"),
    stuck_after: duration("30 min"),
    claim_expires_after: duration("10 min"),
    redeliver_after: duration("2 min"),
    messages_per_minute: count(120),
    turns_per_hour: count(60),
    writes_per_minute: count(1200),
    log_file_mb: z.number().min(0.001).max(1000).default(10),
    log_files: z.number().int().min(2).max(10_000).default(20),
  })
  .transform((typed) => ({
    sweepEveryMs: typed.sweep_every,
    coldAfterMs: typed.cold_after,
    stuckAfterMs: typed.stuck_after,
    claimExpiresAfterMs: typed.claim_expires_after,
    redeliverAfterMs: typed.redeliver_after,
    messagesPerMinute: typed.messages_per_minute,
    turnsPerHour: typed.turns_per_hour,
    writesPerMinute: typed.writes_per_minute,
    log: { fileBytes: typed.log_file_mb * 1024 * 1024, files: typed.log_files },
  }))
  .prefault({});

export type SwitchboardConfig = z.output<typeof switchboardConfig>;

/** The limits that homie.yaml does not change. Lengths are in characters. */
export const LIMITS = {
  contentLength: 16_000,
  titleLength: 200,
  queryLength: 500,
  taskDataBytes: 32 * 1024,
  bodyBytes: 1024 * 1024,
  seats: 200,
  groups: 200,
  channels: 1000,
  listLength: 50,
  reactionsPerMessage: 20,
  openTasksPerAssigner: 10_000,
  pageLength: 200,
  waitSeconds: 300,
  listenersPerSeat: 32,
  listenersForOwner: 500,
  eventsKept: 20_000,
  /** Of messages, and of transcript entries. */
  textsKept: 250_000,
} as const;
