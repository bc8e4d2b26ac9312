import { formatDuration, seconds } from "@homie/core";
import { type Entity, textAttribute } from "../home/entity.js";
import type { Outcome, Performer } from "./cue.js";
import { leftAlone } from "./failures.js";
import type { LiveCue } from "./live-cue.js";

// Long enough for Homie to restart.
const ONE_OFF_GRACE_MS = seconds(10);
// Whoever asked for it has stopped waiting, and has done it some other way.
const DIRECT_GRACE_MS = seconds(30);

const NEVER_LATE = ["lock", "alarm_control_panel", "valve", "siren"];
const DOORS = ["garage", "gate", "door"];

interface Rules {
  performers: ReadonlyMap<string, Performer>;
  staleAfterMs: number;
}

/** Whether a cue may be sent again, or late. What guards a home never is, whatever the cue says. */
export function isRepeatable({ change }: LiveCue, entity: Entity, { performers }: Rules): boolean {
  const isDoor = entity.domain === "cover" && DOORS.includes(textAttribute(entity, "device_class") ?? "");
  if (isDoor || NEVER_LATE.includes(entity.domain)) return false;
  if (change.type === "perform") return performers.get(change.performer)?.repeatable ?? false;
  return change.type !== "call" || change.repeatable;
}

/** Why a cue should no longer be played, if it should not. A ramp is late only once its end has passed. */
export function tooLate(cue: LiveCue, entity: Entity, nowMs: number, rules: Rules): Outcome | undefined {
  const isRepeat = isRepeatable(cue, entity, rules);
  const isAwaited =
    cue.direct && cue.group === undefined && (cue.change.type === "set" || cue.change.type === "call");
  const graceMs = Math.min(
    rules.staleAfterMs,
    isRepeat ? (isAwaited ? DIRECT_GRACE_MS : rules.staleAfterMs) : ONE_OFF_GRACE_MS,
  );
  const lateMs = nowMs - (isRepeat || cue.status === "playing" ? cue.endsAt : cue.startsAt);
  if (lateMs <= Math.max(graceMs, seconds(2))) return undefined;
  return leftAlone("stale", `It was missed by ${formatDuration(lateMs)}, and was not played.`);
}
