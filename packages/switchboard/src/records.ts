import { z } from "zod";
import { LIMITS } from "./config.js";
import { NAME_PATTERN } from "./names.js";

// What the store, the API and the log hold. They are schemas because a log can be imported again.
// `revision` counts a record's changes, so that an import never puts an older form over a newer.

export const ROLES = ["coordinator", "specialist", "member"] as const;
export const TASK_PRIORITIES = ["P0", "P1", "P2", "P3"] as const;
export const TASK_STATUSES = ["todo", "doing", "blocked", "validating", "done", "failed"] as const;
export const ENTRY_KINDS = ["prompt", "reply", "tool_call", "tool_result"] as const;
const RECEIPTS = [
  "claimed",
  "blocked",
  "needs_review",
  "held",
  "resumed",
  "released",
  "done",
  "failed",
] as const;

const name = z.string().regex(NAME_PATTERN);
const id = z.string().regex(/^[\w.:-]{1,80}$/);
const time = z.iso.datetime();
const content = z.string().max(LIMITS.contentLength);
const revision = z.number().int().min(1);

export const seatRecord = z.object({
  name,
  role: z.enum(ROLES),
  description: z.string(),
  teams: z.array(name),
  /** Its subscriptions. */
  channels: z.array(name),
  /** Runs inside Homie, and has no token. */
  builtIn: z.boolean(),
  /** Its finished tasks wait in `validating` until the runtime settles them. */
  validated: z.boolean(),
  removed: z.boolean(),
  createdAt: time,
  revision,
});

export const groupRecord = z.object({ name, members: z.array(name), createdBy: name, revision });

export const messageRecord = z.object({
  id,
  at: time,
  kind: z.enum(["message", "prompt", "task", "receipt", "notice"]),
  from: name,
  /** A seat, a group or `everyone`. Absent on a message to a whole channel. */
  to: name.optional(),
  channel: name.optional(),
  /** The id of the thread's first message. */
  threadId: id,
  content,
  mentions: z.array(name),
  taskId: id.optional(),
  receipt: z.enum(RECEIPTS).optional(),
  reactions: z.array(z.object({ emoji: z.string(), seats: z.array(name) })),
  resolved: z.boolean(),
  archived: z.boolean(),
  revision,
});

export const taskRecord = z.object({
  id,
  title: z.string().max(LIMITS.titleLength),
  description: content,
  priority: z.enum(TASK_PRIORITIES),
  status: z.enum(TASK_STATUSES),
  assigner: name,
  assignee: name.optional(),
  /** Who has the claim, or had it when the task ended. */
  holder: name.optional(),
  dependsOn: z.array(id),
  /** Blocked until a person decides. */
  heldForPerson: z.boolean(),
  /** Why it is blocked, released or failed; else what the holder reported. */
  result: content.optional(),
  expiredClaims: z.number().int(),
  /** The runtime's own. No tool or route sets it. */
  data: z.record(z.string(), z.unknown()).optional(),
  threadId: id.optional(),
  createdAt: time,
  updatedAt: time,
  revision,
});

export const noteRecord = z.object({
  id,
  at: time,
  seat: name,
  author: name,
  content,
  archived: z.boolean(),
  revision,
});

export const entryRecord = z.object({
  id,
  at: time,
  seat: name,
  transcriptId: id,
  kind: z.enum(ENTRY_KINDS),
  tool: z.string().optional(),
  content,
});

export type Seat = z.output<typeof seatRecord>;
export type Group = z.output<typeof groupRecord>;
export type Message = z.output<typeof messageRecord>;
export type Task = z.output<typeof taskRecord>;
export type Note = z.output<typeof noteRecord>;
export type TranscriptEntry = z.output<typeof entryRecord>;
export type Receipt = (typeof RECEIPTS)[number];
