import type { IncomingMessage, ServerResponse } from "node:http";
import { ApplicationFlags, MessageFlags } from "discord.js";
import { z } from "zod";
import * as bodies from "./discord-bodies.js";
import { DISCORD, directChannelOf, type Exchange, isDirect, user, type World } from "./discord-world.js";
import { sendJson } from "./loopback.js";

const ACKNOWLEDGE_WITHIN_MS = 3000;
const TOKEN_LASTS_MS = 15 * 60_000;
const WRITES_PER_WINDOW = 5;
/** The callback that each type of interaction may get. */
const CALLBACKS = { 2: [5], 3: [5, 6], 4: [8] };

/** `isScripted` marks what the test asked for, as against a mistake of the bot's. */
class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: number,
    message: string,
    readonly isScripted = false,
  ) {
    super(message);
  }
}

function read<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const parsed = schema.safeParse(body);
  if (!parsed.success) throw new Refusal(400, 50035, `Invalid Form Body: ${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

type Route = [pattern: RegExp, handle: (body: unknown, ...ids: string[]) => unknown];

function channelRoutes(world: World, dispatch: (type: string, data: unknown) => void): Route[] {
  const { faults, sent, inThreads, threads } = world;
  function channelCalled(id: string) {
    const channel = world.channel(id);
    if (!channel) throw new Refusal(404, 10003, "Unknown Channel", true);
    if (faults.forbidden.has(id)) throw new Refusal(403, 50013, "Missing Permissions", true);
    return channel;
  }
  function messageCalled(channel: string, id: string) {
    const message = [...sent, ...inThreads].find((its) => its.id === id && its.channel === channel);
    if (!message || faults.deleted.has(id))
      throw new Refusal(404, 10008, "Unknown Message", Boolean(message));
    return message;
  }
  function post(body: unknown, channel: string) {
    channelCalled(channel);
    const fields = read(bodies.messageBody, body);
    if (fields.message_reference && faults.historyForbidden)
      throw new Refusal(400, 160002, "Cannot reply without permission to read message history", true);
    faults.archived.delete(channel);
    const list = threads.has(channel) ? inThreads : sent;
    const repeated = fields.enforce_nonce ? list.find(({ nonce }) => nonce === fields.nonce) : undefined;
    const message = world.message(channel, user(DISCORD.bot), fields.content, repeated?.id);
    if (repeated) return message;
    list.push({ ...fields, id: message.id, channel, versions: [fields.content] });
    dispatch("MESSAGE_CREATE", message);
    return message;
  }
  function edit(body: unknown, channel: string, id: string) {
    if (faults.archived.has(channel)) throw new Refusal(400, 50083, "Thread is archived", true);
    const message = Object.assign(messageCalled(channel, id), read(bodies.editBody, body));
    message.versions.push(message.content);
    return world.message(channel, user(DISCORD.bot), message.content, id);
  }
  function openThread(body: unknown, channel: string, id: string) {
    messageCalled(channel, id);
    if (isDirect(channel) || threads.has(channel)) throw new Refusal(400, 50024, "Wrong channel type");
    if (faults.threadsTaken) threads.set(id, { name: "Someone's thread", parent: channel });
    if (threads.has(id))
      throw new Refusal(
        400,
        160004,
        "A thread has already been created for this message",
        faults.threadsTaken,
      );
    if (faults.threadsForbidden) throw new Refusal(403, 50013, "Missing Permissions", true);
    threads.set(id, { name: read(bodies.threadBody, body).name, parent: channel });
    dispatch("THREAD_CREATE", world.channel(id));
    return world.channel(id);
  }
  function wakeThread(body: unknown, id: string) {
    read(bodies.wakeThreadBody, body);
    faults.archived.delete(id);
    return channelCalled(id);
  }
  function openDirect(body: unknown) {
    const code = faults.directRefusals.shift();
    if (code) throw new Refusal(400, code, "Cannot write to this user", true);
    return world.channel(directChannelOf(read(bodies.directChannelBody, body).recipient_id));
  }
  return [
    [/^PATCH \/channels\/(\d+)$/, wakeThread],
    [/^GET \/channels\/(\d+)$/, (_body, id) => channelCalled(id)],
    [/^POST \/channels\/(\d+)\/typing$/, (_body, id) => void channelCalled(id)],
    [/^POST \/channels\/(\d+)\/messages$/, post],
    [/^PATCH \/channels\/(\d+)\/messages\/(\d+)$/, edit],
    [/^POST \/channels\/(\d+)\/messages\/(\d+)\/threads$/, openThread],
    [/^POST \/users\/@me\/channels$/, openDirect],
  ];
}

function interactionRoutes(world: World): Route[] {
  const ageOf = ({ atMs }: Exchange) => world.options.nowMs() - atMs;
  function acknowledge(body: unknown, id: string, token: string): void {
    const exchange = world.exchanges.find((its) => its.id === id && its.token === token);
    if (exchange?.acknowledged) throw new Refusal(400, 40060, "Interaction has already been acknowledged");
    if (!exchange || ageOf(exchange) > ACKNOWLEDGE_WITHIN_MS)
      throw new Refusal(404, 10062, "Unknown interaction");
    const callback = read(bodies.callbackBody, body);
    if (!CALLBACKS[exchange.type].includes(callback.type))
      throw new Refusal(400, 50035, "Wrong callback type");
    exchange.acknowledged = true;
    exchange.isPrivate = callback.type === 5 && callback.data?.flags === MessageFlags.Ephemeral;
    if (callback.type === 8) exchange.choices = callback.data.choices;
  }
  function answer(token: string, fields: z.output<typeof bodies.followUpBody>, isEdit: boolean) {
    const exchange = world.exchanges.find((its) => its.token === token && its.acknowledged);
    if (!exchange || ageOf(exchange) > TOKEN_LASTS_MS) throw new Refusal(404, 10015, "Unknown Webhook");
    const isPrivate = isEdit ? exchange.isPrivate : Boolean((fields.flags ?? 0) & MessageFlags.Ephemeral);
    exchange.answers.push({ ...fields, isPrivate });
    return world.message(exchange.channel, user(DISCORD.bot), fields.content);
  }
  return [
    [/^POST \/interactions\/(\d+)\/([\w-]+)\/callback$/, acknowledge],
    [
      /^POST \/webhooks\/\d+\/([\w-]+)$/,
      (body, token) => answer(token, read(bodies.followUpBody, body), false),
    ],
    [
      /^PATCH \/webhooks\/\d+\/([\w-]+)\/messages\/@original$/,
      (body, token) => answer(token, read(bodies.answerEditBody, body), true),
    ],
  ];
}

function applicationRoutes(world: World, gatewayUrl: () => string): Route[] {
  const session_start_limit = { total: 1000, remaining: 1000, reset_after: 0, max_concurrency: 1 };
  const flags = world.options.contentIntentAllowed ? ApplicationFlags.GatewayMessageContentLimited : 0;
  return [
    [/^GET \/gateway\/bot$/, () => ({ url: gatewayUrl(), shards: 1, session_start_limit })],
    [
      /^GET \/applications\/@me$/,
      () => ({ id: DISCORD.bot, name: "Homie", flags, approximate_guild_count: 1 }),
    ],
    [/^PUT \/applications\/\d+\/commands$/, (body) => (world.commands = read(bodies.commandsBody, body))],
    [
      /^GET \/guilds\/\d+\/members\/(\d+)$/,
      (_body, id) => {
        if (!world.options.roles[id]) throw new Refusal(404, 10007, "Unknown Member", true);
        return world.member(id);
      },
    ],
  ];
}

/** Counts a write to a channel, and gives Discord's headers for it. `retry-after` means that it is over the limit. */
function rateLimiter({ options, faults, refused }: World) {
  const windows = new Map<string, { endsAt: number; used: number }>();
  return (route: string): Record<string, string> => {
    if (faults.throttled > 0) {
      faults.throttled -= 1;
      return { "retry-after": "0.05", "x-ratelimit-scope": "shared" };
    }
    const [bucket, method] = /^(POST|PATCH) \/channels\/\d+\/messages(?!.*threads)/.exec(route) ?? [];
    if (!bucket) return {};
    const [known, now] = [windows.get(bucket), performance.now()];
    const window = known && known.endsAt > now ? known : { endsAt: now + options.rateWindowMs, used: 0 };
    windows.set(bucket, window);
    const resetAfter = ((window.endsAt - now) / 1000).toFixed(3);
    const isOver = ++window.used > WRITES_PER_WINDOW;
    if (isOver) refused.push(`${route}: over the rate limit`);
    return {
      "x-ratelimit-bucket": method,
      "x-ratelimit-limit": String(WRITES_PER_WINDOW),
      "x-ratelimit-remaining": String(Math.max(0, WRITES_PER_WINDOW - window.used)),
      "x-ratelimit-reset-after": resetAfter,
      ...(isOver && { "retry-after": resetAfter }),
    };
  };
}

export function restHandler(
  world: World,
  gatewayUrl: () => string,
  dispatch: (type: string, data: unknown) => void,
) {
  const routes = [
    ...channelRoutes(world, dispatch),
    ...interactionRoutes(world),
    ...applicationRoutes(world, gatewayUrl),
  ];
  const limit = rateLimiter(world);
  return ({ method, url = "", headers }: IncomingMessage, body: unknown, response: ServerResponse): void => {
    const route = `${method} ${decodeURIComponent(url.replace("/api/v10", "").replace(/\?.*/, ""))}`;
    if (world.faults.isDown) return sendJson(response, 503, { message: "Service Unavailable" });
    if (!headers["user-agent"]?.startsWith("DiscordBot ("))
      return void response.writeHead(403).end("Blocked");
    const isKnown = headers.authorization === `Bot ${DISCORD.token}` && !world.faults.isTokenReset;
    // An interaction's own token stands in for the bot's.
    if (!/^\w+ \/(interactions|webhooks)/.test(route) && !isKnown)
      return sendJson(response, 401, { code: 0, message: "401: Unauthorized" });
    const rate = limit(route);
    if (rate["retry-after"])
      return sendJson(response, 429, { retry_after: Number(rate["retry-after"]), global: false }, rate);
    try {
      const [pattern, handle] = routes.find(([its]) => its.test(route)) ?? [];
      if (!pattern || !handle) throw new Refusal(404, 0, "404: Not Found");
      const result = handle(body, ...pattern.exec(route)!.slice(1));
      if (result === undefined) response.writeHead(204, rate).end();
      else sendJson(response, 200, result, rate);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!error.isScripted) world.refused.push(`${route}: ${error.message}`);
      sendJson(response, error.status, { code: error.code, message: error.message }, rate);
    }
    world.happened.emit("request");
  };
}
