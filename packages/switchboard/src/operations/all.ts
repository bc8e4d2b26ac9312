import { agentOperations } from "./agents.js";
import { inboxOperations } from "./inbox.js";
import { memoryOperations } from "./memory.js";
import { messageOperations } from "./messages.js";
import type { Operation } from "./operation.js";
import { importOperation, ownerOperations } from "./owner.js";
import { taskOperations } from "./tasks.js";

export const OPERATIONS: readonly Operation[] = [
  ...agentOperations,
  ...messageOperations,
  ...inboxOperations,
  ...taskOperations,
  ...memoryOperations,
  ...ownerOperations,
  importOperation,
];
