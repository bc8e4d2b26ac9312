import { minuteOfDayField } from "@homie/core";
import { z } from "zod";
import { entityIdField } from "../home/rooms-config.js";

const PHONE_SERVICE = /^(?:notify\.)?mobile_app_([a-z0-9_]+)$/;

const phone = z.strictObject({
  /** The rooms whose runs may use it. With none, it buzzes only when it is asked for by name. */
  rooms: z.array(z.string().trim().min(1)).default([]),
  /** Runs leave it alone while this person is away. */
  person: entityIdField.regex(/^person\./, "must be a person, such as person.alex.").optional(),
});

const quietHours = z
  .strictObject({ from: minuteOfDayField, to: minuteOfDayField })
  .refine(({ from, to }) => from !== to, "starts and ends at the same time.");

export const hapticsSection = z
  .strictObject({
    phones: z
      .record(
        z.string(),
        phone.nullable().transform((given) => given ?? phone.parse({})),
      )
      .superRefine((phones, context) => {
        const message = "must be a phone's notify service, such as notify.mobile_app_pixel.";
        for (const key of Object.keys(phones))
          if (!PHONE_SERVICE.test(key)) context.addIssue({ code: "custom", message, path: [key] });
      })
      .default({}),
    quiet_hours: z.array(quietHours).prefault([{ from: "22:00", to: "07:00" }]),
    /** For each phone. The companion app's push service takes a limited number a day, alerts included. */
    per_minute: z.int().min(1).default(6),
    per_day: z.int().min(1).default(100),
  })
  .prefault({});

export type HapticsConfig = z.output<typeof hapticsSection>;

export const phoneIdOf = (service: string): string => `phone.${PHONE_SERVICE.exec(service)?.[1]}`;
