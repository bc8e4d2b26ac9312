import type { HomeBus } from "@homie/mcp";
import type { Desk } from "../kai/desk.js";
import type { Reply, Request } from "../request.js";
import type { Tell } from "./notices.js";

/** What schedules, the house and voice are built on. */
export interface WayIn {
  desk: Desk;
  bus: HomeBus;
  /** Hands a request to Kai. It never rejects. */
  ask(this: void, request: Request): Promise<Reply>;
  tell: Tell;
}
