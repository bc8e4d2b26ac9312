import { HomieError, quote, seconds } from "@homie/core";
import { z } from "zod";
import { type BoardEvent, TOPICS } from "../journal.js";
import { OWNER_SEAT } from "../names.js";
import { fields, subjectOf } from "../operations/operation.js";
import type { Parts } from "../parts.js";

export const subscriptionInput = z.strictObject({
  agent: fields.agent,
  topics: z.array(z.enum(TOPICS)).optional(),
  /** For clients that cannot set the Last-Event-ID header. */
  lastEventId: z.string().max(20).optional(),
});

interface Reader {
  me: string;
  /** Asked before each write, so that revoking a token also ends its streams. */
  isStillAllowed(): boolean;
  signal: AbortSignal;
}

const HEARTBEAT_MS = seconds(20);
const BATCH_EVENTS = 100;

// The audience could name seats behind a fence. With no `event:` line, EventSource's onmessage gets them all.
const toFrame = ({ audience: _audience, ...event }: BoardEvent): string =>
  `id: ${event.id}\ndata: ${JSON.stringify(event)}\n\n`;

const gapFrame = (id: number): string =>
  `id: ${id}\ndata: ${JSON.stringify({ id, type: "stream.gap", note: "Events were missed. Read the current state again." })}\n\n`;

/**
 * Each reader pulls from the journal at its own pace and holds only its place in it, so a slow one
 * costs no memory and delays nobody.
 */
export function eventStream(
  board: Parts,
  input: z.output<typeof subscriptionInput>,
  reader: Reader,
): ReadableStream<Uint8Array> {
  const { journal } = board.base;
  const { me } = reader;
  const { agent, topics, lastEventId } = input;
  const seat = subjectOf({ board, me }, agent);
  const seesAll = me === OWNER_SEAT && agent === undefined;
  const wants = (event: BoardEvent): boolean =>
    (!topics || topics.includes(event.topic)) && (seesAll || event.audience.includes(seat));
  if (lastEventId !== undefined && !/^\d+$/.test(lastEventId)) {
    throw new HomieError(
      "invalid_input",
      `Last-Event-ID ${quote(lastEventId)} is not an event's id. Send the last one you got.`,
    );
  }
  const asked = Number(lastEventId ?? journal.lastId());
  let cursor = Math.min(asked, journal.lastId());

  const stopListening = board.attendance.listen(me);
  const ended = new AbortController();
  const end = (): void => {
    ended.abort();
    stopListening();
    reader.signal.removeEventListener("abort", end);
  };
  reader.signal.addEventListener("abort", end);
  if (reader.signal.aborted) end();

  async function nextFrames(): Promise<string | undefined> {
    const heartbeatAt = board.base.clock.elapsed() + HEARTBEAT_MS;
    while (!ended.signal.aborted && !journal.closed && reader.isStillAllowed()) {
      const events = journal.after(cursor, BATCH_EVENTS);
      const firstId = events[0]?.id ?? cursor + 1;
      const frames =
        (firstId > cursor + 1 ? gapFrame(firstId - 1) : "") + events.filter(wants).map(toFrame).join("");
      cursor = events.at(-1)?.id ?? cursor;
      if (frames) return frames;
      if (events.length === BATCH_EVENTS) continue;
      const ms = heartbeatAt - board.base.clock.elapsed();
      // An id with no data moves the client's place on, past events that were not for it.
      if (ms <= 0) return `id: ${cursor}\n\n`;
      let isPassingOver = true;
      await journal.next(
        (event) => {
          isPassingOver &&= !wants(event);
          if (isPassingOver && event.id === cursor + 1) cursor = event.id;
          return !isPassingOver;
        },
        { ms, signal: ended.signal },
      );
    }
    return undefined;
  }

  let cancelled = false;
  return new ReadableStream<Uint8Array>({
    start: (stream) =>
      stream.enqueue(Buffer.from(asked > cursor ? gapFrame(cursor) : `retry: 2000\nid: ${cursor}\n\n`)),
    async pull(stream) {
      const frames = await nextFrames().catch((error: unknown) => {
        end();
        throw error;
      });
      if (cancelled) return;
      if (frames !== undefined) return stream.enqueue(Buffer.from(frames));
      end();
      stream.close();
    },
    cancel() {
      cancelled = true;
      end();
    },
  });
}
