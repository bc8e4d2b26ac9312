export { type SwitchboardConfig, switchboardConfig } from "./config.js";
export { switchboardRoutes } from "./http/routes.js";
export type { BoardEvent } from "./journal.js";
export type { Mail } from "./messages/inbox.js";
export type { Message, Note, Seat, Task, TranscriptEntry } from "./records.js";
export type { AgentControl, Attachment, Cause } from "./seats/agents.js";
export type { AgentStatus } from "./seats/attendance.js";
export { Switchboard, type SwitchboardOptions } from "./switchboard.js";
