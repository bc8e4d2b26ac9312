import type { Desk } from "../kai/desk.js";
import type { Request, Understanding } from "../request.js";
import type { Conversations } from "./conversations.js";

export interface PlainRequests extends Understanding {
  /** Whether it is an order that would be carried out with no question. Nothing is touched or remembered. */
  wouldAct(request: Request): Promise<boolean>;
}

/** Orders and questions about devices, understood with no model. The grammar loads with the first of them. */
export function plainRequests(desk: Desk): PlainRequests {
  let loading: Promise<Conversations> | undefined;
  const load = (): Promise<Conversations> =>
    (loading ??= import("./conversations.js").then(({ Conversations }) => new Conversations(desk)));
  return Object.assign(async (request: Request) => (await load()).understand(request), {
    wouldAct: async (request: Request) => (await load()).wouldAct(request),
  });
}
