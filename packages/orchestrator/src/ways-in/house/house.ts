import type { WayIn } from "../way-in.js";
import { answerRequestEvents } from "./request-event.js";
import { fireRunEvents } from "./run-events.js";
import { watchTriggers } from "./triggers.js";

/** Lets the house ask for things, and tells it what runs do. Call it once the home is loaded. */
export function connectHouse(way: WayIn): void {
  const { requests, run_events } = way.desk.config.house;
  watchTriggers(way);
  if (requests) answerRequestEvents(way);
  if (run_events) fireRunEvents(way);
}
