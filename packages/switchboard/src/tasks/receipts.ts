import { quote, shorten } from "@homie/core";
import type { Messages } from "../messages/messages.js";
import type { Message, Receipt, Task } from "../records.js";

const RECEIPT_WORDS: Record<Receipt, string> = {
  claimed: "Claimed",
  blocked: "Blocked",
  needs_review: "Needs review",
  held: "Held for a person",
  resumed: "Resumed",
  released: "Released",
  done: "Done",
  failed: "Failed",
};

export const nameOf = (task: Task): string => `${task.id} ${quote(task.title)}`;

/** Tells the assignee that the task is ready. The message opens the task's thread. */
export function sendBrief(messages: Messages, task: Task): Message | undefined {
  if (task.assignee === undefined) return undefined;
  const content = `Task ${task.id} (${task.priority}): ${task.title}\n${task.description}`.trimEnd();
  const { assigner: from, id: taskId, threadId } = task;
  return messages.post(task.assignee, { kind: "task", from, content, taskId, threadId });
}

/** Tells the assigner, and whoever had the task, of a change that someone else made. */
export function sendReceipts(
  messages: Messages,
  task: Task,
  receipt: Receipt,
  from: string,
  worker?: string,
): Message[] {
  const result = task.result === undefined ? "" : `\n${shorten(task.result, 2000)}`;
  const content = `${RECEIPT_WORDS[receipt]}: ${nameOf(task)}${result}`;
  const told = [...new Set([task.assigner, worker])]
    .filter((to) => to !== undefined)
    .filter((to) => to !== from);
  const { id: taskId, threadId } = task;
  return told.flatMap(
    (to) => messages.post(to, { kind: "receipt", from, content, taskId, receipt, threadId }) ?? [],
  );
}
