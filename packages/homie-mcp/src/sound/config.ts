import { minuteOfDayField, percentField } from "@homie/core";
import { z } from "zod";
import { entityIdField } from "../home/rooms-config.js";

const name = z.string().trim().min(1);

const quietHours = z
  .strictObject({
    from: minuteOfDayField,
    to: minuteOfDayField,
    /** At 0, nothing may start to play. */
    max_volume: percentField.default(20),
    /** Rooms or speakers. All of them if absent. */
    rooms: z.array(name).optional(),
  })
  .refine(
    ({ from, to }) => from !== to,
    "starts and ends at the same time. For all day, use sound.max_volume.",
  );

const sound = z.strictObject({
  /** A mood, or any name of the household's choosing, to playlists that are tried in order. */
  playlists: z.record(z.string(), z.array(name).min(1)).default({}),
  max_volume: percentField.default(100),
  /** By room or speaker. */
  speakers: z
    .record(
      z.string(),
      z.strictObject({ max_volume: percentField.optional(), spotify_device: name.optional() }),
    )
    .default({}),
  quiet_hours: z.array(quietHours).default([]),
  voice: z
    .strictObject({
      engine: entityIdField.regex(/^tts\./, "must be a text-to-speech entity, such as tts.piper.").optional(),
      name: name.optional(),
      language: name.optional(),
    })
    .prefault({}),
});

export const soundSections = { sound: sound.prefault({}) };

export type SoundConfig = z.output<typeof sound>;
