import type { SqlValue } from "@homie/core";
import type { Base } from "../base.js";
import { EVERYONE } from "../names.js";
import type { Message, Seat } from "../records.js";

const PRIORITIES = ["high", "medium", "low"] as const;
const MOST_COUNTED = 1000;
const MOST_UNASKED_ATTEMPTS = 3;

/** A message as one seat's inbox holds it. */
export interface Mail extends Message {
  priority: (typeof PRIORITIES)[number];
  state: "pending" | "claimed" | "consumed";
  /** How often it has been handed over. Above 1, the seat may have acted on it already. */
  attempts: number;
}

interface Row {
  seq: number;
  rank: 0 | 1 | 2;
  state: Mail["state"];
  attempts: number;
  body: string;
}

const UNREAD = "d.state != 'consumed' AND d.archived = 0";
const COLUMNS = "m.seq, d.rank, d.state, d.attempts, m.body";
const JOIN = "CROSS JOIN board_messages m ON m.seq = d.message_seq";
const UNREAD_DELIVERIES = "board_deliveries d INDEXED BY board_deliveries_unread";
const CLAIMED_DELIVERIES = "board_deliveries d INDEXED BY board_deliveries_claimed";

const toMail = ({ body, rank, state, attempts }: Row): Mail => ({
  ...(JSON.parse(body) as Message),
  priority: PRIORITIES[rank],
  state,
  attempts,
});

function rankFor(seat: Seat, { to, channel, mentions }: Message): Row["rank"] {
  if ((to !== undefined && to !== EVERYONE) || mentions.includes(seat.name)) return 0;
  return channel !== undefined && seat.channels.includes(channel) ? 1 : 2;
}

/** Delivery, at least once: mail that is claimed but not acknowledged in time is handed over again. */
export class Inbox {
  constructor(private readonly base: Base) {}

  deliver(seq: number, message: Message, recipients: readonly Seat[]): void {
    for (const seat of recipients) {
      this.base.store.run(
        "INSERT INTO board_deliveries (seat, message_seq, rank, resolved, archived) VALUES (?, ?, ?, ?, ?)",
        seat.name,
        seq,
        rankFor(seat, message),
        Number(message.resolved),
        Number(message.archived),
      );
    }
  }

  /** Claims new mail: unresolved first, then by priority, then oldest first. */
  read(seat: string, limit = 20): Mail[] {
    // A program may look only at what it asked for, so mail that rode on another call is given again.
    return this.#claim(seat, "read", limit, "(d.claimed_by IS NOT 'read' OR d.claimed_at <= ?)");
  }

  /** Claims mail to ride on the result of any tool call. */
  handOver(seat: string, accepts?: (mail: Mail) => boolean, limit = 5): Mail[] {
    const due = `(d.state = 'pending' OR d.claimed_at <= ?) AND d.attempts < ${MOST_UNASKED_ATTEMPTS}`;
    return this.#claim(seat, "call", limit, due, accepts);
  }

  /** Changes nothing. `all` adds consumed and archived mail after the unread, newest first. */
  peek(seat: string, show: "unread" | "all" = "unread", limit = 20): Mail[] {
    const unread = this.#unread(seat, limit, "1");
    if (show === "unread") return unread.map(toMail);
    const sql = `SELECT ${COLUMNS} FROM board_deliveries d ${JOIN}
      WHERE d.seat = ? AND NOT (${UNREAD}) ORDER BY d.message_seq DESC LIMIT ?`;
    return [...unread, ...this.base.store.all<Row>(sql, seat, limit - unread.length)].map(toMail);
  }

  /** Pending mail among the seat's latest, oldest first. A long backlog cannot hide what has just come. */
  newestPending(seat: string): Mail[] {
    const sql = `SELECT ${COLUMNS} FROM (SELECT * FROM board_deliveries WHERE seat = ? ORDER BY message_seq DESC LIMIT 50) d
      ${JOIN} WHERE d.state = 'pending' AND d.archived = 0 ORDER BY d.resolved, d.rank, m.seq`;
    return this.base.store.all<Row>(sql, seat).map(toMail);
  }

  /** Counts up to 1,000. */
  unreadCount(seat: string): number {
    const sql = `SELECT count(*) AS count FROM (SELECT 1 FROM ${UNREAD_DELIVERIES} WHERE d.seat = ? AND ${UNREAD} LIMIT ?)`;
    return this.base.store.get<{ count: number }>(sql, seat, MOST_COUNTED)?.count ?? 0;
  }

  /** What other seats wrote after the message numbered `afterSeq`, and is still unread. */
  unreadSince(seat: string, afterSeq: number, lowest: Mail["priority"]): { count: number; lastSeq: number } {
    const sql = `SELECT count(*) AS count, coalesce(max(m.seq), 0) AS lastSeq FROM board_deliveries d ${JOIN}
      WHERE d.seat = ? AND d.message_seq > ? AND ${UNREAD} AND d.resolved = 0 AND d.rank <= ?
        AND m.kind IN ('message', 'prompt')`;
    return this.base.store.get(sql, seat, afterSeq, PRIORITIES.indexOf(lowest)) ?? { count: 0, lastSeq: 0 };
  }

  /** Consumes mail for good. Returns the ids that were not consumed before. */
  ack(seat: string, ids: readonly string[]): string[] {
    const { store, journal } = this.base;
    const sql = `UPDATE board_deliveries SET state = 'consumed'
      WHERE seat = ? AND message_seq = (SELECT seq FROM board_messages WHERE id = ?) AND state != 'consumed'`;
    return journal.commit(() => {
      const messageIds = ids.filter((id) => store.run(sql, seat, id).changes > 0);
      if (messageIds.length)
        journal.record({ topic: "inbox", type: "inbox.consumed", agent: seat, messageIds }, [seat]);
      return messageIds;
    });
  }

  /** Consumes all that the seat has been handed, or only that of one thread. */
  ackClaimed(seat: string, threadId?: string): string[] {
    const sql = `SELECT m.id FROM ${CLAIMED_DELIVERIES} ${JOIN}
      WHERE d.seat = ? AND d.state = 'claimed' AND m.thread_id = coalesce(?, m.thread_id)`;
    const rows = this.base.store.all<{ id: string }>(sql, seat, threadId ?? null);
    return this.ack(
      seat,
      rows.map((row) => row.id),
    );
  }

  /** Makes the seat's claimed mail pending again at once. */
  release(seat: string): void {
    this.base.store.run(
      `UPDATE board_deliveries INDEXED BY board_deliveries_claimed SET state = 'pending', claimed_by = NULL
       WHERE seat = ? AND state = 'claimed'`,
      seat,
    );
  }

  /** Copies a message's filters to its deliveries, and returns the seats that have one. */
  refile(seq: number, { resolved, archived }: Message): string[] {
    const sql = `UPDATE board_deliveries SET resolved = ?, archived = ?
      WHERE seat IN (SELECT name FROM board_seats) AND message_seq = ? RETURNING seat`;
    return this.base.store
      .all<{ seat: string }>(sql, Number(resolved), Number(archived), seq)
      .map((row) => row.seat);
  }

  #unread(seat: string, limit: number, condition: string, ...values: SqlValue[]): Row[] {
    const sql = `SELECT ${COLUMNS} FROM ${UNREAD_DELIVERIES} ${JOIN}
      WHERE d.seat = ? AND ${UNREAD} AND ${condition} ORDER BY d.resolved, d.rank, d.message_seq LIMIT ?`;
    return this.base.store.all<Row>(sql, seat, ...values, limit);
  }

  #claim(
    seat: string,
    by: "read" | "call",
    limit: number,
    due: string,
    accepts = (_mail: Mail): boolean => true,
  ): Mail[] {
    const { store, clock, config } = this.base;
    const sql = `UPDATE board_deliveries SET state = 'claimed', claimed_by = ?, claimed_at = ?, attempts = attempts + 1
      WHERE seat = ? AND message_seq = ?`;
    return store.transaction(() =>
      this.#unread(seat, limit, due, clock.now() - config.redeliverAfterMs)
        .filter((row) => accepts(toMail(row)))
        .map((row) => {
          store.run(sql, by, clock.now(), seat, row.seq);
          return toMail({ ...row, state: "claimed", attempts: row.attempts + 1 });
        }),
    );
  }
}
