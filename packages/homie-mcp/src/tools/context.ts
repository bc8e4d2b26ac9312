import type { Access } from "../home/policy/access.js";
import type { Parts } from "../parts.js";
import type { Timeline } from "../timeline/timeline.js";

/** What a tool works with. It reads through `policy` and `targets`, and writes only through `writer`. */
export type ToolContext = Parts & { timeline: Timeline } & Omit<Access, "close">;
