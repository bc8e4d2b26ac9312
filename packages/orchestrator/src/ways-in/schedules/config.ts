import { HomieError, hours, parseDurationMs, parseTimeOfDay, quote, readWith, WEEKDAYS } from "@homie/core";
import { z } from "zod";
import { conditionsField } from "../../home/conditions.js";
import { LONGEST_REQUEST } from "../../request.js";
import { parseDays } from "./read-days.js";
import { readSun, SUN } from "./read-time.js";
import type { Wish } from "./schedule.js";
import { isRealDate, readCron, type TimeOfDay, type When } from "./when.js";

export const MOST_SCHEDULES = 200;
export const LONGEST_SUN_OFFSET_MS = hours(12);

/** Reads `06:45`, `sunset`, `sunset - 30 min` or `30 min before sunset`. */
function parseTime(text: string): TimeOfDay {
  const groups = new RegExp(
    `^(?:(?<ahead>.+) (?<side>before|after) )?(?<word>${SUN})(?: *(?<sign>[-+−]) *(?<behind>.+))?$`,
    "i",
  ).exec(text.trim())?.groups;
  if (!groups) return { minuteOfDay: parseTimeOfDay(text) };
  const { ahead, side, word = "", sign, behind } = groups;
  const lengthMs = parseDurationMs(ahead ?? behind ?? 0);
  const time = readSun(word, /^(before|-|−)$/i.test(side ?? sign ?? "") ? -lengthMs : lengthMs);
  if (!time || (ahead && behind) || lengthMs > LONGEST_SUN_OFFSET_MS)
    throw new HomieError("invalid_time", `${quote(text)} must have one offset from the sun, of up to 12 h.`);
  return time;
}

function parseCron(cron: string): string {
  if (readCron(cron).nextRun(new Date(0))) return cron;
  throw new HomieError("invalid_cron", `${quote(cron)} names a day that never comes.`);
}

const timeField = z.string().max(80).transform(readWith(parseTime));

const fields = z.strictObject({
  name: z.string().trim().min(1).max(80).optional(),
  say: z.string().trim().min(1).max(LONGEST_REQUEST),
  room: z.string().max(200).optional(),
  at: timeField.optional(),
  finish_by: timeField.optional(),
  cron: z.string().trim().max(200).transform(readWith(parseCron)).optional(),
  days: z.array(z.string().max(80)).max(7).transform(readWith(parseDays)).optional(),
  date: z.string().refine(isRealDate, "must be a date, such as 2027-01-05.").optional(),
  only_when: conditionsField,
});

function toWish({
  name,
  say,
  room,
  at,
  finish_by,
  cron,
  days,
  date,
  only_when,
}: z.output<typeof fields>): Wish {
  const time = at ?? finish_by;
  const refuse = (message: string): never => {
    throw new HomieError("invalid_input", message);
  };
  if ([at, finish_by, cron].filter(Boolean).length !== 1)
    refuse('needs exactly one of "at", "finish_by" and "cron".');
  if ([cron, days, date].filter(Boolean).length > 1)
    refuse('can have only one of "days", "date" and "cron".');
  const when: When = !time
    ? { type: "cron", cron: cron ?? "" }
    : date
      ? { type: "date", date, time }
      : { type: "weekly", days: days ?? WEEKDAYS, time };
  return { name, say, room, when, finishes: finish_by !== undefined, conditions: only_when };
}

/** One schedule, in `homie.yaml` or in the body of `POST /schedules`. */
export const wishSchema = fields.transform(readWith(toWish));

export const schedulesSection = z
  .array(wishSchema)
  .max(MOST_SCHEDULES)
  .refine((wishes) => {
    const names = wishes.flatMap(({ name }) => name?.toLowerCase() ?? []);
    return new Set(names).size === names.length;
  }, "has two schedules of one name. Rename one.")
  .default([]);
