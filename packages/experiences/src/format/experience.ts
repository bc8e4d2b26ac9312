import { durationMsField, hours, toKey } from "@homie/core";
import { z } from "zod";
import { checkMeaning } from "./check-meaning.js";
import { conditionSchema } from "./conditions.js";

const sentence = z.string().trim().min(1).max(1000);
const name = z.string().trim().min(1).max(60);
const key = name.transform(toKey);
const value = z.union([z.string().max(400), z.number()], "must be text or a number.");

const byKey = <Item extends z.ZodType>(item: Item): z.ZodType<Record<string, z.output<Item>>> =>
  z
    .record(z.string(), item)
    .transform((record) =>
      Object.fromEntries(Object.entries(record).map(([written, inner]) => [toKey(written), inner])),
    );

export const valuesSchema = byKey(value);

const part = z.strictObject({
  brief: sentence.optional().describe("What the specialist should do, in words."),
  // Any value may be a $parameter, so cues are checked once those are filled in.
  cues: z
    .array(z.record(z.string(), z.unknown()))
    .max(50)
    .default([])
    .describe("What the built-in brain plays."),
});

const phase = z.strictObject({
  name: key,
  length: durationMsField.optional().describe("The last phase needs none: it holds until the run ends."),
  when: conditionSchema.optional().describe("Leaves the phase out unless this holds."),
  light: part
    .extend({ scene: key.optional().describe("What the light is called in the room state.") })
    .optional(),
  sound: part.optional(),
  screen: part.optional(),
});

const variation = z.strictObject({
  when: conditionSchema,
  because: sentence.describe("What the person is told."),
  set: valuesSchema.default({}).describe("New values for parameters."),
  start_at: key.optional().describe("Joins at this phase, with the room as the earlier ones would leave it."),
});

const parameter = z.strictObject({
  default: value,
  about: sentence.optional(),
});

const shape = z.strictObject({
  name,
  intention: sentence,
  phrases: z.array(name).max(30).default([]).describe("Whole messages that start it, beside its name."),
  purpose: z.enum(["wake_up"]).optional().describe("A wake-up passes quiet hours."),
  usual_room: name
    .default("living room")
    .describe("Where it plays when no room is given, if the home has just one such."),
  longest: durationMsField.default(hours(3)).describe("When a run ends by itself."),
  second_room_lag: durationMsField.default(0).describe("How far a second room's lamps follow behind."),
  parameters: byKey(parameter).default({}),
  variations: z.array(variation).max(30).default([]).describe("Those that hold apply in order."),
  phases: z.array(phase).min(1).max(20),
});

export type ExperienceFile = z.output<typeof shape>;

export const experienceSchema = shape.superRefine((experience, context) => {
  for (const { path, message } of checkMeaning(experience))
    context.addIssue({ code: "custom", path: [...path], message });
});

export interface Experience extends ExperienceFile {
  /** Its name as a key, such as `good_morning`. */
  id: string;
}
