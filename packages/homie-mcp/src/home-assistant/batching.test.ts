import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { expect, it, onTestFinished, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { sendingInBunches } from "./batching.js";

it("sends a turn's first message at once, and all the rest in order before the turn ends", async () => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  const received: string[] = [];
  server.on("connection", (peer) => peer.on("message", (data: Buffer) => received.push(data.toString())));
  await once(server, "listening");
  const socket = sendingInBunches(new WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`));
  onTestFinished(() => {
    socket.terminate();
    server.close();
  });
  await once(socket, "open");

  const messages = Array.from({ length: 60 }, (_, at) => String(at));
  for (const turn of [messages, messages]) {
    const held = turn.map((text) => (socket.send(text), socket.bufferedAmount));
    expect(held[0]).toBe(0);
    expect(held.at(-1)).toBeGreaterThan(0);
    await Promise.resolve();
    expect(socket.bufferedAmount).toBe(0);
  }
  await vi.waitFor(() => expect(received).toEqual([...messages, ...messages]), { timeout: 20_000 });
});
