import type { DashboardReply } from "@homie/core";
import { createContext } from "preact";

export interface Asking {
  text: string;
  room?: string;
  run?: string;
  speed?: number;
}

/** What opens over the page. */
export type Opened =
  { type: "preview"; text: string } | { type: "room" | "run" | "seat"; id: string } | undefined;

export interface Actions {
  /** Shows the reply, or the failure. Never rejects. */
  post(this: void, path: string, body?: unknown): Promise<DashboardReply>;
  ask(this: void, asking: Asking): Promise<DashboardReply>;
  open(this: void, opened: Opened): void;
}

const noApp = (): never => {
  throw new Error("Actions are given by the app.");
};

export const ActionsContext = createContext<Actions>({ post: noApp, ask: noApp, open: noApp });
