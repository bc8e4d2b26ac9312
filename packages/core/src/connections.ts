import type { Server, Socket } from "node:net";

const holders = new WeakMap<Socket, string>();

/** From now on the connection counts against this name, and not against its address, which a proxy shares out. */
export const attributeConnection = (socket: Socket, name: string): void =>
  void holders.set(socket, `name ${name}`);

/**
 * Keeps a listener to `most` connections by closing the oldest one of whoever holds the most. To refuse the newcomer
 * instead would let one peer keep out everybody's "stop".
 */
export function limitConnections(server: Server, most: number): void {
  const open = new Set<Socket>();
  server.on("connection", (socket) => {
    if (socket.destroyed) return;
    const oldest = open.size >= most ? oldestOfGreediest(open) : undefined;
    if (oldest) open.delete(oldest.destroy());
    holders.set(socket, `address ${socket.remoteAddress}`);
    open.add(socket.once("close", () => open.delete(socket)));
  });
}

function oldestOfGreediest(sockets: Iterable<Socket>): Socket | undefined {
  const shares = new Map<string | undefined, { oldest: Socket; count: number }>();
  for (const socket of sockets) {
    const share = shares.get(holders.get(socket)) ?? { oldest: socket, count: 0 };
    shares.set(holders.get(socket), share);
    share.count += 1;
  }
  return [...shares.values()].sort((a, b) => b.count - a.count)[0]?.oldest;
}
