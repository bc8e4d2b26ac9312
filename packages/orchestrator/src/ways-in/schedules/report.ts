import { type Caller, localTime } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import { describeCondition } from "../../home/conditions.js";
import { mayDelete } from "./rights.js";
import { leadMs, type Schedule, type Turn } from "./schedule.js";
import type { ScheduleBook } from "./schedule-book.js";
import { repeats } from "./when.js";
import { scheduleText, whenText } from "./wording.js";

const TIMES_SHOWN = 3;

/** A schedule as the API and `homie schedule` give it. Times are the home's, with their offset. */
export interface ScheduleReport {
  id: string;
  name?: string;
  /** All of it in one line. */
  summary: string;
  say: string;
  /** The experience's name, if `say` names one. */
  title?: string;
  rooms: readonly string[];
  when: string;
  only_when: string[];
  repeats: boolean;
  wake_up: boolean;
  paused: boolean;
  /** Its next start; null if it is paused or has none. */
  next: string | null;
  /** Its next few starts, were it not paused. */
  upcoming: string[];
  skipped: { from: string; until: string }[];
  last?: { due: string; outcome: Turn["outcome"]; note?: string };
  source: Schedule["source"];
  made_by: string;
  may_delete: boolean;
}

export function reportOf(
  bridge: Bridge,
  book: ScheduleBook,
  schedule: Schedule,
  caller: Caller,
): ScheduleReport {
  const { id, name, say, title, rooms, paused, source, dueMs = Infinity } = schedule;
  const iso = (atMs: number): string => localTime(atMs, bridge.home.timeZone).iso;
  const upcoming = book.upcoming(schedule, TIMES_SHOWN).map((atMs) => iso(atMs - leadMs(schedule)));
  const last = book.lastTurn(schedule);
  return {
    id,
    name,
    summary: scheduleText(bridge, schedule),
    say,
    title,
    rooms,
    when: whenText(bridge, schedule),
    only_when: schedule.conditions.map((each) => describeCondition(bridge, each)),
    repeats: repeats(schedule.when),
    wake_up: schedule.wakeUp,
    paused,
    next: paused ? null : (upcoming[0] ?? null),
    upcoming,
    skipped: schedule.skips
      .filter(({ toMs }) => toMs > dueMs)
      .map(({ fromMs, toMs }) => ({ from: iso(fromMs), until: iso(toMs) })),
    last: last && { due: iso(last.dueMs), outcome: last.outcome, note: last.note },
    source,
    made_by: schedule.caller.name,
    may_delete: mayDelete(caller, schedule),
  };
}
