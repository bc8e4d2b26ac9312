import { once } from "node:events";
import { codeOf, formatDuration, messageOf, sleep } from "@homie/core";
import {
  Client,
  Events,
  GatewayCloseCodes,
  GatewayIntentBits,
  Options,
  Partials,
  SimpleShardingStrategy,
  type WebSocketOptions,
} from "discord.js";
import type { Parts } from "../../parts.js";
import { allowsAnyone } from "./config.js";
import { retryDelayMs } from "./pacer.js";
import { BAD_TOKEN, type DiscordStatus, NO_INTENT, NOBODY_ALLOWED } from "./status.js";

const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;

export interface Connection {
  token: string;
  /** Called for each new client, before it logs in. */
  attach(this: void, client: Client): void;
  report(this: void, status: DiscordStatus): void;
}

/** Why a client is finished. discord.js mends every other break by itself. */
type Ending = { cause: "token" | "intent" } | { cause: "other"; message: string };

/**
 * A discord.js 14 client that is destroyed between two tries at the gateway goes on trying, and in the
 * end holds a session of its own. Each try first asks for the last session, so that is where it is halted.
 */
const haltingAt =
  (signal: AbortSignal): WebSocketOptions["buildStrategy"] =>
  (manager) => {
    const options = { ...manager.options };
    manager.options.retrieveSessionInfo = (shard) =>
      signal.aborted ? new Promise(() => undefined) : options.retrieveSessionInfo(shard);
    return new SimpleShardingStrategy(manager);
  };

const createClient = ({ settings }: Parts, readsChannels: boolean, signal: AbortSignal): Client =>
  new Client({
    intents: [Guilds, GuildMessages, DirectMessages, ...(readsChannels ? [MessageContent] : [])],
    ws: { buildStrategy: haltingAt(signal) },
    partials: [Partials.Channel],
    allowedMentions: { parse: [], repliedUser: false },
    makeCache: Options.cacheWithLimits({ MessageManager: 0, ReactionManager: 0, PresenceManager: 0 }),
    rest: settings.discordApiUrl ? { api: settings.discordApiUrl } : {},
  });

async function runClient(client: Client, token: string, signal: AbortSignal): Promise<Ending> {
  const closed = once(client, Events.ShardDisconnect, { signal }) as Promise<[{ code: GatewayCloseCodes }]>;
  try {
    const [{ code }] = await Promise.race([closed, client.login(token).then(() => closed)]);
    if (code === GatewayCloseCodes.AuthenticationFailed) return { cause: "token" };
    if (code === GatewayCloseCodes.DisallowedIntents) return { cause: "intent" };
    return { cause: "other", message: `it closed the connection with code ${code}` };
  } catch (error) {
    return codeOf(error) === "TokenInvalid"
      ? { cause: "token" }
      : { cause: "other", message: messageOf(error) };
  }
}

/** Keeps a client logged in until Homie closes or Discord refuses the token. Never rejects. */
export async function stayConnected(parts: Parts, connection: Connection): Promise<void> {
  const { bridge, config, closing } = parts;
  let readsChannels = true;
  let failures = 0;
  while (!closing.aborted) {
    const attempt = new AbortController();
    const signal = AbortSignal.any([closing, attempt.signal]);
    const client = createClient(parts, readsChannels, signal);
    const onReady = (): void => {
      failures = 0;
      const listening = `Listening on Discord as ${client.user?.username}.`;
      const detail = allowsAnyone(config.discord) ? listening : `${listening} ${NOBODY_ALLOWED}`;
      connection.report(
        readsChannels ? { state: "connected", detail } : { state: "limited", detail: NO_INTENT },
      );
    };
    connection.attach(client);
    client.on(Events.ShardReady, onReady).on(Events.ShardResume, onReady);
    client.on(Events.ShardReconnecting, () =>
      connection.report({
        state: "connecting",
        detail: "The connection to Discord broke. Homie is reconnecting.",
      }),
    );
    const ending = await runClient(client, connection.token, signal);
    attempt.abort();
    client.removeAllListeners();
    void client.destroy();
    if (closing.aborted) return;
    if (ending.cause === "token")
      return connection.report({ state: "failed", detail: `${BAD_TOKEN} The rest of Homie runs on.` });
    if (ending.cause === "intent" && readsChannels) {
      readsChannels = false;
      continue;
    }
    failures += 1;
    const why = ending.cause === "other" ? ending.message : "it refused the bot's intents";
    const detail = `Cannot connect to Discord: ${why}. Homie tries again in ${formatDuration(retryDelayMs(failures))}, and the rest of it runs on.`;
    connection.report({ state: "connecting", detail });
    await sleep(bridge.clock, retryDelayMs(failures), closing);
  }
}
