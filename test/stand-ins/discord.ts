import { EventEmitter, once } from "node:events";
import { GatewayIntentBits } from "discord.js";
import { type WebSocket, WebSocketServer } from "ws";
import { z } from "zod";
import { sendJson, serveLoopback } from "./loopback.js";

export const DISCORD = {
  token: "stand-in.bot.token",
  bot: "900000000000000001",
  guild: "900000000000000002",
  channel: "900000000000000003",
  otherChannel: "900000000000000004",
  directChannel: "900000000000000005",
};

const snowflake = z.string().regex(/^\d{17,20}$/);

// The part of `RESTPostAPIChannelMessageJSONBody` that Homie may use, with Discord's limits.
const messageBody = z.strictObject({
  content: z.string().min(1).max(2000),
  tts: z.boolean().optional(),
  enforce_nonce: z.boolean().optional(),
  flags: z.int().optional(),
  allowed_mentions: z
    .strictObject({
      parse: z.array(z.enum(["users", "roles", "everyone"])).optional(),
      replied_user: z.boolean().optional(),
    })
    .optional(),
  message_reference: z
    .strictObject({
      message_id: snowflake,
      channel_id: snowflake.optional(),
      fail_if_not_exists: z.boolean().optional(),
    })
    .optional(),
});

export type SentMessage = z.output<typeof messageBody> & { channel: string };

const user = (id: string, bot = false) => ({
  id,
  username: `user${id.slice(-3)}`,
  discriminator: "0",
  avatar: null,
  bot,
});
const textChannel = (id: string) => ({
  id,
  type: 0,
  name: `channel${id.slice(-1)}`,
  guild_id: DISCORD.guild,
});

/** A stand-in for Discord's gateway and REST API, for the real discord.js client. */
export async function startDiscord({ contentIntentAllowed = true } = {}) {
  const sent: SentMessage[] = [];
  const refused: string[] = [];
  const happened = new EventEmitter();
  let gateway: WebSocket | undefined;
  let intents = 0;
  let sequence = 0;
  let lastId = 910000000000000000n;

  const dispatch = (t: string, d: unknown) => gateway!.send(JSON.stringify({ op: 0, t, s: ++sequence, d }));
  const message = (channel: string, author: object, content: string) => ({
    id: String(++lastId),
    type: 0,
    channel_id: channel,
    ...(channel === DISCORD.directChannel ? { channel_type: 1 } : { guild_id: DISCORD.guild }),
    author,
    content,
    timestamp: new Date(0).toISOString(),
    mentions: content.includes(`<@${DISCORD.bot}>`) ? [user(DISCORD.bot, true)] : [],
    mention_roles: [],
    attachments: [],
    embeds: [],
  });

  const http = await serveLoopback(({ method, url = "", headers }, body, response) => {
    if (headers.authorization !== `Bot ${DISCORD.token}`)
      return sendJson(response, 401, { code: 0, message: "401: Unauthorized" });
    const route = `${method} ${url.replace("/api/v10", "")}`;
    if (route === "GET /gateway/bot") {
      const session_start_limit = { total: 1000, remaining: 1000, reset_after: 0, max_concurrency: 1 };
      return sendJson(response, 200, { url: http.url.replace("http", "ws"), shards: 1, session_start_limit });
    }
    const [, channel, action] = /^POST \/channels\/(\d+)\/(messages|typing)$/.exec(route) ?? [];
    if (action === "typing") return void response.writeHead(204).end();
    const parsed = messageBody.safeParse(body);
    if (!action || !parsed.success) {
      refused.push(`${route}: ${parsed.error?.message}`);
      return sendJson(response, action ? 400 : 404, { code: 50035, message: "Invalid Form Body" });
    }
    sent.push({ ...parsed.data, channel });
    sendJson(response, 200, message(channel, user(DISCORD.bot, true), parsed.data.content));
    happened.emit("sent");
  });

  const sockets = new WebSocketServer({ server: http.server });
  sockets.on("connection", (socket) => {
    socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
    socket.on("message", (raw: Buffer) => {
      const { op, d } = JSON.parse(raw.toString());
      if (op === 1) socket.send(JSON.stringify({ op: 11 }));
      if (op !== 2) return;
      if (d.token !== DISCORD.token) return socket.close(4004, "Authentication failed.");
      if (d.intents & GatewayIntentBits.MessageContent && !contentIntentAllowed)
        return socket.close(4014, "Disallowed intent(s).");
      [gateway, intents] = [socket, d.intents];
      dispatch("READY", {
        v: 10,
        user: user(DISCORD.bot, true),
        guilds: [{ id: DISCORD.guild, unavailable: true }],
        session_id: "stand-in",
        resume_gateway_url: http.url.replace("http", "ws"),
        application: { id: DISCORD.bot, flags: 0 },
      });
      dispatch("GUILD_CREATE", {
        id: DISCORD.guild,
        name: "Home",
        channels: [DISCORD.channel, DISCORD.otherChannel].map(textChannel),
        roles: [],
        members: [],
      });
    });
  });

  return {
    env: { DISCORD_TOKEN: DISCORD.token, DISCORD_API_URL: `${http.url}/api` },
    sent,
    refused,
    isListening: () => gateway !== undefined,
    /** Someone writes. As on Discord, a bot without the right intent gets no event, or no text. */
    write(from: string, content: string, { channel = DISCORD.channel, bot = false } = {}) {
      const direct = channel === DISCORD.directChannel;
      if (!(intents & (direct ? GatewayIntentBits.DirectMessages : GatewayIntentBits.GuildMessages))) return;
      const readable = direct || intents & GatewayIntentBits.MessageContent;
      dispatch("MESSAGE_CREATE", message(channel, user(from, bot), readable ? content : ""));
    },
    /** The bot's message at this place in the order, once it has sent it. */
    async message(index: number): Promise<SentMessage> {
      while (!sent[index]) await once(happened, "sent");
      return sent[index];
    },
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      await http.close();
    },
  };
}
