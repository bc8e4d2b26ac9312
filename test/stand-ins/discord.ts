import { once } from "node:events";
import { GatewayIntentBits } from "discord.js";
import { serveGateway } from "./discord-gateway.js";
import { restHandler } from "./discord-rest.js";
import {
  DISCORD,
  type DiscordOptions,
  type Exchange,
  isDirect,
  type SentMessage,
  user,
  World,
} from "./discord-world.js";
import { serveLoopback } from "./loopback.js";

export { DISCORD, type DiscordOptions, directChannelOf, type SentMessage } from "./discord-world.js";

export const buttonsOf = ({ components = [] }: SentMessage) => components.flatMap((row) => row.components);

/** A stand-in for Discord's gateway and REST API, for the real discord.js client. */
export async function startDiscord(options: DiscordOptions = {}) {
  const defaults = {
    contentIntentAllowed: true,
    roles: {},
    rateWindowMs: 5000,
    nowMs: () => performance.now(),
  };
  const world = new World({ ...defaults, ...options });
  const gatewayUrl = (): string => http.url.replace("http", "ws");
  const http = await serveLoopback(
    restHandler(world, gatewayUrl, (type, data) => gateway.dispatch(type, data)),
  );
  const gateway = serveGateway(world, http.server, gatewayUrl());

  async function until<T>(read: () => T): Promise<NonNullable<T>> {
    while (!read()) await once(world.happened, "request");
    return read()!;
  }

  /** Resolves once the bot has acknowledged it. Its answers are added as they come. */
  async function interact(type: number, from: string, channel: string, fields: object): Promise<Exchange> {
    const id = world.newId();
    const exchange: Exchange = {
      id,
      token: `token-${id}`,
      type,
      channel,
      atMs: world.options.nowMs(),
      acknowledged: false,
      isPrivate: false,
      answers: [],
      choices: [],
    };
    world.exchanges.push(exchange);
    gateway.dispatch("INTERACTION_CREATE", {
      id,
      token: exchange.token,
      type,
      version: 1,
      application_id: DISCORD.bot,
      locale: "en-GB",
      channel_id: channel,
      channel: world.channel(channel),
      app_permissions: "0",
      entitlements: [],
      authorizing_integration_owners: {},
      ...(isDirect(channel) ? { user: user(from) } : { guild_id: DISCORD.guild, member: world.member(from) }),
      ...fields,
    });
    await until(() => exchange.acknowledged);
    return exchange;
  }

  /** Discord's client offers only what the bot has registered. */
  async function commandData(name: string, values: Record<string, string>, focused?: string) {
    await until(() => world.commands.length > 0);
    const command = world.commands.find((its) => its.name === name);
    const options = Object.entries(values).map(([key, value]) => {
      const option = command?.options.find((its) => its.name === key);
      if (!option || (key === focused && !option.autocomplete)) throw new Error(`/${name} offers no ${key}`);
      return { name: key, type: option.type, value, focused: key === focused };
    });
    if (!command) throw new Error(`/${name} is not registered`);
    return { data: { id: DISCORD.bot, type: 1, name, options } };
  }

  return {
    env: { DISCORD_TOKEN: DISCORD.token, DISCORD_API_URL: `${http.url}/api` },
    /** The bot's messages in channels and to people. Those in threads are apart. */
    sent: world.sent,
    inThreads: world.inThreads,
    threads: world.threads,
    exchanges: world.exchanges,
    /** The requests that Discord would refuse through the bot's own fault. */
    refused: world.refused,
    faults: world.faults,
    isListening: gateway.isListening,
    connections: gateway.connections,
    disconnect: gateway.disconnect,
    /** Someone writes. As on Discord, a bot without the right intent gets no event, or no text. */
    write(
      from: string,
      content: string,
      {
        channel = DISCORD.channel,
        bot = false,
        replyingTo,
      }: { channel?: string; bot?: boolean; replyingTo?: string } = {},
    ): string {
      const direct = isDirect(channel);
      const readable =
        direct || gateway.wants(GatewayIntentBits.MessageContent) || content.includes(`<@${DISCORD.bot}>`);
      const message = world.message(channel, user(from, bot), readable ? content : "");
      const reply =
        replyingTo === undefined
          ? {}
          : {
              type: 19,
              referenced_message: world.message(channel, user(replyingTo), ""),
            };
      if (gateway.wants(direct ? GatewayIntentBits.DirectMessages : GatewayIntentBits.GuildMessages))
        gateway.dispatch("MESSAGE_CREATE", { ...message, ...reply });
      return message.id;
    },
    command: async (
      from: string,
      name: string,
      values: Record<string, string> = {},
      channel = DISCORD.channel,
    ) => interact(2, from, channel, await commandData(name, values)),
    async autocomplete(from: string, name: string, option: string, typed = "") {
      return (await interact(4, from, DISCORD.channel, await commandData(name, { [option]: typed }, option)))
        .choices;
    },
    /** A copy of a message stands for a client that has not yet seen an edit. */
    press(from: string, message: SentMessage, label: string): Promise<Exchange> {
      const button = buttonsOf(message).find((its) => its.label === label);
      if (!button) throw new Error(`There is no ${label} button on: ${message.content}`);
      return interact(3, from, message.channel, {
        data: { component_type: 2, custom_id: button.custom_id },
        message: world.message(message.channel, user(DISCORD.bot), message.content, message.id),
      });
    },
    /** The bot's message at this place in the order, once it has sent it. */
    message: (index: number): Promise<SentMessage> => until(() => world.sent[index]),
    async close() {
      gateway.close();
      await http.close();
    },
  };
}

export type StandInDiscord = Awaited<ReturnType<typeof startDiscord>>;
