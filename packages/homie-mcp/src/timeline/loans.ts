import type { Groups, Member } from "./groups.js";
import { byStart, isOverlay, type LiveCue } from "./live-cue.js";
import type { Snapshot } from "./snapshots.js";
import type { World } from "./world.js";

/** Whether its group has borrowed the device, and has yet to give it back. */
export const isOnLoan = ({ borrowed, snapshot, released }: Member): boolean =>
  borrowed === true && snapshot !== undefined && !released;

export const isOwed = (member: Member): boolean => member.group.stopped === true && isOnLoan(member);

const takenAt = ({ snapshot }: Member): number => snapshot?.takenAt ?? 0;

/** The places of the device in groups that go on, and that first found it while it was on this loan. */
export const heirsOf = (groups: Groups, lender: Member): Member[] =>
  groups
    .holding(lender.cue.entityId)
    .filter((other) => !other.group.stopped && other.snapshot && takenAt(other) >= takenAt(lender));

/** Whether a group that goes on has played the device since this one last did. */
export function isTakenLater({ groups, ledger }: World, { cue }: Member): boolean {
  return groups.holding(cue.entityId).some((other) => {
    const { id, stopped, endsWithCues } = other.group;
    const goesOn = !stopped && (!endsWithCues || ledger.list({ group: id }).length > 0);
    return goesOn && other.snapshot !== undefined && byStart(other.cue, cue) > 0;
  });
}

/** The device as it was before this group, and before any loan that is still open. */
export function foundBy(groups: Groups, entityId: string, groupId: string): Snapshot | undefined {
  const places = groups
    .holding(entityId)
    .filter((member) => isOnLoan(member) || (member.group.id === groupId && member.snapshot));
  return places.toSorted((first, second) => takenAt(first) - takenAt(second))[0]?.snapshot;
}

/** Whether the cue is someone's own order, which ends a loan as a change by hand would. */
export const setsForKeeps = (groups: Groups, cue: LiveCue): boolean =>
  !cue.restoring &&
  !cue.borrows &&
  cue.change.type !== "perform" &&
  !isOverlay(cue) &&
  (cue.group === undefined || groups.get(cue.group)?.endsWithCues === true);
