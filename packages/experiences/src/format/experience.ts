import { durationMsField, hours, seconds, toKey } from "@homie/core";
import { z } from "zod";
import { HOUSE_EVENTS, type PackGrant, PURPOSES } from "../plan.js";
import { checkMeaning } from "./check-meaning.js";
import { conditionSchema } from "./conditions.js";

const sentence = z.string().trim().min(1).max(1000);
const name = z
  .string()
  .trim()
  .max(60)
  .regex(/[\p{L}\p{N}]/u, "needs a letter or a digit.");
const key = name.transform(toKey);
const value = z.union([z.string().max(400), z.number()], "must be text or a number.");

const byKey = <Item extends z.ZodType>(item: Item): z.ZodType<Record<string, z.output<Item>>> =>
  z
    .record(z.string(), item)
    .transform((record) =>
      Object.fromEntries(Object.entries(record).map(([written, inner]) => [toKey(written), inner])),
    );

export const valuesSchema = byKey(value);

// Any value may be a $parameter, so cues are checked once those are filled in.
export const writtenCues = z.array(z.record(z.string(), z.unknown())).max(50).default([]);

const part = z.strictObject({
  brief: sentence.optional().describe("What the specialist should do, in words."),
  when: conditionSchema.optional().describe("Leaves this part out unless this holds."),
  cues: writtenCues.describe("What the built-in brain plays."),
});

const parts = {
  light: part
    .extend({ scene: key.optional().describe("What the light is called in the room state.") })
    .optional(),
  sound: part.optional(),
  screen: part.optional(),
  with: byKey(part)
    .optional()
    .describe(
      "Parts for further senses, such as climate, scent and haptics. Each plays only where there are such devices.",
    ),
};

const phase = z.strictObject({
  name: key,
  length: durationMsField.optional().describe("The last phase needs none: it holds until the run ends."),
  when: conditionSchema.optional().describe("Leaves the phase out unless this holds."),
  ...parts,
});

const reaction = z.strictObject({
  name,
  on: z.array(z.enum(HOUSE_EVENTS)).default([]).describe("What happens in the house to prompt it."),
  said: z.array(name).max(30).default([]).describe("Whole messages that prompt it."),
  ...parts,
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
  choices: byKey(z.array(name))
    .optional()
    .describe("Values that a request may name, each with other words for it."),
  takes: z
    .enum(["colors", "team_colors"])
    .optional()
    .describe("A request may name colours; team_colors also reads the score sensor's."),
});

export const experienceShape = z.strictObject({
  name,
  intention: sentence,
  phrases: z.array(name).max(30).default([]).describe("Whole messages that start it, beside its name."),
  purpose: z.enum(PURPOSES).optional().describe("Either passes quiet hours. Security outranks other runs."),
  spans: z
    .enum(["room", "floor", "house"])
    .default("room")
    .describe("How far it reaches when the request names no place."),
  follows: z
    .strictObject({
      linger: durationMsField.default(seconds(30)).describe("How long a room stays on once it is still."),
    })
    .optional()
    .describe("It plays only in the rooms where people are, and moves with them."),
  message: sentence.optional().describe("For security: sent to the owner as it starts."),
  usual_room: name
    .default("living room")
    .describe("Where it plays when no room is given, if the home has just one such."),
  longest: durationMsField.default(hours(3)).describe("When a run ends by itself."),
  second_room_lag: durationMsField.default(0).describe("How far a second room's lamps follow behind."),
  compensate: z
    .boolean()
    .default(true)
    .describe("Whether other lamps brighten when one dies. Say no for sleep or dimming."),
  only_dims: z
    .boolean()
    .default(false)
    .describe("In a room that is lit, no lamp is made brighter than it is, and those that are off stay off."),
  narrated: z.boolean().default(false).describe("Whether it follows a story, told line by line."),
  parameters: byKey(parameter).default({}),
  variations: z.array(variation).max(30).default([]).describe("Those that hold apply in order."),
  phases: z.array(phase).min(1).max(20),
  reactions: z.array(reaction).max(20).default([]),
});

export type ExperienceFile = z.output<typeof experienceShape>;
export type Parts = Pick<ExperienceFile["phases"][number], keyof typeof parts>;

export const experienceSchema = experienceShape.superRefine((experience, context) => {
  for (const { path, message } of checkMeaning(experience))
    context.addIssue({ code: "custom", path: [...path], message });
});

export interface Experience extends ExperienceFile {
  /** Its name as a key, such as `good_morning`. */
  id: string;
  pack?: PackGrant;
}
