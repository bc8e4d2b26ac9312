import { messageOf } from "@homie/core";
import type { Desk } from "../../kai/desk.js";
import { draftOf, isOfflineNote } from "./outlook.js";
import type { Schedule } from "./schedule.js";

/** What would spoil a wake-up if it started now, a sentence each. Lasting lacks are noted as known. */
export function wakeUpTroubles(desk: Desk, schedule: Schedule): string[] {
  const { trouble } = desk.bridge.home;
  if (trouble) return [`Home Assistant cannot be reached. ${trouble.message}`];
  try {
    const plan = draftOf(desk, schedule);
    if (!plan) return ['Its experience is gone or does not load; "homie check" says why.'];
    if (plan.briefs.length === 0) return ["It has nothing to play on.", ...plan.leftOut];
    const news = plan.leftOut.filter((lack) => isOfflineNote(lack) || !schedule.knownLacks.includes(lack));
    schedule.knownLacks = plan.leftOut;
    return news;
  } catch (error) {
    return [messageOf(error)];
  }
}
