import { HomieError, quote, type SqlValue } from "@homie/core";
import { type Base, bodies } from "../base.js";
import { EVERYONE, OWNER_SEAT, parseName } from "../names.js";
import type { Message } from "../records.js";
import type { Seats } from "../seats/seats.js";

interface MessageFilter {
  channel?: string;
  /** Any message of the thread. */
  threadId?: string;
  /** The direct messages between two seats, both ways. */
  between?: readonly string[];
  resolved?: boolean;
  /** Archived messages are left out unless this is true, and then they alone are listed. */
  archived?: boolean;
  /** Message ids, for paging. */
  before?: string;
  after?: string;
  limit?: number;
}

interface Traffic {
  from: string;
  /** A seat, a group, `everyone` or `#channel`. */
  to: string;
  messages: number;
  lastAt: string;
}

export interface Condition {
  sql: string;
  values: SqlValue[];
}

/** Reading messages back. Every query here goes through `visibleTo`. */
export class History {
  constructor(
    private readonly base: Base,
    private readonly seats: Seats,
  ) {}

  /** On `board_messages m`: what the seat wrote, was sent, or a teammate said in the open. */
  visibleTo(viewer: string): Condition {
    if (viewer === OWNER_SEAT) return { sql: "1", values: [] };
    return {
      sql: `(m.sender = ? OR m.recipient = ?
        OR (coalesce(m.recipient, '${EVERYONE}') = '${EVERYONE}' AND m.sender IN (SELECT value FROM json_each(?)))
        OR ((m.recipient IS NULL OR m.recipient NOT IN (SELECT +name FROM board_seats))
          AND EXISTS (SELECT 1 FROM board_deliveries d WHERE d.seat = ? AND d.message_seq = m.seq)))`,
      values: [viewer, viewer, this.seats.authorsFor(viewer), viewer],
    };
  }

  /** Selects the `seq` of every message that the seat may see, and some more, from indexes alone. */
  withinReach(viewer: string): Condition {
    return {
      sql: `SELECT message_seq FROM board_deliveries WHERE seat = ?
        UNION ALL SELECT seq FROM board_messages WHERE recipient = ?
        UNION ALL SELECT seq FROM board_messages WHERE sender IN (SELECT value FROM json_each(?) UNION SELECT ?)`,
      values: [viewer, viewer, this.seats.authorsFor(viewer), viewer],
    };
  }

  get(viewer: string, id: string): Message {
    const [message] = this.#select(viewer, [{ sql: "m.id = ?", values: [id] }], "ASC", 1);
    if (message) return message;
    throw new HomieError(
      "not_found",
      `There is no message ${quote(id)} for you. Take an id from read_inbox or read_messages.`,
    );
  }

  /** Oldest first. The newest `limit`, or with `after` the first that follow it. */
  list(viewer: string, filter: MessageFilter = {}): Message[] {
    const { channel, threadId, between, resolved, archived = false, before, after, limit = 50 } = filter;
    const conditions: Condition[] = [{ sql: "m.archived = ?", values: [Number(archived)] }];
    const where = (sql: string, ...values: SqlValue[]): number => conditions.push({ sql, values });
    const seqOfId = "(SELECT seq FROM board_messages WHERE id = ?)";
    if (channel !== undefined) where("m.channel = ?", parseName(channel, "channel"));
    if (threadId !== undefined) where("m.thread_id = ?", this.get(viewer, threadId).threadId);
    if (resolved !== undefined) where("m.resolved = ?", Number(resolved));
    if (before !== undefined) where(`m.seq < ${seqOfId}`, this.get(viewer, before).id);
    if (after !== undefined) where(`m.seq > ${seqOfId}`, this.get(viewer, after).id);
    if (between) {
      const [first = viewer, second = viewer] = between.map((name) => this.#seatName(name, viewer));
      where("min(m.sender, m.recipient) = min(?, ?)", first, second);
      where("max(m.sender, m.recipient) = max(?, ?)", first, second);
    }
    return after === undefined
      ? this.#select(viewer, conditions, "DESC", limit).reverse()
      : this.#select(viewer, conditions, "ASC", limit);
  }

  /** The whole thread that holds the message, archived or not. */
  thread(viewer: string, id: string): Message[] {
    return this.#select(
      viewer,
      [{ sql: "m.thread_id = ?", values: [this.get(viewer, id).threadId] }],
      "ASC",
      -1,
    );
  }

  /** Who talks to whom, busiest first. A seat is not shown who else writes directly to whom. */
  traffic(viewer: string): Traffic[] {
    const authors = new Set(JSON.parse(this.seats.authorsFor(viewer)) as string[]);
    const isOpen = ({ from, to }: Traffic): boolean =>
      authors.has(from) && (to === EVERYONE || to.startsWith("#"));
    return this.base.store
      .all<Traffic>(
        `SELECT sender AS "from", target AS "to", messages, last_at AS lastAt FROM board_traffic
         ORDER BY messages DESC, sender, target`,
      )
      .filter((row) => [OWNER_SEAT, row.from, row.to].includes(viewer) || isOpen(row));
  }

  /** The owner may also name a removed seat. */
  #seatName(name: string, viewer: string): string {
    const past = viewer === OWNER_SEAT ? this.seats.stored(parseName(name, "seat")) : undefined;
    return (past ?? this.seats.get(name, viewer)).name;
  }

  #select(viewer: string, wanted: Condition[], order: "ASC" | "DESC", limit: number): Message[] {
    const conditions = [...wanted, this.visibleTo(viewer)];
    const where = conditions.map(({ sql }) => sql).join(" AND ");
    const sql = `SELECT body FROM board_messages m WHERE ${where} ORDER BY m.seq ${order} LIMIT ?`;
    return bodies<Message>(this.base.store, sql, ...conditions.flatMap(({ values }) => values), limit);
  }
}
