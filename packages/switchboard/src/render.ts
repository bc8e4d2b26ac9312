import type { Mail } from "./messages/inbox.js";
import type { Message, Task } from "./records.js";

// Plain text for a model or a terminal. Whatever a seat wrote is indented or kept to one line, so
// that it cannot pass for a heading and forge its sender.

export const countOf = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const indent = (text: string): string =>
  text.replace(/\r\n|[\r\v\f\u0085\u2028\u2029]/g, "\n").replace(/^/gm, "    ");

export const oneLine = (text: string): string => text.replace(/[\s\u0085]+/g, " ").trim();

export const timeOf = (iso: string): string => `${iso.slice(0, 19)}Z`;

export const linesOr = (lines: readonly string[], whenEmpty: string): string => lines.join("\n") || whenEmpty;

export const addressOf = ({ to, channel }: Message): string =>
  [to, channel && `#${channel}`].filter(Boolean).join(" in ");

export function renderMessage(message: Message | Mail): string {
  const notes = [
    "priority" in message && message.priority,
    "state" in message && message.state === "consumed" && "read",
    "attempts" in message && message.state === "claimed" && message.attempts > 1 && "shown before",
    message.kind !== "message" && message.kind,
    message.threadId !== message.id && `thread ${message.threadId}`,
    message.resolved && "resolved",
    message.archived && "archived",
    ...message.reactions.map(({ emoji, seats }) => `${oneLine(emoji)} ${seats.join(" ")}`),
  ].filter(Boolean);
  const heading = `${timeOf(message.at)} ${message.from} → ${addressOf(message)} [${[message.id, ...notes].join(", ")}]`;
  return `${heading}\n${indent(message.content)}`;
}

export function renderTaskLine(task: Task): string {
  const status = task.heldForPerson ? "held for a person" : task.status;
  const needs =
    task.status === "todo" && task.dependsOn.length > 0 ? `, after ${task.dependsOn.join(" ")}` : "";
  const who = `${task.assigner} → ${task.holder ?? task.assignee ?? "anyone"}`;
  return `${task.id} ${task.priority} ${status} (${who}${needs}): ${oneLine(task.title)}`;
}

export function renderTask(task: Task, { brief = true } = {}): string {
  const result = task.result && `Result: ${task.result}`;
  const details = [brief && task.description, result].flatMap((text) => (text ? indent(text) : []));
  return [renderTaskLine(task), ...details].join("\n");
}
