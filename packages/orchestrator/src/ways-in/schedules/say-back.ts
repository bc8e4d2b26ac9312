import { type Caller, formatDuration, localTime } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import type { Schedule } from "./schedule.js";
import type { Schedules } from "./schedules.js";
import { repeats } from "./when.js";
import { clockText, momentText, scheduleText } from "./wording.js";

/** `It next starts tomorrow at 06:45.` */
export function nextText(bridge: Bridge, schedules: Schedules, schedule: Schedule): string {
  const startMs = schedules.nextStart(schedule);
  if (startMs === undefined) return schedule.paused ? "It is paused." : "It has no other time.";
  if (startMs <= bridge.clock.now()) return "It starts now.";
  return `It ${repeats(schedule.when) ? "next " : ""}starts ${momentText(bridge, startMs)}.`;
}

function describeNew(bridge: Bridge, schedules: Schedules, schedule: Schedule): string {
  const { when, finishes, wakeUp, lengthMs, dueMs = 0 } = schedule;
  const isSaidAlready = !repeats(when) && !finishes && !("time" in when && "sun" in when.time);
  const at = clockText(localTime(dueMs, bridge.home.timeZone).minuteOfDay);
  return [
    `Scheduled: ${scheduleText(bridge, schedule)}${repeats(when) ? "" : ", once"}.`,
    !isSaidAlready && nextText(bridge, schedules, schedule),
    wakeUp &&
      !finishes &&
      lengthMs > 0 &&
      `It starts gently then, and builds for ${formatDuration(lengthMs)}. To have it finish then, say "by ${at}".`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Exactly what was understood, then what the home lacks for it, and any other wake-up in that room. */
export function sayBack(
  bridge: Bridge,
  schedules: Schedules,
  made: readonly Schedule[],
  caller: Caller,
): string {
  const [first] = made;
  const others = schedules
    .visible(caller)
    .filter(
      (other) =>
        first?.wakeUp &&
        other.wakeUp &&
        !other.paused &&
        !made.includes(other) &&
        other.rooms[0] === first.rooms[0],
    );
  return [
    ...made.map((schedule) => describeNew(bridge, schedules, schedule)),
    ...(first?.knownLacks ?? []),
    ...others.slice(0, 3).map((other) => `Also set: ${scheduleText(bridge, other)}.`),
  ].join(" ");
}
