import { hours, seconds } from "@homie/core";
import { bareMessage, matchRequest, readDirection } from "@homie/experiences";
import type { Message } from "discord.js";
import { Recent } from "../../recent.js";
import { ANSWER_WITHIN_MS, type Reply } from "../../request.js";
import type { Bot } from "./bot.js";
import { allowsAnyone } from "./config.js";
import { hintFor, type Person, personBehind } from "./people.js";

const TYPING_AFTER_MS = seconds(1);
const HINT_EVERY_MS = hours(1);
const BY_NAME = /^\s*(?:(?:hey|hi|ok|okay)[\s,]+)?(?:homie|kai)\s*[,:]/i;

/** `addressed` is surely for Homie, `chosen` was written in Homie's own channel, `overheard` is probably talk. */
type Manner = "addressed" | "chosen" | "overheard";

/** The words without the bot's mention. Discord also offers the bot's own role under the same name. */
function readMessage({ content, client, mentions }: Message): { text: string; mentionsBot: boolean } {
  const botId = client.user.id;
  const roleIds = mentions.roles.filter(({ tags }) => tags?.botId === botId).map(({ id }) => `&${id}`);
  const text = content.replace(new RegExp(`<@(?:${[`!?${botId}`, ...roleIds].join("|")})>[,:]?`, "g"), "");
  return { text: text.trim(), mentionsBot: text !== content || mentions.repliedUser?.id === botId };
}

/** Decides which written messages are requests, and which replies are worth sending. */
export class Listener {
  readonly #hinted: Recent;
  readonly #questioned: Recent;

  constructor(private readonly bot: Bot) {
    const { clock } = bot.desk.bridge;
    this.#hinted = new Recent(clock, HINT_EVERY_MS);
    this.#questioned = new Recent(clock, ANSWER_WITHIN_MS);
  }

  async hear(message: Message): Promise<void> {
    if (message.author.bot || message.webhookId || message.system) return;
    const { desk, poster } = this.bot;
    const { text, mentionsBot } = readMessage(message);
    const manner = this.#mannerOf(message, text, mentionsBot);
    if (!manner || (!text && !mentionsBot)) return;
    const person = await personBehind(desk.config.discord, message);
    const { id } = message.author;
    let answer: string | undefined;
    if (person)
      answer = text ? await this.#answer(person, message, text, manner) : 'Try "Good Morning", or /play.';
    else if ((manner === "addressed" || !allowsAnyone(desk.config.discord)) && !this.#hinted.has(id)) {
      this.#hinted.set(id, true);
      answer = hintFor(id);
    }
    if (answer) await poster.say({ channel: message.channelId, replyTo: message.id }, answer);
  }

  #mannerOf(message: Message, text: string, mentionsBot: boolean): Manner | undefined {
    const { channelId, author, mentions } = message;
    if (mentionsBot || !message.inGuild()) return "addressed";
    const chosen = this.bot.chosenChannel(message);
    const isForOthers =
      mentions.users.size + mentions.roles.size > 0 || mentions.everyone || mentions.repliedUser;
    if (isForOthers) return undefined;
    const hearsAll = this.bot.desk.config.discord.channels.length === 0;
    const isHeard = hearsAll || chosen !== undefined || this.bot.runs.runOfThread(channelId) !== undefined;
    if (isHeard && BY_NAME.test(text)) return "addressed";
    if (chosen && !chosen.shared) return "chosen";
    return isHeard || this.#questioned.has(`${channelId} ${author.id}`) ? "overheard" : undefined;
  }

  async #answer(person: Person, message: Message, text: string, manner: Manner): Promise<string | undefined> {
    const { desk, runs } = this.bot;
    const { channelId, channel, author } = message;
    const shownHere = runs.runsIn(channelId);
    const run = runs.runOfThread(channelId);
    const overheard = manner === "overheard";
    // "Wait" and "next" are said to people all day. Away from a run's message only "stop" steers unasked.
    if (
      overheard &&
      !run &&
      shownHere.length === 0 &&
      readDirection(text) &&
      !/^(stop|undo)\b/.test(bareMessage(text))
    )
      return undefined;

    const cancelTyping = desk.bridge.clock.after(TYPING_AFTER_MS, () => {
      if (!overheard && channel.isSendable()) channel.sendTyping().catch(() => undefined);
    });
    const reply = await this.bot
      .ask(person, message, { text, run: run?.id, overheard })
      .finally(cancelTyping);
    if (reply.outcome === "question") this.#questioned.set(`${channelId} ${author.id}`, true);
    else this.#questioned.take(`${channelId} ${author.id}`);
    if (reply.outcome === "started" || this.#isOnlyTalk(text, manner, reply)) return undefined;
    // A run's own message gives its summary.
    const summaries = shownHere.flatMap(({ state, summary }) => (state === "ended" && summary) || []);
    return summaries.reduce((rest, summary) => rest.replace(summary, ""), reply.reply).trim();
  }

  #isOnlyTalk(text: string, manner: Manner, { code, run }: Reply): boolean {
    if (manner === "addressed") return false;
    if (code === "not_understood" || code === "too_large") return true;
    const { bridge, library } = this.bot.desk;
    // Kai says these to anything at all while Home Assistant is away, or a default room is misspelt.
    const isBlanket =
      code === bridge.home.trouble?.code || (manner === "overheard" && code === "unknown_target");
    if (code !== undefined && isBlanket)
      return !readDirection(text) && !matchRequest(text, library.read().experiences, []);
    if (manner === "chosen") return false;
    return (
      code === "unknown_experience" ||
      code === "no_run" ||
      (!run && !code && readDirection(text) !== undefined)
    );
  }
}
