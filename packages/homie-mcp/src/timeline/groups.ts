import { type Clock, days, type Store } from "@homie/core";
import { RETENTION } from "./limits.js";
import type { LiveCue } from "./live-cue.js";
import { isOnLoan } from "./loans.js";
import type { Snapshot } from "./snapshots.js";

const MIGRATIONS = [
  `CREATE TABLE cue_groups (id TEXT PRIMARY KEY, used_at INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
   CREATE TABLE cue_group_members (
     cue_group TEXT NOT NULL REFERENCES cue_groups ON DELETE CASCADE, entity_id TEXT NOT NULL, body TEXT NOT NULL,
     PRIMARY KEY (cue_group, entity_id)
   ) STRICT`,
];

// When a group was last used decides only when it is forgotten.
const USE_PRECISION_MS = 60_000;
// A group that still has a borrowed device is kept longer than others, as Homie may have been off for weeks.
const LONGEST_LOAN_MS = days(30);

/** A device's place in a group. It keeps it between cues. */
export interface Member {
  group: Group;
  /** The latest to start, or before any has, the first accepted. */
  cue: LiveCue;
  /** Taken as its first cue starts, and gone once it is restored. */
  snapshot?: Snapshot;
  released?: boolean;
  /** It goes back to its snapshot when the group is stopped. */
  borrowed?: boolean;
  /** Its latest performance failed, so its volume must not rise. */
  silent?: boolean;
  /** By performer, the latest cue that is still the device's latest. */
  performed: Record<string, LiveCue>;
}

export interface Group {
  id: string;
  pausedAt?: number;
  stopped?: boolean;
  /** It has had a cue whose purpose is security. */
  secures?: boolean;
  /** Nobody will stop it, so it lets go of a device when the device's last cue ends. */
  endsWithCues?: boolean;
  members: Map<string, Member>;
}

/** Cue groups and their members, written through to the store. */
export class Groups {
  readonly #groups = new Map<string, Group>();
  readonly #usedAt = new WeakMap<Group, number>();

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {
    store.migrate("cue_groups", MIGRATIONS);
    for (const { id, body } of store.all<{ id: string; body: string }>("SELECT id, body FROM cue_groups"))
      this.#groups.set(id, { ...(JSON.parse(body) as Group), members: new Map() });
    for (const row of store.all<{ cue_group: string; entity_id: string; body: string }>(
      "SELECT * FROM cue_group_members",
    )) {
      const group = this.#groups.get(row.cue_group);
      group?.members.set(row.entity_id, { ...(JSON.parse(row.body) as Member), group });
    }
  }

  get(id: string | undefined): Group | undefined {
    return id === undefined ? undefined : this.#groups.get(id);
  }

  /** Makes the group if it is new, since a stop or a pause can overtake its first cue. */
  update(id: string, change: Partial<Omit<Group, "id" | "members">> = {}): Group {
    const group = Object.assign(this.get(id) ?? { id, members: new Map() }, change);
    this.store.run(
      "INSERT INTO cue_groups VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET used_at = ?2, body = ?3",
      id,
      Math.round(this.clock.now()),
      JSON.stringify({ ...group, members: undefined }),
    );
    this.#groups.set(id, group);
    this.#usedAt.set(group, this.clock.now());
    return group;
  }

  memberOf(cue: LiveCue): Member | undefined {
    return this.get(cue.group)?.members.get(cue.entityId);
  }

  members(): Member[] {
    return [...this.#groups.values()].flatMap((group) => [...group.members.values()]);
  }

  /** The device's places in the groups that it has not been released from. */
  holding(entityId: string): Member[] {
    const members: Member[] = [];
    for (const group of this.#groups.values()) {
      const member = group.members.get(entityId);
      if (member && !member.released) members.push(member);
    }
    return members;
  }

  save(member: Member): void {
    const { group, cue } = member;
    group.members.set(cue.entityId, member);
    const usedAt = this.#usedAt.get(group) ?? Number.NEGATIVE_INFINITY;
    if (Math.abs(this.clock.now() - usedAt) > USE_PRECISION_MS) this.update(group.id);
    // A call's data can hold an alarm's code, and only the ledger needs it.
    const { change } = cue;
    const told = change.type === "call" ? { ...change, call: { ...change.call, data: undefined } } : change;
    const body = JSON.stringify({ ...member, cue: { ...cue, change: told }, group: undefined });
    this.store.run("INSERT OR REPLACE INTO cue_group_members VALUES (?, ?, ?)", group.id, cue.entityId, body);
  }

  /** Forgets groups that have long had no cue, and returns their devices. */
  prune(isPlaying: (id: string) => boolean): string[] {
    const old = this.store.all<{ id: string; used_at: number }>(
      "SELECT id, used_at FROM cue_groups WHERE used_at < ?",
      this.clock.now() - RETENTION.groupsMs,
    );
    return old.flatMap(({ id, used_at: usedAt }) => {
      const members = [...(this.get(id)?.members.values() ?? [])];
      const hasLoans = members.some(isOnLoan) && this.clock.now() - usedAt < LONGEST_LOAN_MS;
      if (hasLoans || isPlaying(id)) return [];
      const entityIds = members.map(({ cue }) => cue.entityId);
      this.#groups.delete(id);
      this.store.history.retire("cue_group_members", "cue_group = ?", id);
      this.store.history.retire("cue_groups", "id = ?", id);
      return entityIds;
    });
  }
}
