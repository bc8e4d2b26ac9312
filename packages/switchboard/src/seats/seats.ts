import { type Caller, didYouMean, HomieError, listOf, quote, type Scope, type Tokens } from "@homie/core";
import { type Base, bodies, isoNow } from "../base.js";
import { LIMITS } from "../config.js";
import { OWNER_SEAT, parseName, RESERVED_NAMES, SYSTEM, tidyName } from "../names.js";
import type { Seat } from "../records.js";

/** An outside seat can talk, but sees and moves no device until the owner says so. */
export const NO_DEVICES: Scope = { readOnly: true, categories: [] };
const DEFAULT_TEAM = "home";

type SeatDetails = Partial<Pick<Seat, "role" | "description" | "teams" | "channels" | "validated">>;
type NewSeat = SeatDetails & { name: string };

const canReach = (from: Seat, to: Seat): boolean =>
  [to.name, OWNER_SEAT].includes(from.name) ||
  to.name === OWNER_SEAT ||
  from.teams.some((team) => to.teams.includes(team));

const withDetails = (seat: Seat, details: SeatDetails): Seat => ({
  ...seat,
  role: details.role ?? seat.role,
  description: details.description ?? seat.description,
  validated: details.validated ?? seat.validated,
  teams: [...new Set(details.teams?.map((team) => parseName(team, "team")) ?? seat.teams)],
  channels: [...new Set(details.channels?.map((channel) => parseName(channel, "channel")) ?? seat.channels)],
});

/** Who exists, and who can reach whom. A removed seat keeps its row, so that its history still reads. */
export class Seats {
  readonly #renewals = new Map<string, number>();

  constructor(
    private readonly base: Base,
    private readonly tokens: Tokens,
  ) {
    if (this.stored(OWNER_SEAT)) return;
    const description = "The person who runs this Homie";
    this.save({ ...this.#blank(OWNER_SEAT), role: "coordinator", description, teams: [], builtIn: true });
  }

  /** Makes or updates a seat that runs inside Homie. What is not given stays as it was. */
  ensure({ name: typed, ...details }: NewSeat): Seat {
    const name = parseName(typed, "seat");
    const before = this.find(name);
    if (before && !before.builtIn) {
      throw new HomieError(
        "conflict",
        `An outside seat is named ${quote(name)}. Rename the agent, or run: homie seat remove ${name}`,
      );
    }
    return this.#change(withDetails(before ?? { ...this.#vacant(name), builtIn: true }, details));
  }

  /** Makes an outside seat. Its token cannot be shown again. */
  add({ name, scope = NO_DEVICES, ...details }: NewSeat & { scope?: Scope }): { seat: Seat; token: string } {
    return this.base.journal.commit(() => {
      const seat = this.#change(withDetails(this.#vacant(parseName(name, "seat")), details));
      return { seat, token: this.tokens.issue({ name: seat.name, kind: "seat", scope }) };
    });
  }

  update(name: string, details: SeatDetails): Seat {
    return this.#change(withDetails(this.get(name), details));
  }

  subscribe(name: string, typed: string, subscribed = true): Seat {
    const channel = parseName(typed, "channel");
    const others = this.get(name).channels.filter((other) => other !== channel);
    if (subscribed && others.length >= LIMITS.listLength) {
      throw new HomieError(
        "limit_reached",
        `A seat can follow ${LIMITS.listLength} channels. Leave one first.`,
      );
    }
    return this.update(name, { channels: subscribed ? [...others, channel].sort() : others });
  }

  /** The old token stops working at once. The scope stays unless another is given. */
  renewToken(name: string, scope?: Scope): { seat: Seat; token: string } {
    return this.base.journal.commit(() => {
      const seat = this.#outside(name);
      const caller: Caller = { name: seat.name, kind: "seat", scope: scope ?? this.scopeOf(seat.name) };
      if (this.hasToken(seat.name)) this.tokens.revoke(seat.name);
      this.#renewals.set(seat.name, (this.#renewals.get(seat.name) ?? 0) + 1);
      return { seat, token: this.tokens.issue(caller) };
    });
  }

  remove(name: string): Seat {
    return this.base.journal.commit(() => {
      const seat = this.#outside(name);
      if (this.hasToken(seat.name)) this.tokens.revoke(seat.name);
      return this.#change({ ...seat, removed: true });
    });
  }

  /** Removes a seat that ran inside Homie. False if the name is an outside seat's, or nobody's. */
  retire(name: string): boolean {
    const seat = this.find(name);
    if (seat?.builtIn) this.#change({ ...seat, removed: true });
    return seat?.builtIn === true;
  }

  /** What work done at this seat's request may touch. Without it, asking a specialist would widen a scope. */
  scopeOf(name: string): Scope {
    if (name === SYSTEM || this.find(name)?.builtIn) return {};
    return this.#token(tidyName(name))?.scope ?? NO_DEVICES;
  }

  hasToken(name: string): boolean {
    return this.#token(name) !== undefined;
  }

  /** For a call that waits: gives a test of whether the token that it came with still holds. */
  watchToken(name: string): () => boolean {
    if (this.find(name)?.builtIn) return () => true;
    const renewals = this.#renewals.get(name);
    return () => this.#renewals.get(name) === renewals && this.hasToken(name);
  }

  /** The seat behind a caller. Clients and people have none. */
  of(caller: Caller): Seat | undefined {
    if (caller.kind === "owner") return this.find(OWNER_SEAT);
    return caller.kind === "seat" && tidyName(caller.name) !== OWNER_SEAT
      ? this.find(caller.name)
      : undefined;
  }

  find(name: string): Seat | undefined {
    const seat = this.stored(tidyName(name));
    return seat?.removed ? undefined : seat;
  }

  /** A seat behind a team's fence is refused in the same words as one that does not exist. */
  get(name: string, asker = OWNER_SEAT): Seat {
    const [seat, from] = [this.find(name), this.stored(asker)];
    if (seat && (!from || canReach(from, seat))) return seat;
    const names = this.list(asker).map((other) => other.name);
    throw new HomieError(
      "not_found",
      `There is no seat named ${quote(name)} within reach.${didYouMean(name, names)} Seats: ${listOf(names, 20)}.`,
    );
  }

  /** The seats that `asker` can reach, itself and the owner included. */
  list(asker = OWNER_SEAT): Seat[] {
    return this.#reachable(asker).filter((seat) => !seat.removed);
  }

  /** Whose open messages and tasks `asker` may read, as a JSON array for SQL. */
  authorsFor(asker: string): string {
    return JSON.stringify(this.#reachable(asker).map((seat) => seat.name));
  }

  stored(name: string): Seat | undefined {
    return bodies<Seat>(this.base.store, "SELECT body FROM board_seats WHERE name = ?", name)[0];
  }

  save(seat: Seat): void {
    const { store, journal } = this.base;
    journal.commit(() => {
      store.run(
        "INSERT INTO board_seats (body) VALUES (?) ON CONFLICT (name) DO UPDATE SET body = excluded.body",
        JSON.stringify(seat),
      );
      const audience = this.list(seat.name).map((other) => other.name);
      journal.record({ topic: "seats", type: "seat.saved", seat }, [seat.name, ...audience]);
    });
  }

  #reachable(asker: string): Seat[] {
    const all = bodies<Seat>(this.base.store, "SELECT body FROM board_seats ORDER BY name");
    const from = all.find((seat) => seat.name === asker);
    return from ? all.filter((seat) => canReach(from, seat)) : asker === SYSTEM ? all : [];
  }

  #change(wanted: Seat): Seat {
    const before = this.stored(wanted.name);
    if (JSON.stringify(before) === JSON.stringify(wanted)) return wanted;
    const seat = { ...wanted, revision: (before?.revision ?? 0) + 1 };
    this.save(seat);
    return seat;
  }

  #blank(name: string): Seat {
    return {
      name,
      role: "member",
      description: "",
      teams: [DEFAULT_TEAM],
      channels: [],
      builtIn: false,
      validated: false,
      removed: false,
      createdAt: isoNow(this.base.clock),
      revision: 1,
    };
  }

  #vacant(name: string): Seat {
    const isGroup = this.base.store.get("SELECT 1 FROM board_groups WHERE name = ?", name);
    if (RESERVED_NAMES.includes(name) || isGroup || this.find(name)) {
      throw new HomieError("conflict", `The name ${quote(name)} is taken. Pick another.`);
    }
    if (this.list().length >= LIMITS.seats) {
      throw new HomieError("limit_reached", `There are ${LIMITS.seats} seats, the limit. Remove one first.`);
    }
    return this.#blank(name);
  }

  #outside(name: string): Seat {
    const seat = this.get(name);
    if (!seat.builtIn) return seat;
    throw new HomieError(
      "conflict",
      `${seat.name} is part of Homie: it has no seat token and cannot be removed.`,
    );
  }

  #token(name: string): Caller | undefined {
    return this.tokens.list().find((caller) => caller.kind === "seat" && caller.name === name);
  }
}
