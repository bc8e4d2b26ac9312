import { HomieError } from "@homie/core";
import { OWNER_SEAT } from "../names.js";
import type { Task } from "../records.js";
import { hasEnded } from "./queue.js";

export function checkOpen(task: Task): void {
  if (!hasEnded(task)) return;
  const by = task.holder === undefined ? "" : `, held by ${task.holder}`;
  throw new HomieError(
    "conflict",
    `${task.id} has ended (${task.status}${by}). Make a new task for more work.`,
  );
}

export function checkStatus(task: Task, allowed: readonly Task["status"][], verb: string): void {
  checkOpen(task);
  if (allowed.includes(task.status)) return;
  throw new HomieError(
    "conflict",
    `${task.id} is ${task.status}. Only a task that is ${allowed.join(" or ")} can be ${verb}.`,
  );
}

export function checkHolder(task: Task, actor: string): void {
  checkOpen(task);
  if (task.holder === actor) return;
  throw task.holder === undefined
    ? new HomieError(
        "conflict",
        `Nobody holds ${task.id}; a claim may have expired. Take it with claim_task first.`,
      )
    : new HomieError("forbidden", `${task.id} is held by ${task.holder}, and only its holder can do that.`);
}

/** The assigner and the owner answer for a task; `also` is anyone else who may act here. */
export function checkAssigner(task: Task, actor: string, also?: string): void {
  const allowed = [...new Set([task.assigner, also, OWNER_SEAT])].filter((name) => name !== undefined);
  if (allowed.includes(actor)) return;
  throw new HomieError(
    "forbidden",
    `Only ${allowed.join(" or ")} can do that to ${task.id}. Ask with send_message.`,
  );
}

export function checkClaimable(task: Task, actor: string, unmet: readonly string[]): void {
  checkOpen(task);
  if (task.holder !== undefined) {
    throw new HomieError(
      "already_claimed",
      `${task.id} is held by ${task.holder}. Call claim_task with no id for the next task.`,
    );
  }
  if (task.assignee !== undefined && task.assignee !== actor) {
    throw new HomieError(
      "forbidden",
      `${task.id} is assigned to ${task.assignee}. Call claim_task with no id for the next task.`,
    );
  }
  if (unmet.length > 0) {
    throw new HomieError("conflict", `${task.id} waits for ${unmet.join(", ")}. Claim it once that is done.`);
  }
}
