import { CATEGORIES } from "@homie/mcp";
import { z } from "zod";

const NOT_AN_ID = "must be a Discord id: turn on Developer Mode, then right-click and copy it.";
const id = z
  .string(NOT_AN_ID)
  .trim()
  .regex(/^\d{17,20}$/, NOT_AN_ID);

/** Entries that are an id alone, or an id with a default room and more. */
function entries<More extends z.ZodRawShape>(more: More) {
  const entry = z.strictObject({ id, room: z.string().optional(), ...more });
  const spelledOut = (value: unknown): unknown => (typeof value === "object" ? value : { id: value });
  return z.array(z.preprocess(spelledOut, entry)).default([]);
}

export const discordSection = z
  .strictObject({
    /** Users who may also approve, and who get the owner's notices. */
    owners: entries({}),
    users: entries({}),
    /** Everyone who has one of these is a user. */
    roles: entries({}),
    /** Users or roles. */
    guests: entries({
      rooms: z.array(z.string()).min(1).optional(),
      categories: z
        .array(z.enum(CATEGORIES).exclude(["calendar"]))
        .default(["light", "audio", "display", "climate", "weather"]),
    }),
    /** With none, every channel that the bot can read is overheard. */
    channels: entries({
      /** People also talk to each other here, so it is only overheard. */
      shared: z.boolean().default(false),
      /** Runs that start elsewhere, such as by a schedule, get their message here. */
      all_runs: z.boolean().default(false),
    }),
  })
  .prefault({});

export type DiscordConfig = z.output<typeof discordSection>;

export const allowsAnyone = ({ owners, users, roles, guests }: DiscordConfig): boolean =>
  owners.length + users.length + roles.length + guests.length > 0;
