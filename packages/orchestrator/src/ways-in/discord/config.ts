import { z } from "zod";

const id = z
  .string()
  .trim()
  .regex(/^\d{17,20}$/, "must be a Discord id: turn on Developer Mode, then right-click and copy it.");

/** An id alone, or with a default room. */
const withRoom = z.union(
  [
    id.transform((value) => ({ id: value, room: undefined })),
    z.strictObject({ id, room: z.string().optional() }),
  ],
  "must be a Discord id, or { id, room }.",
);

export const discordSection = z
  .strictObject({
    /** Nobody else is listened to. */
    users: z.array(withRoom).default([]),
    /** With none, every channel that the bot can read. */
    channels: z.array(withRoom).default([]),
  })
  .prefault({});
