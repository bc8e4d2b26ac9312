import { type Caller, HomieError, listOf } from "@homie/core";
import type { BridgeConfig } from "../../config.js";
import { phoneIdOf } from "../../haptics/config.js";
import { type Entity, listAttribute, type Room } from "../entity.js";
import type { Home } from "../home.js";
import { isGroup, leavesOf } from "./members.js";
import { compileRule, deadNames, type EntityTest, entityIdsIn, inCategories, namesRoom } from "./rules.js";

/** A hidden entity may be named in a hint. A denied one does not exist, as far as any caller can tell. */
type Standing = "usable" | "hidden" | "denied";

// To have Homie watch a lock is not to hand it to agents.
const WATCHING_SECTIONS = ["schedules", "triggers"];
const PUBLIC_DOMAINS = new Set(["weather", "sun"]);

/** Who may see and change what: Home Assistant's exposure, then `homie.yaml`, then the caller's scope. */
export class Policy {
  readonly readOnly: boolean;
  /** Whether locks, doors, valves and scripts need approval. A `guard` rule holds either way. */
  readonly asksApproval: boolean;
  readonly #rules: BridgeConfig["policy"];
  readonly #named: ReadonlySet<string>;
  readonly #allows: EntityTest;
  readonly #denies: EntityTest;
  readonly #guards: EntityTest;
  /** Allowed by entity, label or category. A room or a lone star is too broad to vouch for a script. */
  readonly trusts: EntityTest;
  #cache: { version: number; standings: Map<string, Standing>; fronts?: Map<string, Entity[]> } | undefined;

  constructor(
    private readonly home: Home,
    { policy: rules, sound, scent, haptics, ...otherSections }: BridgeConfig,
  ) {
    this.#rules = rules;
    this.readOnly = rules.read_only;
    this.asksApproval = rules.approvals;
    // The rest of `sound` sets limits, and to quieten a hidden speaker is not to hand it to agents.
    const naming = Object.entries(otherSections).filter(([key]) => !WATCHING_SECTIONS.includes(key));
    this.#named = new Set(
      entityIdsIn([naming, sound.voice, scent.diffusers, Object.keys(haptics.phones).map(phoneIdOf)]),
    );
    this.#allows = compileRule(rules.allow);
    this.#denies = compileRule(rules.deny);
    this.#guards = compileRule(rules.guard);
    const entities = rules.allow.entities.filter((pattern) => /[a-z0-9]/.test(pattern));
    this.trusts = compileRule({ ...rules.allow, entities, rooms: [] });
  }

  canSee(entity: Entity, caller: Caller): boolean {
    return this.#standing(entity) === "usable" && this.inScope(entity, caller);
  }

  /** It may still need approval: that depends on what is asked of it. */
  canWrite(entity: Entity, caller: Caller): boolean {
    return (
      !this.readOnly && !caller.scope.readOnly && this.canSee(entity, caller) && this.isGiven(entity, caller)
    );
  }

  /** The refusal for a caller who may change nothing at all. */
  whyReadOnly({ scope }: Caller): HomieError | undefined {
    if (!this.readOnly && !scope.readOnly) return undefined;
    return new HomieError(
      "read_only",
      this.readOnly
        ? "Homie is read-only. To change devices, take policy.read_only out of homie.yaml."
        : "This token can only read. Ask the owner for one that can change devices.",
    );
  }

  /** Whether it is among the devices that the caller's scope lists for writing, if it lists any. */
  isGiven(entity: Entity, { scope: { entities } }: Caller): boolean {
    if (!entities || entities.includes(entity.id)) return true;
    const given = entities
      .flatMap((id) => this.home.entity(id) ?? [])
      .flatMap((each) => leavesOf(this.home, each));
    const leaves = leavesOf(this.home, entity);
    return leaves.length > 0 && leaves.every((leaf) => given.some(({ id }) => id === leaf.id));
  }

  /** Seen itself, or behind a group that stands for it. */
  canReach(entity: Entity, caller: Caller): boolean {
    if (this.#standing(entity) !== "hidden") return this.canSee(entity, caller);
    const mayBeInScope = !entity.room || this.inScope(entity, caller);
    return mayBeInScope && this.#frontsOf(entity).some((group) => this.canSee(group, caller));
  }

  inScope(entity: Entity, { scope: { categories, rooms } }: Caller): boolean {
    const inRooms =
      !rooms ||
      namesRoom(rooms, entity.room) ||
      PUBLIC_DOMAINS.has(entity.domain) ||
      this.#servesAny(entity, rooms);
    return inRooms && (!categories || inCategories(entity, categories));
  }

  isDenied(entity: Entity): boolean {
    return this.#standing(entity) === "denied";
  }

  /** Whether the caller may learn that it exists, and would see it if it were allowed. */
  isHidden(entity: Entity, caller: Caller): boolean {
    return this.#standing(entity) === "hidden" && this.inScope(entity, caller);
  }

  isGuarded(entity: Entity): boolean {
    const behindGuard = this.#standing(entity) === "hidden" && this.#frontsOf(entity).some(this.#guards);
    return behindGuard || this.#guards(entity);
  }

  /** `fits` is asked first, and of hidden entities too: in a large home a cheap test saves most of the work. */
  visible(caller: Caller, fits: EntityTest = () => true): Entity[] {
    return this.home.entities().filter((entity) => fits(entity) && this.canSee(entity, caller));
  }

  hidden(caller: Caller): Entity[] {
    return this.home.entities().filter((entity) => this.isHidden(entity, caller));
  }

  /** The rooms that the caller may know of. */
  rooms({ scope }: Caller): Room[] {
    return this.home.rooms.filter(
      (room) => !namesRoom(this.#rules.deny.rooms, room) && (!scope.rooms || namesRoom(scope.rooms, room)),
    );
  }

  /** Which entity is hidden and how to allow it. Undefined if it is not hidden, or the caller must not learn of it. */
  whyHidden(entity: Entity, caller: Caller): string | undefined {
    if (!this.isHidden(entity, caller)) return undefined;
    const viaAssist =
      this.#rules.expose === "assist" && entity.exposure !== "unknown"
        ? "expose it to Assist in Home Assistant (Settings, Voice assistants, Expose), or "
        : "";
    return `${entity.name} (${entity.id}) is hidden from agents. To allow it, ${viaAssist}add "policy: {allow: {entities: [${entity.id}]}}" to homie.yaml and restart Homie.`;
  }

  /** `whyHidden` for the first of several hidden entities, then the ids of a few more. */
  whyAllHidden([first, ...others]: readonly Entity[], caller: Caller): string | undefined {
    const hint = first && this.whyHidden(first, caller);
    const ids = others.map((entity) => entity.id);
    return hint && ids.length > 0 ? `${hint} Also hidden: ${listOf(ids, 5)}.` : hint;
  }

  /** Throws `hidden`, or `unknown_target` with nothing that tells a denied entity from an absent one. */
  assertUsable(entity: Entity, caller: Caller): void {
    if (this.canSee(entity, caller)) return;
    const hint = this.whyHidden(entity, caller);
    if (hint) throw new HomieError("hidden", hint);
    throw new HomieError("unknown_target", "There is no such device. Use get_state to see what there is.");
  }

  /** Names in the rules that match nothing in this home. */
  warnings(): string[] {
    return (["allow", "deny", "guard"] as const).flatMap((name) =>
      deadNames(name, this.#rules[name], this.home),
    );
  }

  /** A phone is in no room, and counts as in those that it serves. */
  #servesAny(entity: Entity, names: readonly string[]): boolean {
    if (entity.domain !== "phone") return false;
    const served = listAttribute(entity, "rooms");
    return this.home.rooms.some((room) => served.includes(room.id) && namesRoom(names, room));
  }

  #fresh() {
    const version = this.home.layoutVersion;
    if (this.#cache?.version !== version) this.#cache = { version, standings: new Map() };
    return this.#cache;
  }

  #standing(entity: Entity): Standing {
    const { standings } = this.#fresh();
    let standing = standings.get(entity.id);
    if (!standing) {
      standing = this.#weigh(this.home.entity(entity.id) ?? entity);
      standings.set(entity.id, standing);
    }
    return standing;
  }

  #weigh(entity: Entity): Standing {
    if (this.#denies(entity)) return "denied";
    const { expose } = this.#rules;
    const byDefault =
      expose === "assist" && (entity.exposure === "exposed" || PUBLIC_DOMAINS.has(entity.domain));
    const chosen = expose === "everything" || this.#named.has(entity.id) || this.#allows(entity);
    return byDefault || chosen ? "usable" : "hidden";
  }

  /**
   * People often expose a group in place of its bulbs, and then it stands for them. Where some members
   * are exposed and others are not, the owner drew a line, and the group must not cross it.
   */
  #frontsOf(member: Entity): readonly Entity[] {
    const cache = this.#fresh();
    if (!cache.fronts) {
      cache.fronts = new Map();
      for (const group of this.home.entities().filter(isGroup)) {
        if (this.#standing(group) !== "usable") continue;
        const leaves = leavesOf(this.home, group);
        const inPlaceOfAll = leaves.every(
          (leaf) => leaf.domain === group.domain && this.#standing(leaf) !== "usable",
        );
        if (!inPlaceOfAll && !this.trusts(group)) continue;
        for (const { id } of leaves) cache.fronts.set(id, [...(cache.fronts.get(id) ?? []), group]);
      }
    }
    return cache.fronts.get(member.id) ?? [];
  }
}
