import { type Base, checkText, isoNow } from "../base.js";
import type { Inbox } from "../messages/inbox.js";
import type { Messages } from "../messages/messages.js";
import { SYSTEM } from "../names.js";
import type { Receipt, Task } from "../records.js";
import type { TaskQueue } from "./queue.js";
import { sendBrief, sendReceipts } from "./receipts.js";

/** What follows from a change that has been allowed: the new form, the mail, and the tasks that waited. */
export class Steps {
  constructor(
    private readonly base: Base,
    private readonly queue: TaskQueue,
    private readonly parts: { messages: Messages; inbox: Inbox },
  ) {}

  briefed(task: Task): Task {
    const brief = this.queue.unmet(task).length === 0 ? sendBrief(this.parts.messages, task) : undefined;
    return brief ? { ...task, threadId: brief.threadId } : task;
  }

  save(before: Task, change: Receipt | "updated", changes: Partial<Task>): Task {
    if (changes.result?.trim()) checkText(changes.result, "result");
    const task = { ...before, ...changes, updatedAt: isoNow(this.base.clock), revision: before.revision + 1 };
    this.queue.save(task, change, before);
    return task;
  }

  move(before: Task, receipt: Receipt, actor: string, changes: Partial<Task>): Task {
    const task = this.save(before, receipt, { heldForPerson: false, ...changes });
    // A seat that said "done" need not be woken to hear that it was.
    const worker = receipt === "done" && actor === SYSTEM ? undefined : before.holder;
    const sent = sendReceipts(this.parts.messages, task, receipt, actor, worker).map(({ id }) => id);
    // The runtime follows its own tasks by events. Mere progress wakes nobody, and would pile up unread.
    if (task.data && (receipt === "claimed" || receipt === "resumed"))
      this.parts.inbox.ack(task.assigner, sent);
    return task;
  }

  requeue(before: Task, actor: string, changes: Partial<Task>): Task {
    const wanted = { ...before, ...changes, status: "todo", holder: undefined } as const;
    return this.move(before, "released", actor, { ...this.briefed(wanted), heldForPerson: false });
  }

  /** What waited for the task is briefed if it is now ready, or fails with it. */
  end(before: Task, status: "done" | "failed", actor: string, result?: string): Task {
    const task = this.move(before, status, actor, { status, result });
    const ended = [task];
    for (const { id, threadId, holder, assignee } of ended) {
      // A brief that was never taken up is no longer news.
      if (threadId && assignee && !holder) this.parts.inbox.ack(assignee, this.queue.briefIds(threadId));
      for (const waiting of this.queue.waitingOn(id)) {
        if (status === "failed") {
          ended.push(
            this.move(waiting, status, SYSTEM, { status, result: `It waited for ${id}, which failed.` }),
          );
        } else if (this.queue.unmet(waiting).length === 0)
          this.save(waiting, "updated", this.briefed(waiting));
      }
    }
    return task;
  }
}
