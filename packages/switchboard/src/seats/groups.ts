import { HomieError, quote } from "@homie/core";
import { type Base, bodies } from "../base.js";
import { LIMITS } from "../config.js";
import { OWNER_SEAT, parseName, RESERVED_NAMES } from "../names.js";
import type { Group } from "../records.js";
import type { Seats } from "./seats.js";

/** Named lists of seats. A message to a group is private to its members. */
export class Groups {
  constructor(
    private readonly base: Base,
    private readonly seats: Seats,
  ) {}

  /** Makes the group, or replaces its members. */
  set(actor: string, typed: string, members: readonly string[]): Group {
    const name = parseName(typed, "group");
    const before = this.find(name);
    if (RESERVED_NAMES.includes(name) || this.seats.stored(name)) {
      throw new HomieError("conflict", `The name ${quote(name)} is taken. Pick another.`);
    }
    if (before && ![before.createdBy, OWNER_SEAT].includes(actor)) {
      throw new HomieError(
        "forbidden",
        `Only its maker or the owner can change ${quote(name)}. Pick another name.`,
      );
    }
    if (!before && this.#all().length >= LIMITS.groups) {
      throw new HomieError("limit_reached", `There are ${LIMITS.groups} groups, the limit. Reuse one.`);
    }
    const group = {
      name,
      members: [...new Set(members.map((member) => this.seats.get(member, actor).name))],
      createdBy: before?.createdBy ?? actor,
      revision: (before?.revision ?? 0) + 1,
    };
    this.save(group);
    return group;
  }

  find(name: string): Group | undefined {
    return bodies<Group>(this.base.store, "SELECT body FROM board_groups WHERE name = ?", name)[0];
  }

  /** The groups as `asker` sees them: with only the members that it can reach. */
  list(asker: string): Group[] {
    const reachable = new Set(this.seats.list(asker).map((seat) => seat.name));
    return this.#all()
      .map((group) => ({ ...group, members: group.members.filter((member) => reachable.has(member)) }))
      .filter((group) => group.members.length > 0 && reachable.has(group.createdBy));
  }

  save(group: Group): void {
    const { store, journal } = this.base;
    journal.commit(() => {
      store.run("INSERT OR REPLACE INTO board_groups (body) VALUES (?)", JSON.stringify(group));
      journal.record({ topic: "seats", type: "group.saved", group }, [group.createdBy]);
    });
  }

  #all(): Group[] {
    return bodies<Group>(this.base.store, "SELECT body FROM board_groups ORDER BY name");
  }
}
