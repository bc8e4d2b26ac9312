import { type Cancel, HomieError, minutes, seconds } from "@homie/core";
import type { Base } from "../base.js";
import { LIMITS } from "../config.js";
import type { Presence } from "../journal.js";
import { OWNER_SEAT } from "../names.js";
import type { Seat } from "../records.js";
import type { Seats } from "./seats.js";

export type AgentStatus = "working" | "parked" | "stopped";

const ACTIVE_WITHIN_MS = minutes(2);
const STORE_EVERY_MS = seconds(30);

/** Who is here: when each seat last called, who is listening, and what Homie's own agents are doing. */
export class Attendance {
  readonly #seenAt = new Map<string, number>();
  readonly #storedAt = new Map<string, number>();
  readonly #listeners = new Map<string, number>();
  readonly #announced = new Map<string, Presence>();

  constructor(
    private readonly base: Base,
    private readonly seats: Seats,
    readonly statusOf: (seat: string) => AgentStatus | undefined,
  ) {
    const sql = "SELECT name, seen_at FROM board_seats WHERE seen_at IS NOT NULL";
    for (const row of base.store.all<{ name: string; seen_at: number }>(sql))
      this.#seenAt.set(row.name, row.seen_at);
    for (const seat of seats.list()) this.#announced.set(seat.name, this.presenceOf(seat));
  }

  touch(seat: string): void {
    if (this.base.journal.closed) return;
    const now = this.base.clock.now();
    this.#seenAt.set(seat, now);
    if (Math.abs(now - (this.#storedAt.get(seat) ?? 0)) >= STORE_EVERY_MS) {
      this.#storedAt.set(seat, now);
      this.base.store.run("UPDATE board_seats SET seen_at = ? WHERE name = ?", now, seat);
    }
    this.#announce(seat, "active");
  }

  /** Counts an open event stream or a waiting call, until it is released. */
  listen(seat: string): Cancel {
    const add = (step: number): void => {
      this.#listeners.set(seat, (this.#listeners.get(seat) ?? 0) + step);
      this.touch(seat);
    };
    const most = seat === OWNER_SEAT ? LIMITS.listenersForOwner : LIMITS.listenersPerSeat;
    if ((this.#listeners.get(seat) ?? 0) >= most) {
      throw new HomieError(
        "rate_limited",
        `${seat} has ${most} streams and waiting calls open, the limit. Close one first.`,
      );
    }
    add(1);
    let open = true;
    return () => {
      if (open) add(-1);
      open = false;
    };
  }

  isListening(seat: string): boolean {
    return (this.#listeners.get(seat) ?? 0) > 0;
  }

  /** In epoch milliseconds. A seat that is listening or working is seen now. */
  seenAt(seat: string): number | undefined {
    const here = this.isListening(seat) || this.statusOf(seat) === "working";
    return here ? this.base.clock.now() : this.#seenAt.get(seat);
  }

  presenceOf(seat: Seat): Presence {
    const { clock, config } = this.base;
    const seenAt = this.seenAt(seat.name);
    if (seenAt !== undefined && clock.now() - seenAt < ACTIVE_WITHIN_MS) return "active";
    const quietMs = clock.now() - (seenAt ?? Date.parse(seat.createdAt));
    return this.statusOf(seat.name) === "parked" || quietMs < config.coldAfterMs ? "idle" : "cold";
  }

  /** Announces those who have gone quiet. */
  review(): void {
    for (const seat of this.seats.list()) {
      if (this.statusOf(seat.name) === "working") this.touch(seat.name);
      else this.#announce(seat.name, this.presenceOf(seat));
    }
  }

  #announce(agent: string, presence: Presence): void {
    if ((this.#announced.get(agent) ?? "idle") === presence) return;
    this.#announced.set(agent, presence);
    const audience = this.seats.list(agent).map((seat) => seat.name);
    this.base.journal.record({ topic: "seats", type: "seat.presence", agent, presence }, audience);
  }
}
