import { once } from "node:events";
import { codeOf, messageOf, shorten } from "@homie/core";
import {
  Client,
  Events,
  escapeMarkdown,
  GatewayIntentBits,
  type Message,
  MessageFlags,
  Partials,
} from "discord.js";
import type { Kai } from "../../kai/kai.js";
import type { Parts } from "../../parts.js";

const LONGEST_MESSAGE = 2000;

function explain(error: unknown): string {
  if (codeOf(error) === "TokenInvalid" || /authentication failed/i.test(messageOf(error)))
    return "Discord refused the token. Copy the bot's token into DISCORD_TOKEN.";
  if (/disallowed intent/i.test(messageOf(error)))
    return "Discord does not let the bot read messages. Turn on the Message Content Intent on its page in the Developer Portal.";
  return `Cannot connect to Discord: ${messageOf(error)}.`;
}

/** Resolves once it listens, or has logged why it cannot. The rest of Homie runs either way. */
export async function connectDiscord(
  { settings, config, bridge, book, closing }: Parts,
  kai: Kai,
): Promise<void> {
  const { logger } = bridge;
  const { users, channels } = config.discord;
  const client = new Client({
    intents: [
      GatewayIntentBits.Guilds,
      GatewayIntentBits.GuildMessages,
      GatewayIntentBits.DirectMessages,
      GatewayIntentBits.MessageContent,
    ],
    partials: [Partials.Channel],
    allowedMentions: { parse: [], repliedUser: false },
    rest: settings.discordApiUrl ? { api: settings.discordApiUrl } : {},
  });
  const askedBy = new Map<string, Message>();
  const hinted = new Set<string>();

  const reply = (message: Message, text: string): void => {
    const content = shorten(escapeMarkdown(text, { maskedLink: true }), LONGEST_MESSAGE);
    message
      .reply({ content, flags: MessageFlags.SuppressEmbeds, failIfNotExists: false })
      .catch((error: unknown) => logger.warn(`Cannot reply on Discord: ${messageOf(error)}.`));
  };

  async function hear(message: Message): Promise<void> {
    const mention = new RegExp(`<@!?${client.user?.id}>`, "g");
    const text = message.content.replace(mention, "").trim();
    const channel = channels.find(({ id }) => id === message.channelId);
    const addressed = !message.inGuild() || text !== message.content.trim();
    if (message.author.bot || !text || (channels.length > 0 && !channel && !addressed)) return;
    const user = users.find(({ id }) => id === message.author.id);
    if (!user) {
      const hint = `Homie listens only to the people in homie.yaml. To add yourself, put ${message.author.id} under discord.users there.`;
      if (
        !hinted.has(message.author.id) &&
        (addressed || users.length === 0) &&
        hinted.add(message.author.id)
      )
        reply(message, hint);
      return;
    }
    const id = `discord:${user.id}`;
    const answer = await kai.handle({
      text,
      caller: { name: id, kind: "person", scope: {} },
      sender: { id, room: user.room ?? channel?.room },
    });
    if (answer.outcome === "started" && answer.run) askedBy.set(answer.run, message);
    // Talk among people is not answered.
    if (answer.code !== "not_understood" || addressed) reply(message, answer.reply);
  }

  book.events.on(({ type, run, ...event }) => {
    const message = askedBy.get(run.id);
    if (type === "ended") askedBy.delete(run.id);
    if (message && "line" in event && event.line.kind === "trouble") reply(message, event.line.text);
    if (message && run.summary && (type === "settled" || (type === "ended" && run.ending === "finished")))
      reply(message, run.summary);
  }, closing);
  client.on(Events.MessageCreate, (message) => void hear(message));
  client.on(Events.Error, (error) => logger.warn(explain(error)));
  closing.addEventListener("abort", () => void client.destroy());
  try {
    await Promise.all([
      once(client, Events.ClientReady, { signal: closing }),
      client.login(settings.discordToken),
    ]);
    logger.info(
      users.length > 0
        ? "Listening on Discord."
        : "Connected to Discord, but nobody is allowed yet. Write to the bot, and it says how to add yourself.",
    );
  } catch (error) {
    if (!closing.aborted) logger.warn(`${explain(error)} The rest of Homie runs on.`);
  }
}
