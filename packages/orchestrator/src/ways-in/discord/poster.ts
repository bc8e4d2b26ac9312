import { newId, shorten } from "@homie/core";
import { maskLinks, redactor } from "@homie/mcp";
import {
  type APIButtonComponentWithCustomId,
  CannotSendMessagesToThisUserErrorCodes,
  ComponentType,
  DiscordAPIError,
  MessageFlags,
  REST,
  RESTJSONErrorCodes,
  type RESTPatchAPIChannelMessageJSONBody,
  type RESTPostAPIChannelMessageJSONBody,
  type RouteLike,
  Routes,
  ThreadAutoArchiveDuration,
} from "discord.js";
import type { Parts } from "../../parts.js";
import { escapeText, splitText } from "./text.js";

const LONGEST_THREAD_NAME = 100;
const PERMISSIONS =
  "Give the bot View Channel, Send Messages, Read Message History, Create Public Threads and Send Messages in Threads there.";
const SHARE_A_SERVER =
  "An owner must share a server with the bot, and allow direct messages from its members.";
const REMEDIES: Record<number | string, string> = {
  [RESTJSONErrorCodes.MissingAccess]: PERMISSIONS,
  [RESTJSONErrorCodes.MissingPermissions]: PERMISSIONS,
  [RESTJSONErrorCodes.UnknownChannel]: "Check the ids under discord.channels in homie.yaml.",
  ...Object.fromEntries(CannotSendMessagesToThisUserErrorCodes.map((code) => [code, SHARE_A_SERVER])),
};

/** What to do in place of a request that Discord refused with this code. */
type Detours = Partial<Record<number | string, () => Promise<string | undefined>>>;

/** A reset token, a block by Discord's proxy (which has no code) and too much haste all say nothing of the request. */
const mayPass = ({ status, code }: DiscordAPIError): boolean =>
  status === 401 ||
  typeof code !== "number" ||
  [RESTJSONErrorCodes.OpeningDirectMessagesTooFast].includes(code);

export interface Post {
  /** Markdown that fits one message. Whatever is not Homie's own wording has been through `Poster.plain`. */
  content: string;
  buttons?: readonly { id: string; label: string; style: APIButtonComponentWithCustomId["style"] }[];
}

export interface Place {
  channel: string;
  replyTo?: string;
}

function toBody({ content, buttons = [] }: Post) {
  const components = buttons.map(
    ({ id, ...button }): APIButtonComponentWithCustomId => ({
      type: ComponentType.Button,
      custom_id: id,
      ...button,
    }),
  );
  return {
    content,
    components: components.length > 0 ? [{ type: ComponentType.ActionRow, components }] : [],
    allowed_mentions: { parse: [], replied_user: false },
    flags: MessageFlags.SuppressEmbeds,
  } satisfies RESTPatchAPIChannelMessageJSONBody;
}

/**
 * Writes to Discord by ids alone, so it needs no gateway and no cache, and waits out rate limits.
 * What Discord refuses is logged once and gives undefined; only what may pass, such as an outage, rejects.
 */
export class Poster {
  readonly #rest: REST;
  readonly #redact: (text: string) => string;
  readonly #warned = new Set<string>();
  readonly #directChannels = new Map<string, string>();

  constructor(
    private readonly parts: Parts,
    token: string,
  ) {
    const { settings, closing } = parts;
    this.#rest = new REST(settings.discordApiUrl ? { api: settings.discordApiUrl } : {}).setToken(token);
    this.#redact = redactor(settings, [settings.anthropicKey, token]);
    closing.addEventListener("abort", () => {
      this.#rest.clearHashSweeper();
      this.#rest.clearHandlerSweeper();
    });
  }

  mask(text: string): string {
    return maskLinks(this.#redact(text));
  }

  /** Any text, made fit to show: secrets masked and markup escaped. */
  plain(text: string): string {
    return escapeText(this.mask(text));
  }

  /** Gives the message's id. */
  send({ channel, replyTo }: Place, post: Post, { quietly = false } = {}): Promise<string | undefined> {
    const body = {
      ...toBody(post),
      flags: MessageFlags.SuppressEmbeds | (quietly ? MessageFlags.SuppressNotifications : 0),
      message_reference: replyTo ? { message_id: replyTo, fail_if_not_exists: false } : undefined,
      // discord.js repeats a request that got no answer, and this keeps that from posting twice.
      nonce: newId("homie"),
      enforce_nonce: true,
    } satisfies RESTPostAPIChannelMessageJSONBody;
    return this.#request("post", Routes.channelMessages(channel), `write in channel ${channel}`, body, {
      [RESTJSONErrorCodes.CannotReplyWithoutPermissionToReadMessageHistory]: () =>
        this.send({ channel }, post, { quietly }),
    });
  }

  /** Text of any length, in as many messages as it needs. */
  async say({ channel, replyTo }: Place, text: string, manner: { quietly?: boolean } = {}): Promise<void> {
    for (const [index, content] of splitText(this.plain(text)).entries())
      await this.send({ channel, replyTo: index === 0 ? replyTo : undefined }, { content }, manner);
  }

  edit(channel: string, message: string, post: Post): Promise<string | undefined> {
    const route = Routes.channelMessage(channel, message);
    const aim = `edit its message in channel ${channel}`;
    return this.#request("patch", route, aim, toBody(post), {
      // A run can outlast the hour after which Discord archives a quiet thread.
      [RESTJSONErrorCodes.InvalidActionOnArchivedThread]: async () =>
        (await this.#request("patch", Routes.channel(channel), aim, { archived: false })) &&
        this.#request("patch", route, aim, toBody(post)),
    });
  }

  openThread(channel: string, message: string, name: string): Promise<string | undefined> {
    const body = {
      name: shorten(name, LONGEST_THREAD_NAME),
      auto_archive_duration: ThreadAutoArchiveDuration.OneHour,
    };
    return this.#request(
      "post",
      Routes.threads(channel, message),
      `open a thread in channel ${channel}`,
      body,
      {
        // A message's thread has the message's id.
        [RESTJSONErrorCodes.ThreadAlreadyCreatedForMessage]: () => Promise.resolve(message),
      },
    );
  }

  async directChannel(user: string): Promise<string | undefined> {
    const channel =
      this.#directChannels.get(user) ??
      (await this.#request("post", Routes.userChannels(), `write to user ${user}`, { recipient_id: user }));
    if (channel) this.#directChannels.set(user, channel);
    return channel;
  }

  async #request(
    method: "post" | "patch",
    route: RouteLike,
    aim: string,
    body: object,
    detours: Detours = {},
  ): Promise<string | undefined> {
    const { bridge, closing } = this.parts;
    try {
      const { id } = (await this.#rest[method](route, { body })) as { id: string };
      // Whoever waits for this would go on to use a store that has closed.
      closing.throwIfAborted();
      return id;
    } catch (error) {
      if (closing.aborted || !(error instanceof DiscordAPIError) || mayPass(error)) throw error;
      const detour = detours[error.code];
      if (detour) return detour();
      const warning = `Discord did not let the bot ${aim}: ${error.message}. ${REMEDIES[error.code] ?? ""}`;
      if (!this.#warned.has(warning)) bridge.logger.warn(warning.trim());
      this.#warned.add(warning);
      return undefined;
    }
  }
}
