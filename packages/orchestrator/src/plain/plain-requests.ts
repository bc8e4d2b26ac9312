import type { Desk } from "../kai/desk.js";
import type { Request, Understanding } from "../request.js";
import { Conversations } from "./conversations.js";

export interface PlainRequests extends Understanding {
  /** Whether it is an order that would be carried out with no question. Nothing is touched or remembered. */
  wouldAct: (request: Request) => Promise<boolean>;
}

/** Orders and questions about devices, understood with no model. The language file is read for the first of them. */
export function plainRequests(desk: Desk): PlainRequests {
  const conversations = new Conversations(desk);
  return Object.assign((request: Request) => conversations.understand(request), {
    wouldAct: (request: Request) => conversations.wouldAct(request),
  });
}
