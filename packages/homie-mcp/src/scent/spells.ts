import type { Clock, Store } from "@homie/core";
import type { ScentConfig } from "./config.js";

const MIGRATIONS = ["CREATE TABLE scent_spells (entity_id TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT"];

/** A time for which Homie has a diffuser on. Its moments are in epoch milliseconds. */
export interface Spell {
  since: number;
  until: number;
  /** No call moves `until` past this. */
  latest: number;
  /** The cue group that last set its end. */
  group?: string;
  seenOn?: boolean;
  /** Homie has set the device's own timer. */
  timed?: boolean;
}

interface Account {
  spell?: Spell;
  /** Each counts towards the longest time until `countsUntil`. */
  past: { countsUntil: number; lengthMs: number }[];
}

/** Each diffuser's open spell and its recent ones, written through to the store. */
export class Spells {
  readonly #accounts = new Map<string, Account>();

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly limits: Pick<ScentConfig, "longest" | "rest">,
  ) {
    store.migrate("scent_spells", MIGRATIONS);
    for (const row of store.all<{ entity_id: string; body: string }>("SELECT * FROM scent_spells"))
      this.#accounts.set(row.entity_id, JSON.parse(row.body) as Account);
  }

  get openIds(): string[] {
    return [...this.#accounts.keys()].filter((id) => this.of(id));
  }

  of(id: string): Spell | undefined {
    return this.#accounts.get(id)?.spell;
  }

  /** How long a new spell may last. */
  leftMs(id: string): number {
    return this.#recent(id).reduce((left, { lengthMs }) => Math.max(0, left - lengthMs), this.limits.longest);
  }

  /** How long until no past spell counts. */
  restLeftMs(id: string): number {
    const ends = this.#recent(id).map(({ countsUntil }) => countsUntil - this.clock.now());
    return Math.max(0, ...ends);
  }

  save(id: string, spell: Spell | undefined): void {
    this.#write(id, { spell, past: this.#recent(id) });
  }

  end(id: string, endedAt: number): void {
    const lengthMs = endedAt - (this.of(id)?.since ?? endedAt);
    const { longest, rest } = this.limits;
    const countsUntil = endedAt + Math.max(0, longest - lengthMs) + rest;
    this.#write(id, { past: [...this.#recent(id), { countsUntil, lengthMs }] });
  }

  #recent(id: string): Account["past"] {
    const past = this.#accounts.get(id)?.past ?? [];
    return past.filter(({ countsUntil }) => this.clock.now() < countsUntil);
  }

  #write(id: string, account: Account): void {
    this.#accounts.set(id, account);
    this.store.run("INSERT OR REPLACE INTO scent_spells VALUES (?, ?)", id, JSON.stringify(account));
  }
}
