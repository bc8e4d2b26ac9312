import { isRecord } from "@homie/core";
import { z } from "zod";
import { CATEGORIES } from "../../devices/categories.js";

const entityPattern = z
  .string()
  .trim()
  .toLowerCase()
  .max(255)
  .regex(
    /^([a-z0-9_*]+\.[a-z0-9_*]+|(?=.*\*)[a-z0-9_*]+)$/,
    'must be an entity id, or a pattern such as "sensor.*_sleep".',
  )
  .refine((pattern) => pattern.split("*").length <= 5, "has more than four stars. Split it into several.");

const names = z.array(z.string().trim().min(1)).default([]);

/** An entity matches if any one of the lists names it. */
const ruleLists = z.strictObject({
  entities: z.array(entityPattern).default([]),
  rooms: names,
  labels: names,
  categories: z.array(z.enum(CATEGORIES)).default([]),
});

export type Rule = z.output<typeof ruleLists>;

const RULE_FORM =
  'list them under entities, rooms, labels or categories, as in "{entities: [lock.front_door]}". To show agents the whole home, write "expose: everything".';

// The check runs even when the type is wrong, so that a bare list or word is told how to write a rule.
const rule = ruleLists.refine(isRecord, { error: RULE_FORM, when: () => true }).prefault({});

export const policySections = {
  policy: z
    .strictObject({
      /** What agents see before `allow` and `deny`: what Home Assistant exposes to Assist, all, or none. */
      expose: z.enum(["assist", "everything", "nothing"]).default("assist"),
      allow: rule,
      deny: rule,
      guard: rule,
      read_only: z.boolean().default(false),
      approvals: z.boolean().default(true),
    })
    .prefault({}),
};
