import { codeOf, seconds, sleep, systemClock } from "@homie/core";
import type { BoardEvent } from "../journal.js";
import { tidyName } from "../names.js";
import type { Message } from "../records.js";
import { indent, renderMessage, renderTaskLine, timeOf } from "../render.js";
import { type Client, toQuery } from "./client.js";
import { print, printJson } from "./output.js";

export interface TailOptions {
  agent?: string;
  channel?: string;
  topics: string;
  lines: string;
  json?: boolean;
}

type Streamed = BoardEvent | { type: "stream.gap"; note: string };

const RECONNECT_AFTER_MS = seconds(2);

function describe(event: Streamed): string {
  if (event.type === "stream.gap") return event.note;
  if ("message" in event) return renderMessage(event.message);
  const start = `${timeOf(event.at)} ${event.type}`;
  if ("task" in event) return `${start} ${renderTaskLine(event.task)}`;
  if ("note" in event) return `${start} ${event.note.seat}\n${indent(event.note.content)}`;
  if ("entry" in event)
    return `${start} ${event.entry.seat} ${event.entry.kind}\n${indent(event.entry.content)}`;
  if ("presence" in event) return `${start} ${event.agent} is ${event.presence}`;
  if ("agent" in event) return `${start} ${event.agent} ${event.messageIds.join(" ")}`;
  return `${start} ${"seat" in event ? event.seat.name : event.group.name}`;
}

async function* framesOf(response: Response): AsyncGenerator<{ id?: string; data?: string }> {
  let pending = "";
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const frames = (pending + text).split("\n\n");
    pending = frames.pop() ?? "";
    const field = (frame: string, name: string): string | undefined =>
      frame
        .split("\n")
        .find((line) => line.startsWith(`${name}: `))
        ?.slice(name.length + 2);
    yield* frames.map((frame) => ({ id: field(frame, "id"), data: field(frame, "data") }));
  }
}

async function recentMessages(
  client: Client,
  { channel, agent, topics, lines }: TailOptions,
): Promise<Message[]> {
  if (lines === "0" || !topics.includes("messages")) return [];
  const response = await client.request(`/chat/messages${toQuery({ channel, agent, limit: lines })}`);
  return ((await response.json()) as { messages: Message[] }).messages;
}

/** Prints the latest messages, then follows until interrupted, through restarts of Homie and missing nothing. */
export async function tail(client: Client, options: TailOptions): Promise<never> {
  const { agent, channel, topics, json } = options;
  const subscribe = (lastEventId?: string): Promise<Response> =>
    client.request(`/events/subscribe${toQuery({ agent, topics, lastEventId })}`);

  // Subscribing first leaves no gap; what both give is printed once.
  let response: Response | undefined = await subscribe();
  const recent = await recentMessages(client, options).catch(async (error: unknown) => {
    await response?.body?.cancel();
    throw error;
  });
  for (const message of recent) {
    if (json) printJson({ at: message.at, topic: "messages", type: "message.sent", message });
    else print(renderMessage(message));
  }
  const isWanted = (event: Streamed): boolean =>
    !("message" in event) ||
    ((channel === undefined || event.message.channel === tidyName(channel)) &&
      !(event.type === "message.sent" && recent.some(({ id }) => id === event.message.id)));

  let lastEventId: string | undefined;
  for (;;) {
    try {
      for await (const { id, data } of framesOf(response ?? (await subscribe(lastEventId)))) {
        lastEventId = id ?? lastEventId;
        const event = data === undefined ? undefined : (JSON.parse(data) as Streamed);
        if (!event || !isWanted(event)) continue;
        if (json) printJson(event);
        else print(describe(event));
      }
    } catch (error) {
      // A broken stream has no code of ours. A refusal, such as of a revoked token, will not mend.
      if (!["not_running", "unavailable", "internal"].includes(codeOf(error))) throw error;
    }
    response = undefined;
    await sleep(systemClock, RECONNECT_AFTER_MS);
  }
}
