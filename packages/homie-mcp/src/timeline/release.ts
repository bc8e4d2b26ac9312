import { hours } from "@homie/core";
import type { Entity } from "../home/entity.js";
import type { Member } from "./groups.js";
import { byStart, type LiveCue } from "./live-cue.js";

// A cue further off than this belongs to another occasion: switching off at bedtime must not cancel the alarm.
export const SAME_OCCASION_MS = hours(1);
const PUTS_AT_REST = /^(turn_off|lock|close_cover|close_valve|alarm_arm_\w+)$/;

export interface Release {
  cues: LiveCue[];
  members: Member[];
}

/** What a person takes back when they change a device. `cues` are its live ones, `members` its places in groups. */
export function releasedByHand(
  entity: Entity,
  cues: readonly LiveCue[],
  members: readonly Member[],
  nowMs: number,
): Release {
  const groups = new Set(members.flatMap(({ group, snapshot }) => (snapshot ? group.id : [])));
  const isScenery = entity.domain === "light" || entity.domain === "media_player";
  const released = new Set<LiveCue>();
  let occasionEndsAt = nowMs + SAME_OCCASION_MS;
  for (const cue of cues.toSorted(byStart)) {
    const isWaiting = cue.status === "waiting";
    // "Lock the door in ten minutes" is said by someone who is about to unlock it.
    const putsAtRest = cue.change.type === "call" && PUTS_AT_REST.test(cue.change.call.service);
    const isTimer = isWaiting && !isScenery && cue.group === undefined && putsAtRest;
    const isAlarm = isWaiting && cue.purpose !== undefined;
    if (isTimer || isAlarm || cue.startsAt > occasionEndsAt) continue;
    released.add(cue);
    if (cue.group !== undefined) groups.add(cue.group);
    if (cue.change.type === "ramp") occasionEndsAt = Math.max(occasionEndsAt, cue.endsAt + SAME_OCCASION_MS);
  }
  return {
    cues: cues.filter((cue) => released.has(cue) || groups.has(cue.group ?? "")),
    members: members.filter(({ group }) => groups.has(group.id)),
  };
}

/**
 * "Off" counts as a hand for the cues that others made before it. A caller's own stay, so that "off
 * now, on in a minute" works in either order, unless the "off" cuts into their ramp.
 */
export function releasedByOff(
  off: LiveCue,
  entity: Entity,
  cues: readonly LiveCue[],
  members: readonly Member[],
): Release {
  const isGrouped = off.group !== undefined;
  const cutsIn = cues.some(
    (cue) =>
      cue.status === "playing" &&
      cue.group === undefined &&
      cue.endsAt > off.startsAt &&
      cue.change.type !== "set",
  );
  const isOwn = (cue: LiveCue): boolean =>
    cue.group === off.group && (isGrouped || (cue.caller.name === off.caller.name && !cutsIn));
  const others = cues.filter((cue) => cue.order < off.order && !isOwn(cue));
  return releasedByHand(
    entity,
    others,
    members.filter(
      ({ group, cue }) => group.id !== off.group && (cue.order < off.order || cue.status !== "waiting"),
    ),
    off.startsAt,
  );
}
