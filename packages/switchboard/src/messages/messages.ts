import { HomieError, shorten } from "@homie/core";
import { type Base, bodies, checkText, isoNow, unusedId } from "../base.js";
import { LIMITS } from "../config.js";
import { indexText } from "../memory/search-index.js";
import { OWNER_SEAT } from "../names.js";
import type { RateLimits } from "../rate-limits.js";
import type { Message, Seat } from "../records.js";
import { type Address, type Directory, type Routing, replyAddress, route } from "./addressing.js";
import type { History } from "./history.js";
import type { Inbox } from "./inbox.js";

interface Draft extends Address {
  content: string;
  /** Any message of the thread. With no other address, the reply goes where that one went. */
  threadId?: string;
  kind?: "message" | "prompt";
}

type Contents = Pick<Message, "kind" | "from" | "content" | "taskId" | "receipt"> & { threadId?: string };
type ThreadMarks = Partial<Pick<Message, "resolved" | "archived">>;

interface Parts extends Directory {
  inbox: Inbox;
  history: History;
  limits: RateLimits;
}

/** Writing messages. A message is committed before `send` returns, and is never erased. */
export class Messages {
  constructor(
    private readonly base: Base,
    private readonly parts: Parts,
  ) {}

  /** With no address it goes to #general. */
  send(sender: string, draft: Draft): Message {
    const { seats, history, inbox, limits } = this.parts;
    const from = seats.get(sender).name;
    const content = checkText(draft.content, "content");
    const parent = draft.threadId === undefined ? undefined : history.get(from, draft.threadId);
    const isAddressed = draft.to !== undefined || draft.channel !== undefined;
    const address = parent && !isAddressed ? replyAddress(from, parent, this.parts) : draft;
    const routing = route(from, address, content, this.parts);
    if (routing.to === undefined) this.#checkRoomFor(`#${routing.channel}`);
    limits.message(from);
    if (routing.to !== undefined && routing.to === routing.recipients[0]?.name) limits.turn(from, routing.to);
    else limits.turnIn(routing.to ?? `#${routing.channel}`, from);
    return this.base.journal.commit(() => {
      if (parent) inbox.ackClaimed(from, parent.threadId);
      return this.#write(
        { kind: draft.kind ?? "message", from, content, threadId: parent?.threadId },
        routing,
      );
    });
  }

  /** The switchboard's own mail, such as a receipt. No limit or fence stops it. */
  post(to: string, contents: Contents): Message | undefined {
    const seat = this.parts.seats.find(to);
    const content = shorten(contents.content, LIMITS.contentLength);
    return seat && this.#write({ ...contents, content }, { to, recipients: [seat], mentions: [] });
  }

  react(actor: string, id: string, emoji: string, present = true): Message {
    const message = this.parts.history.get(actor, id);
    const known = message.reactions.some((reaction) => reaction.emoji === emoji);
    const reactions = [...message.reactions, ...(known ? [] : [{ emoji, seats: [] }])]
      .map((reaction) => {
        if (reaction.emoji !== emoji) return reaction;
        const others = reaction.seats.filter((seat) => seat !== actor);
        return { emoji, seats: present ? [...others, actor].sort() : others };
      })
      .filter((reaction) => reaction.seats.length > 0);
    if (reactions.length > LIMITS.reactionsPerMessage) {
      throw new HomieError(
        "limit_reached",
        `A message takes ${LIMITS.reactionsPerMessage} different reactions. Join one.`,
      );
    }
    return this.#change(message, { reactions });
  }

  /** Anyone who sees a thread may resolve it. Archiving hides mail, so it is only for one's own. */
  markThread(actor: string, id: string, marks: ThreadMarks): Message[] {
    const thread = this.parts.history.thread(actor, id);
    const isOwn = ({ from, to }: Message): boolean => [OWNER_SEAT, from, to].includes(actor);
    if (marks.archived !== undefined && !(thread[0] && isOwn(thread[0]))) {
      throw new HomieError(
        "forbidden",
        "Only the owner, or the seat that began a thread or was sent it, can archive it. Resolve it instead.",
      );
    }
    return this.base.journal.commit(() =>
      thread.map((message) =>
        this.#change(message, {
          resolved: marks.resolved ?? message.resolved,
          archived: marks.archived ?? message.archived,
        }),
      ),
    );
  }

  stored(id: string): Message | undefined {
    return bodies<Message>(this.base.store, "SELECT body FROM board_messages WHERE id = ?", id)[0];
  }

  insert(message: Message, recipients: readonly Seat[]): void {
    const { store, journal } = this.base;
    journal.commit(() => {
      const seq = indexText(store, "message", message.content);
      store.run("INSERT INTO board_messages (seq, body) VALUES (?, ?)", seq, JSON.stringify(message));
      this.parts.inbox.deliver(Number(seq), message, recipients);
      store.run(
        `INSERT INTO board_traffic VALUES (?, ?, 1, ?)
         ON CONFLICT DO UPDATE SET messages = messages + 1, last_at = max(last_at, excluded.last_at)`,
        message.from,
        message.to ?? `#${message.channel}`,
        message.at,
      );
      const audience = [message.from, ...recipients.map((seat) => seat.name)];
      journal.record({ topic: "messages", type: "message.sent", message }, audience);
    });
  }

  replace(message: Message): void {
    const { store, journal } = this.base;
    journal.commit(() => {
      const sql = "UPDATE board_messages SET body = ? WHERE id = ? RETURNING seq";
      const seq = store.get<{ seq: number }>(sql, JSON.stringify(message), message.id)?.seq ?? 0;
      const audience = [message.from, ...this.parts.inbox.refile(seq, message)];
      journal.record({ topic: "messages", type: "message.updated", message }, audience);
    });
  }

  #write(
    { kind, from, content, threadId, ...about }: Contents,
    { to, channel, recipients, mentions }: Routing,
  ): Message {
    const id = unusedId(this.base.store, "board_messages", "msg");
    const message: Message = {
      id,
      at: isoNow(this.base.clock),
      kind,
      from,
      to,
      channel,
      threadId: threadId ?? id,
      content,
      mentions,
      ...about,
      reactions: [],
      resolved: false,
      archived: false,
      revision: 1,
    };
    this.insert(message, recipients);
    return message;
  }

  #change(before: Message, changes: Partial<Message>): Message {
    if (JSON.stringify({ ...before, ...changes }) === JSON.stringify(before)) return before;
    const message = { ...before, ...changes, revision: before.revision + 1 };
    this.replace(message);
    return message;
  }

  #checkRoomFor(channel: string): void {
    const { store } = this.base;
    if (store.get("SELECT 1 FROM board_traffic WHERE target = ? LIMIT 1", channel)) return;
    if (
      store.all("SELECT DISTINCT target FROM board_traffic WHERE target GLOB '#*'").length < LIMITS.channels
    )
      return;
    throw new HomieError(
      "limit_reached",
      `There are ${LIMITS.channels} channels, the limit. Use one from list_channels.`,
    );
  }
}
