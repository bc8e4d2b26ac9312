import type { ToolAnswer } from "../agents/tool-client.js";
import type { Setting } from "./deeds/deed.js";
import type { Finder } from "./targets/finder.js";

export type Role = "coordinator" | "light" | "sound" | "screen";

/** All that one request is understood and carried out with. */
export interface Scene extends Finder, Setting {
  /** The room that the person is in, if it is known. */
  here?: string;
  /** It may be talk among people. */
  overheard: boolean;
  /** Calls a tool as that agent, within the scope of the person who asked. */
  call(role: Role, tool: string, input: Record<string, unknown>): Promise<ToolAnswer>;
}
