import { type Caller, HomieError, listOf } from "@homie/core";
import type { Change } from "../../timeline/cue.js";
import type { Entity } from "../entity.js";
import type { Home, ServiceCall } from "../home.js";
import { isGroup, membersOf, sceneMembers } from "./members.js";
import type { Policy } from "./policy.js";
import { type Action, actionOf, isOpaque, openingBy, relayOpening } from "./risk.js";
import { entityIdsIn } from "./rules.js";

/** Why a change needs a person's approval. Each reason completes "It …". */
export interface Concerns {
  /** It unlocks, disarms or opens. Listed even where approvals are off, because no restore may do it. */
  openings: string[];
  /** All that need approval under this policy, openings included. */
  reasons: string[];
}

const ENTITY_KEYS = /(^|_)(entity_ids?|entities|group_members)$/;
const WIDER_TARGETS = ["area_id", "floor_id", "label_id", "device_id"];

const denied = (message: string): HomieError => new HomieError("denied", message);

/** Judges what a change would do, and to which devices, whichever tool asked for it. */
export class Judge {
  constructor(
    private readonly home: Home,
    private readonly policy: Policy,
  ) {}

  /** Throws if policy refuses the change outright. */
  change(entity: Entity, change: Change, caller: Caller): Concerns {
    if (!this.policy.canReach(entity, caller)) this.policy.assertUsable(entity, caller);
    const concerns: Concerns = { openings: [], reasons: [] };
    const call = change.type === "call" ? change.call : undefined;
    this.#weigh(entity, actionOf(change), call?.domain, caller, concerns);
    if (!call) return concerns;

    const named = this.#namedBy(call);
    if (!named.includes(entity) && `${call.domain}.${call.service}` !== entity.id)
      throw denied(
        `${call.domain}.${call.service} does not target ${entity.name}. Use one of the device's own actions.`,
      );
    // To a script these are only variables. To any other service they are more targets.
    const wider = entity.domain !== "script" && WIDER_TARGETS.find((key) => call.data?.[key] !== undefined);
    if (wider || (entity.domain !== "script" && call.data?.entity_id === "all"))
      throw denied(`A call may not widen its target with ${wider || "entity_id"}. Name each device.`);
    for (const other of named) {
      if (other === entity || (other.domain === "tts" && !this.policy.isDenied(other))) continue;
      this.policy.assertUsable(other, caller);
      this.#weigh(other, call, other.domain, caller, concerns);
    }
    return concerns;
  }

  /** The devices that a call from a performer or a restore would open. Throws if it names a denied one. */
  openingsOf(call: ServiceCall): string[] {
    const reached = this.#namedBy(call).flatMap((entity) => [entity, ...membersOf(this.home, entity)]);
    if (reached.some((entity) => this.policy.isDenied(entity)))
      throw denied("It reaches a device that homie.yaml denies, so nothing was sent.");
    return reached.flatMap((entity) => openingBy(entity, call) ?? relayOpening(this.home, entity) ?? []);
  }

  #namedBy({ entityId, domain, data = {} }: ServiceCall): Entity[] {
    const fields = Object.entries(data).filter(([key]) => domain === "script" || ENTITY_KEYS.test(key));
    const ids = new Set(entityIdsIn([entityId, fields.map(([, value]) => value)]));
    return [...ids].flatMap((id) => this.home.entity(id) ?? []);
  }

  #weigh(
    entity: Entity,
    action: Action,
    serviceDomain: string | undefined,
    caller: Caller,
    into: Concerns,
  ): void {
    const { policy, home } = this;
    if (!policy.isGiven(entity, caller))
      throw denied(
        `${entity.name} is not one of your devices. Yours: ${listOf(caller.scope.entities ?? []) || "none"}.`,
      );
    const isScene = entity.domain === "scene";
    const members = isScene ? sceneMembers(home, entity) : membersOf(home, entity);
    const doubt = (about: Entity, reason: string): void => {
      if (policy.asksApproval && !policy.trusts(entity) && !policy.trusts(about)) into.reasons.push(reason);
    };
    if (isOpaque(entity, serviceDomain))
      doubt(entity, `uses ${entity.name}, and Homie cannot tell what that does`);
    if (!members) doubt(entity, `sets the scene ${entity.name}, whose devices Home Assistant does not list`);

    for (const member of members ?? []) {
      const reachable = policy.canReach(member, caller);
      if (!reachable && !policy.isHidden(member, caller))
        throw denied(
          `${entity.name} holds a device that you may not change. Name the devices that you want instead.`,
        );
      if (!reachable && !isGroup(member)) {
        if (isScene) doubt(member, `sets ${member.name} (${member.id}), which is hidden from agents`);
        else
          throw new HomieError(
            "hidden",
            `${entity.name} holds a hidden device. ${policy.whyHidden(member, caller)}`,
          );
      }
      const unlisted = member.domain === "scene" && !sceneMembers(home, member);
      if (isOpaque(member) || unlisted)
        doubt(member, `uses ${member.name}, and Homie cannot tell what that does`);
    }
    for (const device of [entity, ...(members ?? [])]) {
      const opening = openingBy(device, isScene ? undefined : action) ?? relayOpening(home, device);
      if (opening) into.openings.push(opening);
      if (opening && policy.asksApproval) into.reasons.push(opening);
      if (policy.isGuarded(device)) into.reasons.push(`changes ${device.name}, which homie.yaml guards`);
    }
  }
}
