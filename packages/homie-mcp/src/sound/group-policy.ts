import { type Caller, HomieError } from "@homie/core";
import type { Entity } from "../home/entity.js";
import { membersOf } from "../home/policy/members.js";
import type { ToolContext } from "../tools/context.js";
import { soundingWith } from "./player.js";

/**
 * Sound on one speaker of a group is sound on all of them. The writer judges, and asks approval for,
 * only the devices in `judged`; the rest must be the caller's to use without asking.
 */
export function assertGroupAllowed(
  { home, policy }: Pick<ToolContext, "home" | "policy">,
  speaker: Entity,
  caller: Caller,
  judged: readonly Entity[] = [speaker],
): void {
  const judgedIds = judged.flatMap((one) => [one, ...membersOf(home, one)]).map(({ id }) => id);
  const isBarred = (member: Entity): boolean =>
    !policy.canReach(member, caller) || !policy.isGiven(member, caller) || policy.isGuarded(member);
  // The other speaker is not named: the caller may not know of it.
  if (soundingWith(home, speaker).some((member) => !judgedIds.includes(member.id) && isBarred(member)))
    throw new HomieError(
      "denied",
      `Sound on ${speaker.name} would reach a speaker that you may not use, or that needs approval. Use ungroup_speaker first, or leave it out.`,
    );
}
