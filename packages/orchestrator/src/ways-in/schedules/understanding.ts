import type { Understanding } from "../../request.js";
import { type Clerk, makeSchedule } from "./making.js";
import { listSchedules, manageSchedules } from "./managing.js";
import { moveSchedule } from "./moving.js";
import { Questions } from "./questions.js";

/** Requests about schedules. It goes first, or "wake me up in 20 minutes" would be read as naming a room. */
export function scheduleRequests(parts: Omit<Clerk, "ask">): Understanding {
  const questions = new Questions(parts.desk.bridge.clock);
  const clerk = { ...parts, ask: questions.ask };
  return async (request) => {
    // A schedule that could make schedules would never end.
    if (request.scheduled) return undefined;
    return (
      questions.answer(request) ??
      listSchedules(clerk, request) ??
      (await manageSchedules(clerk, request)) ??
      moveSchedule(clerk, request) ??
      makeSchedule(clerk, request)
    );
  };
}
