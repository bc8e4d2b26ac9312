import { messageOf, seconds } from "@homie/core";
import { type Client, DiscordAPIError, Events, Routes } from "discord.js";
import type { Desk } from "../../kai/desk.js";
import type { Kai } from "../../kai/kai.js";
import { Bot } from "./bot.js";
import { COMMAND_LIST } from "./commands.js";
import { type Connection, stayConnected } from "./gateway.js";
import { answerInteraction } from "./interactions.js";
import { Listener } from "./listener.js";
import type { Notices } from "./notices.js";
import { paced } from "./pacer.js";
import { Poster } from "./poster.js";
import type { ScheduleMakers } from "./schedule-makers.js";

/** Puts the bot together. Everything that needs discord.js is loaded from here. */
export function serveDiscord(
  desk: Desk,
  kai: Kai,
  {
    notices,
    makers,
    token,
    report,
  }: Omit<Connection, "attach"> & { notices: Notices; makers: ScheduleMakers },
): Promise<void> {
  const { bridge, closing } = desk;
  const poster = new Poster(desk, token);
  const bot = new Bot(desk, kai, poster);
  const listener = new Listener(bot);
  const warn = (error: unknown): void => {
    if (!closing.aborted) bridge.logger.warn(`Cannot answer on Discord: ${messageOf(error)}.`);
  };

  let latest: Client<true> | undefined;
  const registerCommands = paced(desk, seconds(1), async () => {
    try {
      await latest?.rest.put(Routes.applicationCommands(latest.application.id), { body: COMMAND_LIST });
    } catch (error) {
      if (!(error instanceof DiscordAPIError)) throw error;
      bridge.logger.warn(`Discord refused the slash commands: ${error.message}. Messages still work.`);
    }
  });

  const askForRoles = makers.followRoles(() => latest);

  function onReady(client: Client<true>): void {
    const isFirst = latest === undefined;
    latest = client;
    registerCommands();
    askForRoles();
    if (!isFirst) return;
    bot.runs.start();
    bot.approvals.start();
    notices.start(poster);
  }

  return stayConnected(desk, {
    token,
    report,
    attach(client) {
      client.once(Events.ClientReady, onReady);
      client.on(Events.MessageCreate, (message) => void listener.hear(message).catch(warn));
      client.on(
        Events.InteractionCreate,
        (interaction) => void answerInteraction(bot, interaction).catch(warn),
      );
      client.on(Events.Error, warn);
    },
  });
}
