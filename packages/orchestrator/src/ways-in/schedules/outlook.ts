import { HomieError, listOf } from "@homie/core";
import type { Plan } from "@homie/experiences";
import { chooseRooms } from "../../kai/choosing-rooms.js";
import type { Desk } from "../../kai/desk.js";
import { findMatch } from "../../kai/starting.js";
import type { Request } from "../../request.js";
import { type Outlook, type Schedule, senderOf } from "./schedule.js";

type Asked = Pick<Schedule, "id" | "say" | "room" | "caller">;

export const requestOf = (schedule: Asked): Request => ({
  text: schedule.say,
  room: schedule.room,
  caller: schedule.caller,
  sender: { id: senderOf(schedule) },
  scheduled: true,
});

/** The plan that it would get now; undefined if it names no experience. Throws if it could not be planned. */
export function draftOf(desk: Desk, schedule: Asked): Plan | undefined {
  const request = requestOf(schedule);
  const match = findMatch(desk, request);
  if (!match) return undefined;
  const { rooms, certain } = chooseRooms(desk, match, request);
  if (!certain)
    throw new HomieError(
      "no_room",
      `Nobody will be there to say which room ${match.experience.name} is for. Give it one of: ${listOf(rooms, 20)}.`,
    );
  return desk.planner.draft(match, rooms, request);
}

export const outlookOf = (plan: Plan | undefined, room: string | undefined): Outlook => ({
  title: plan?.title,
  rooms: plan?.rooms ?? (room ? [room] : []),
  wakeUp: plan?.purpose === "wake_up",
  lengthMs: plan?.phases.at(-1)?.startMs ?? 0,
});

/** Follows edits to the library and the home. What cannot be planned now keeps its last outlook. */
export function refreshOutlook(desk: Desk, schedule: Schedule): void {
  try {
    const plan = draftOf(desk, schedule);
    if (plan) Object.assign(schedule, outlookOf(plan, schedule.room));
  } catch (error) {
    if (!(error instanceof HomieError)) throw error;
  }
}

/** An offline device is news each time. Anything else that a home lacks is news once. */
export const isOfflineNote = (lack: string): boolean => /\boffline\b/.test(lack);
