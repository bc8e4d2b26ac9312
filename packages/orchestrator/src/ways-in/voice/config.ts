import { isIP } from "node:net";
import type { Caller } from "@homie/core";
import { CATEGORIES } from "@homie/mcp";
import { z } from "zod";

const address = z.string().refine((text) => isIP(text) !== 0, "must be an IP address, such as 192.168.1.20.");

export const voiceSection = z
  .strictObject({
    /** Whether experiences' phrases are sentence triggers in Assist. */
    phrases: z.boolean().default(true),
    /** Off unless asked for, as the protocol has no login. */
    wyoming: z.boolean().default(false),
    host: address.default("127.0.0.1"),
    port: z.int().min(1).max(65535).default(10500),
    /** If given, only these addresses may connect. */
    allow_from: z.array(address).min(1).optional(),
    rooms: z.array(z.string()).optional(),
    categories: z.array(z.enum(CATEGORIES).exclude(["calendar"])).optional(),
  })
  .prefault({});

export type VoiceConfig = z.output<typeof voiceSection>;

/** Anyone within earshot is this caller, so it can neither approve nor read calendars. */
export const voiceCaller = ({ rooms, categories }: VoiceConfig): Caller => ({
  name: "Assist voice",
  kind: "client",
  scope: { rooms, categories: categories ?? CATEGORIES.filter((category) => category !== "calendar") },
});
