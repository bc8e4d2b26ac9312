import type { Server } from "node:http";
import { GatewayIntentBits, GatewayOpcodes } from "discord.js";
import { type WebSocket, WebSocketServer } from "ws";
import { DISCORD, user, type World } from "./discord-world.js";

const role = (id: string) => ({
  id,
  name: `role${id.slice(-3)}`,
  permissions: "0",
  position: 0,
  ...(id === DISCORD.botRole && { tags: { bot_id: DISCORD.bot } }),
});

/** The gateway: one session at a time, which can be broken and resumed. */
export function serveGateway(world: World, server: Server, url: string) {
  let session: { socket: WebSocket; intents: number; events: string[] } | undefined;

  function dispatch(t: string, d: unknown): void {
    if (!session) return;
    const event = JSON.stringify({ op: GatewayOpcodes.Dispatch, t, s: session.events.length + 1, d });
    session.events.push(event);
    session.socket.send(event, () => undefined);
  }

  function identify(socket: WebSocket, intents: number): void {
    if (intents & GatewayIntentBits.MessageContent && !world.options.contentIntentAllowed)
      return socket.close(4014, "Disallowed intent(s).");
    session = { socket, intents, events: [] };
    dispatch("READY", {
      v: 10,
      user: user(DISCORD.bot),
      guilds: [{ id: DISCORD.guild, unavailable: true }],
      session_id: "stand-in",
      resume_gateway_url: url,
      application: { id: DISCORD.bot, flags: 0 },
    });
    dispatch("GUILD_CREATE", {
      id: DISCORD.guild,
      name: "Home",
      channels: [DISCORD.channel, DISCORD.otherChannel].map((id) => world.channel(id)),
      threads: [...world.threads.keys()].map((id) => world.channel(id)),
      roles: [...new Set([DISCORD.guild, DISCORD.botRole, ...Object.values(world.options.roles).flat()])].map(
        role,
      ),
      members: [],
    });
  }

  function resume(socket: WebSocket, seen: number): void {
    if (!session) return socket.send(JSON.stringify({ op: GatewayOpcodes.InvalidSession, d: false }));
    session.socket = socket;
    for (const missed of session.events.slice(seen)) socket.send(missed);
    dispatch("RESUMED", {});
  }

  const sockets = new WebSocketServer({
    server,
    verifyClient: (_info, admit) => admit(!world.faults.isGatewayDown, 502),
  });
  sockets.on("connection", (socket) => {
    socket.send(JSON.stringify({ op: GatewayOpcodes.Hello, d: { heartbeat_interval: 41_250 } }));
    socket.on("message", (raw: Buffer) => {
      const { op, d } = JSON.parse(raw.toString());
      if (op === GatewayOpcodes.Heartbeat)
        return socket.send(JSON.stringify({ op: GatewayOpcodes.HeartbeatAck }));
      if (op !== GatewayOpcodes.Identify && op !== GatewayOpcodes.Resume) return;
      if (d.token !== DISCORD.token) return socket.close(4004, "Authentication failed.");
      if (op === GatewayOpcodes.Identify) identify(socket, d.intents);
      else resume(socket, d.seq);
    });
  });

  return {
    dispatch,
    wants: (intent: GatewayIntentBits) => Boolean((session?.intents ?? 0) & intent),
    isListening: () => session !== undefined && session.socket.readyState === session.socket.OPEN,
    connections: () => sockets.clients.size,
    disconnect: (code: number) => session?.socket.close(code),
    close() {
      for (const socket of sockets.clients) socket.terminate();
    },
  };
}
