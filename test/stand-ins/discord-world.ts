import { EventEmitter } from "node:events";
import type { z } from "zod";
import type { commandsBody, followUpBody, messageBody } from "./discord-bodies.js";

export const DISCORD = {
  token: "stand-in.bot.token",
  bot: "900000000000000001",
  guild: "900000000000000002",
  channel: "900000000000000003",
  otherChannel: "900000000000000004",
  directChannel: "900000000000000005",
  botRole: "900000000000000006",
};

export interface DiscordOptions {
  contentIntentAllowed?: boolean;
  /** Role ids, by user. */
  roles?: Record<string, string[]>;
  /** A channel takes five messages, and five edits, in this long. It is real time, as discord.js waits it out. */
  rateWindowMs?: number;
  /** The time that an interaction's three seconds are counted in. */
  nowMs?: () => number;
}

/** A message of the bot's as it stands now, and each text that it has had. */
export type SentMessage = z.output<typeof messageBody> & { id: string; channel: string; versions: string[] };

export interface Exchange {
  id: string;
  token: string;
  /** 2 is a command, 3 a button and 4 autocomplete. */
  type: number;
  channel: string;
  atMs: number;
  acknowledged: boolean;
  isPrivate: boolean;
  answers: (z.output<typeof followUpBody> & { isPrivate: boolean })[];
  choices: { name: string; value: string }[];
}

export const directChannelOf = (userId: string) => `8${userId.slice(1)}`;
export const isDirect = (channel: string) => channel === DISCORD.directChannel || channel.startsWith("8");

export const user = (id: string, bot = id === DISCORD.bot) => ({
  id,
  username: `user${id.slice(-3)}`,
  discriminator: "0",
  avatar: null,
  bot,
});

/** What the stand-in's gateway and its REST API both know. */
export class World {
  readonly sent: SentMessage[] = [];
  readonly inThreads: SentMessage[] = [];
  readonly threads = new Map<string, { name: string; parent: string }>();
  readonly exchanges: Exchange[] = [];
  readonly refused: string[] = [];
  readonly happened = new EventEmitter().setMaxListeners(0);
  commands: z.output<typeof commandsBody> = [];
  readonly faults = {
    /** Every request gets a 503. */
    isDown: false,
    /** The gateway alone answers with a 502. */
    isGatewayDown: false,
    /** This many of the next requests get a 429. */
    throttled: 0,
    /** Channels where the bot may not write. */
    forbidden: new Set<string>(),
    threadsForbidden: false,
    /** The bot lacks Read Message History, which a reply needs. */
    historyForbidden: false,
    /** Someone opens a thread on each of the bot's messages before it can. */
    threadsTaken: false,
    /** Threads that have gone quiet. A new message wakes one. */
    archived: new Set<string>(),
    /** The error codes that the next tries to open a direct channel get. */
    directRefusals: [] as number[],
    /** The token has been reset. */
    isTokenReset: false,
    /** Messages that someone has deleted. */
    deleted: new Set<string>(),
  };
  #lastId = 910000000000000000n;

  constructor(readonly options: Required<DiscordOptions>) {}

  newId(): string {
    return String(++this.#lastId);
  }

  channel(id: string) {
    if (isDirect(id)) return { id, type: 1, recipients: [] };
    const thread = this.threads.get(id);
    const thread_metadata = {
      archived: false,
      locked: false,
      auto_archive_duration: 60,
      archive_timestamp: 0,
    };
    if (thread)
      return {
        id,
        type: 11,
        name: thread.name,
        guild_id: DISCORD.guild,
        parent_id: thread.parent,
        thread_metadata,
      };
    const exists = id === DISCORD.channel || id === DISCORD.otherChannel;
    return exists ? { id, type: 0, name: `channel${id.slice(-1)}`, guild_id: DISCORD.guild } : undefined;
  }

  member(id: string) {
    const roles = this.options.roles[id] ?? [];
    return { user: user(id), roles, joined_at: new Date(0).toISOString(), flags: 0, permissions: "0" };
  }

  message(channel: string, author: ReturnType<typeof user>, content: string, id = this.newId()) {
    const idsAfter = (prefix: string) =>
      [...content.matchAll(new RegExp(`${prefix}(\\d+)>`, "g"))].map(([, its]) => its);
    return {
      id,
      type: 0,
      channel_id: channel,
      ...(isDirect(channel)
        ? { channel_type: 1 }
        : { guild_id: DISCORD.guild, member: { ...this.member(author.id), user: undefined } }),
      author,
      content,
      timestamp: new Date(0).toISOString(),
      mentions: idsAfter("<@!?").map((its) => user(its)),
      mention_roles: idsAfter("<@&"),
      attachments: [],
      embeds: [],
    };
  }
}
