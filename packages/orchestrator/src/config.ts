import { toKey } from "@homie/core";
import { ROLES, valuesSchema } from "@homie/experiences";
import { bridgeSections, entityIdField } from "@homie/mcp";
import { switchboardConfig } from "@homie/switchboard";
import { z } from "zod";
import { discordSection } from "./ways-in/discord/config.js";
import { houseSections } from "./ways-in/house/config.js";
import { schedulesSection } from "./ways-in/schedules/config.js";
import { securitySection } from "./ways-in/security/config.js";
import { voiceSection } from "./ways-in/voice/config.js";

const count = (fallback: number): z.ZodDefault<z.ZodInt> => z.int().min(0).default(fallback);

/** How one experience plays in this home. */
const experienceSettings = z.strictObject({
  room: z.string().optional(),
  /** In place of the floor or the house that it spans. */
  rooms: z.array(z.string()).max(100).optional(),
  second_room: z.string().optional(),
  speaker: entityIdField.optional(),
  screen: entityIdField.optional(),
  /** Senses that it must leave alone. */
  without: z.array(z.string().transform(toKey)).default([]),
  /** For one that follows people: a sensor whose state is the room that someone is in. */
  tracker: entityIdField.optional(),
  parameters: valuesSchema.default({}),
});

const modelSection = z
  .strictObject({
    /** What the household likes, in its own words. Kai reads it with every request. */
    preferences: z.string().max(2000).optional(),
    effort: z.enum(["low", "medium", "high", "xhigh", "max"]).optional(),
    turns: z.int().min(1).max(50).default(8),
    wait_seconds: z.number().min(1).max(600).default(30),
    tokens_per_run: count(300_000),
    tokens_per_day: count(2_000_000),
    calls_per_run: count(200),
    calls_per_day: count(1000),
    seconds_per_run: count(1800),
    seconds_per_day: count(10_800),
  })
  .prefault({});

export const homieConfig = z.strictObject({
  ...bridgeSections,
  experiences: z.record(z.string(), experienceSettings).default({}),
  /** A lamp's role, or a plug's: a plug with no role is never switched. */
  roles: z.record(entityIdField, z.enum(ROLES)).default({}),
  /** By the name of a token; the owner's is `owner`. */
  default_rooms: z
    .record(z.string(), z.string())
    // A token may be named "constructor".
    .transform((rooms) => Object.assign(Object.create(null) as Record<string, string>, rooms))
    .prefault({}),
  notify: z.string().trim().toLowerCase().optional(),
  model: modelSection,
  discord: discordSection,
  schedules: schedulesSection,
  ...houseSections,
  security: securitySection,
  voice: voiceSection,
  switchboard: switchboardConfig,
});

export type HomieConfig = z.output<typeof homieConfig>;

export const settingsFor = (
  { experiences }: HomieConfig,
  id: string,
): HomieConfig["experiences"][string] | undefined =>
  Object.entries(experiences).find(([name]) => toKey(name) === id)?.[1];
