import {
  MessageFlags,
  type RESTPatchAPIChannelMessageJSONBody,
  type RESTPostAPIChannelMessageJSONBody,
  type RESTPostAPIChannelMessagesThreadsJSONBody,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
} from "discord.js";
import { z } from "zod";

// The parts of Discord's request bodies that Homie may use, with Discord's limits. Anything else is refused.

const snowflake = z.string().regex(/^\d{17,20}$/);
const flagsWithin = (allowed: number) =>
  z.int().refine((flags) => (flags & ~allowed) === 0, "not a settable flag");
const allDiffer = (names: string[]) => new Set(names).size === names.length;
const { SuppressEmbeds, SuppressNotifications, Ephemeral } = MessageFlags;

const button = z.strictObject({
  type: z.literal(2),
  style: z.literal([1, 2, 3, 4]),
  label: z.string().min(1).max(80),
  custom_id: z.string().min(1).max(100),
});

const shown = {
  content: z.string().regex(/\S/).max(2000),
  components: z
    .array(z.strictObject({ type: z.literal(1), components: z.array(button).min(1).max(5) }))
    .max(5)
    .refine(
      (rows) => allDiffer(rows.flatMap((row) => row.components.map((its) => its.custom_id))),
      "ids repeat",
    )
    .optional(),
  allowed_mentions: z
    .strictObject({
      parse: z.array(z.enum(["users", "roles", "everyone"])).optional(),
      replied_user: z.boolean().optional(),
    })
    .optional(),
};
// discord.js sends these with every answer to an interaction.
const unused = { tts: z.literal(false).optional(), enforce_nonce: z.literal(false).optional() };

/** Enums are numbers and strings on the wire, so only the names of the fields are held to discord-api-types. */
type FieldsOf<Body> = Partial<Record<keyof Body, z.ZodType>>;

export const messageBody = z.strictObject({
  ...shown,
  flags: flagsWithin(SuppressEmbeds | SuppressNotifications).optional(),
  nonce: z.string().max(25).optional(),
  enforce_nonce: z.boolean().optional(),
  message_reference: z
    .strictObject({ message_id: snowflake, fail_if_not_exists: z.boolean().optional() })
    .optional(),
} satisfies FieldsOf<RESTPostAPIChannelMessageJSONBody>);

export const editBody = z.strictObject({
  ...shown,
  flags: flagsWithin(SuppressEmbeds).optional(),
} satisfies FieldsOf<RESTPatchAPIChannelMessageJSONBody>);

export const answerEditBody = editBody.extend(unused);

export const followUpBody = z.strictObject({
  ...shown,
  ...unused,
  flags: flagsWithin(SuppressEmbeds | SuppressNotifications | Ephemeral).optional(),
});

export const threadBody = z.strictObject({
  name: z.string().min(1).max(100),
  auto_archive_duration: z.literal([60, 1440, 4320, 10_080]).optional(),
} satisfies FieldsOf<RESTPostAPIChannelMessagesThreadsJSONBody>);

export const wakeThreadBody = z.strictObject({ archived: z.literal(false) });

export const directChannelBody = z.strictObject({ recipient_id: snowflake });

const choice = z.strictObject({ name: z.string().min(1).max(100), value: z.string().max(100) });

export const callbackBody = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal(5),
    data: z.strictObject({ flags: flagsWithin(Ephemeral).optional() }).optional(),
  }),
  z.strictObject({ type: z.literal(6) }),
  z.strictObject({ type: z.literal(8), data: z.strictObject({ choices: z.array(choice).max(25) }) }),
]);

const named = { name: z.string().regex(/^[-_\p{Ll}\p{N}]{1,32}$/u), description: z.string().min(1).max(100) };
const option = z.strictObject({
  ...named,
  type: z.literal(3),
  required: z.boolean().optional(),
  autocomplete: z.boolean().optional(),
  max_length: z.int().min(1).max(6000).optional(),
});

export const commandsBody = z
  .array(
    z.strictObject({
      ...named,
      // Left out, it is whatever the application allows, which by default includes servers that the bot is not in.
      integration_types: z.tuple([z.literal(0)]),
      contexts: z.array(z.literal([0, 1, 2])).optional(),
      options: z
        .array(option)
        .max(25)
        .refine((options) => allDiffer(options.map(({ name }) => name)), "names repeat")
        .refine(
          (options) => options.every(({ required }, at) => !required || at === 0 || options[at - 1].required),
          "required options must come first",
        )
        .default([]),
    } satisfies FieldsOf<RESTPostAPIChatInputApplicationCommandsJSONBody>),
  )
  .max(100)
  .refine((commands) => allDiffer(commands.map(({ name }) => name)), "names repeat");
