import { BlockList, createServer, isIPv6, type Socket } from "node:net";
import { type Cancel, limitConnections, messageOf, seconds } from "@homie/core";
import { VERSION } from "@homie/mcp";
import { z } from "zod";
import type { WayIn } from "../way-in.js";
import { type Frame, FrameReader, writeFrame } from "./frames.js";
import { toRequest } from "./hearing.js";
import { speakable } from "./speech.js";

export const MOST_CONNECTIONS = 32;
// Home Assistant connects for each sentence, and sends it at once.
export const IDLE_MS = seconds(15);

const ABOUT = {
  name: "Homie",
  description: "Experiences, schedules and device commands",
  attribution: { name: "Homie", url: "" },
  installed: true,
  version: VERSION,
};
// With no languages listed it is offered for all, which is right for a home that has a model.
const INFO: Frame = {
  type: "info",
  data: { handle: [{ ...ABOUT, models: [{ ...ABOUT, languages: [] }], supports_home_control: true }] },
};

const id = z.string().max(255).optional().catch(undefined);
const transcript = z.object({
  text: z.string().catch(""),
  context: z.object({ conversation_id: id, device_id: id, satellite_id: id }).catch({}),
});

async function answer(way: WayIn, { type, data }: Frame): Promise<Frame | undefined> {
  if (type === "describe") return INFO;
  if (type === "ping") return { type: "pong", data: { text: data.text } };
  if (type !== "transcript") return undefined;
  const { text, context } = transcript.parse(data);
  const utterance = { text, deviceId: context.device_id, satelliteId: context.satellite_id };
  const reply = await way.ask(await toRequest(way, utterance, context.conversation_id));
  const speech = speakable(reply, way.desk.book.get(reply.run ?? ""));
  return reply.outcome === "refused" || reply.outcome === "failed"
    ? { type: "not-handled", data: { text: speech } }
    : { type: "handled", data: { text: speech, continue_conversation: reply.outcome === "question" } };
}

async function converse(way: WayIn, socket: Socket): Promise<void> {
  const { clock, logger } = way.desk.bridge;
  const reader = new FrameReader();
  const awaitMore = (): Cancel => clock.after(IDLE_MS, () => socket.destroy());
  let cancelIdle = awaitMore();
  try {
    // Nothing more is read until an answer is written, so a peer cannot pile up work or memory.
    for await (const chunk of socket) {
      for (const frame of reader.push(chunk as Buffer)) {
        cancelIdle();
        const answered = await answer(way, frame);
        cancelIdle = awaitMore();
        if (socket.destroyed) return;
        if (answered) await new Promise((written) => socket.write(writeFrame(answered), written));
      }
    }
  } catch (error) {
    logger.debug(`A Wyoming connection ended. ${messageOf(error)}`);
  } finally {
    cancelIdle();
    socket.destroy();
  }
}

const familyOf = (address: string): "ipv4" | "ipv6" => (isIPv6(address) ? "ipv6" : "ipv4");

/** Serves Homie as a Wyoming `handle` service until it closes. If it cannot listen, the rest runs on. */
export function serveWyoming(way: WayIn): void {
  const { bridge, config, closing } = way.desk;
  const { host, port, allow_from } = config.voice;
  const allowed = new BlockList();
  for (const address of allow_from ?? []) allowed.addAddress(address, familyOf(address));
  const sockets = new Set<Socket>();

  // Half open, so that a peer which has finished writing still gets its answer.
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    const peer = socket.remoteAddress;
    if (!peer || (allow_from && !allowed.check(peer, familyOf(peer)))) return void socket.destroy();
    sockets.add(socket);
    void converse(way, socket).finally(() => sockets.delete(socket));
  });
  limitConnections(server, MOST_CONNECTIONS);
  server.on("error", (error) =>
    way.tell(
      `Voice cannot listen on ${host} port ${port}: ${messageOf(error)}. Change voice.host or voice.port in homie.yaml.`,
    ),
  );
  server.listen({ host, port, signal: closing }, () => {
    bridge.logger.info(`Voice listens for Wyoming on ${host} port ${port}.`);
    if (!allow_from && !/^(127\.|::1$)/.test(host))
      bridge.logger.warn(
        "Wyoming has no login, so anything on the network can speak to Homie. Set voice.allow_from to Home Assistant's address.",
      );
  });
  closing.addEventListener("abort", () => {
    for (const socket of sockets) socket.destroy();
  });
}
