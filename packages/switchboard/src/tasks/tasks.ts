import { formatDuration, HomieError, quote } from "@homie/core";
import { type Base, checkText, isoNow, unusedId } from "../base.js";
import { LIMITS } from "../config.js";
import type { Inbox } from "../messages/inbox.js";
import type { Messages } from "../messages/messages.js";
import type { Notices } from "../messages/notices.js";
import { OWNER_SEAT, SYSTEM } from "../names.js";
import type { RateLimits } from "../rate-limits.js";
import type { Receipt, Task } from "../records.js";
import type { Attendance } from "../seats/attendance.js";
import type { Seats } from "../seats/seats.js";
import { hasEnded, TaskQueue } from "./queue.js";
import { nameOf, sendBrief, sendReceipts } from "./receipts.js";
import { checkAssigner, checkClaimable, checkHolder, checkOpen, checkStatus } from "./rules.js";

export type NewTask = Pick<Task, "title"> &
  Partial<Pick<Task, "description" | "priority" | "assignee" | "dependsOn" | "data">>;

interface Parts {
  seats: Seats;
  attendance: Attendance;
  messages: Messages;
  inbox: Inbox;
  notices: Notices;
  limits: RateLimits;
}

const MOST_EXPIRED_CLAIMS = 3;

/** The life of a task. Each step is one transaction with its receipts; the first argument is who acts. */
export class Tasks {
  readonly queue: TaskQueue;
  readonly #openedAt: number;

  constructor(
    private readonly base: Base,
    private readonly parts: Parts,
  ) {
    this.queue = new TaskQueue(base, parts.seats);
    this.#openedAt = base.clock.now();
  }

  create(actor: string, { title, description = "", priority = "P2", data, ...wanted }: NewTask): Task {
    const { store, clock, journal } = this.base;
    const assigner = this.parts.seats.get(actor).name;
    const assignee =
      wanted.assignee === undefined ? undefined : this.parts.seats.get(wanted.assignee, assigner).name;
    // A task can depend only on ones that exist already, so there are no cycles.
    const needed = [...new Set(wanted.dependsOn)].map((id) => this.queue.get(id, assigner));
    const failed = needed.find((task) => task.status === "failed");
    if (failed) throw new HomieError("conflict", `${failed.id} has failed, so nothing can wait for it.`);
    checkText(title, "title", LIMITS.titleLength);
    if (description.trim()) checkText(description, "description");
    if (Buffer.byteLength(JSON.stringify(data ?? {})) > LIMITS.taskDataBytes) {
      throw new HomieError(
        "too_large",
        `A task's data may take ${LIMITS.taskDataBytes / 1024} KB. Store the rest elsewhere.`,
      );
    }
    if (this.queue.openCount(assigner) >= LIMITS.openTasksPerAssigner) {
      throw new HomieError(
        "limit_reached",
        `${assigner} has ${LIMITS.openTasksPerAssigner} open tasks, the limit. Cancel some.`,
      );
    }
    // The runtime's own briefs carry data, and are never held back: someone may be waiting to be woken.
    if (assignee !== undefined && data === undefined) this.parts.limits.turn(assigner, assignee);
    return journal.commit(() => {
      const task = this.#briefed({
        id: unusedId(store, "board_tasks", "task"),
        title,
        description,
        priority,
        status: "todo",
        assigner,
        assignee,
        dependsOn: needed.map(({ id }) => id),
        heldForPerson: false,
        expiredClaims: 0,
        data,
        createdAt: isoNow(clock),
        updatedAt: isoNow(clock),
        revision: 1,
      });
      this.queue.save(task, "created");
      return task;
    });
  }

  /** Claiming one's own task again is no error, so that a lost answer can be retried. */
  claim(actor: string, id: string): Task {
    return this.#with(actor, id, (task) => {
      if (task.holder === actor && !hasEnded(task)) return task;
      checkClaimable(task, actor, this.queue.unmet(task));
      if (task.threadId !== undefined) this.parts.inbox.ack(actor, this.queue.briefIds(task.threadId));
      return this.#move(task, "claimed", actor, { status: "doing", holder: actor, result: undefined });
    });
  }

  claimNext(actor: string): Task | undefined {
    return this.base.journal.commit(() => {
      const task = this.queue.next(actor);
      return task && this.claim(actor, task.id);
    });
  }

  /** A validated seat's `done` is only its word: the task waits in `validating` for `settle`. */
  complete(actor: string, id: string, outcome: "done" | "failed" | "review" = "done", result?: string): Task {
    return this.#with(actor, id, (task) => {
      checkHolder(task, actor);
      checkStatus(task, ["doing", "blocked"], "completed");
      const isChecked = outcome === "review" || (outcome === "done" && this.parts.seats.get(actor).validated);
      if (isChecked) return this.#move(task, "needs_review", actor, { status: "validating", result });
      return this.#end(task, outcome, actor, result);
    });
  }

  /** The runtime's verdict on any open task. No tool or route reaches it. */
  settle(id: string, outcome: "done" | "failed", result?: string): Task {
    return this.#with(OWNER_SEAT, id, (task) =>
      hasEnded(task) ? task : this.#end(task, outcome, SYSTEM, result ?? task.result),
    );
  }

  /** The assigner's verdict on work that asked for review. Rejected work goes back to its holder. */
  review(actor: string, id: string, approved: boolean, note?: string): Task {
    return this.#with(actor, id, (task) => {
      checkAssigner(task, actor);
      checkStatus(task, ["validating"], "reviewed");
      if (task.holder !== undefined && this.parts.seats.stored(task.holder)?.validated) {
        throw new HomieError(
          "forbidden",
          `Homie itself checks ${task.holder}'s work against what it sees. Wait for the receipt.`,
        );
      }
      if (approved) return this.#end(task, "done", actor, note ?? task.result);
      return this.#move(task, "resumed", actor, { status: "doing", result: note });
    });
  }

  block(actor: string, id: string, reason: string, { forPerson = false } = {}): Task {
    const blocked = this.#with(actor, id, (task) => {
      checkHolder(task, actor);
      checkStatus(task, ["doing", "blocked"], "blocked");
      const changes = { status: "blocked", heldForPerson: forPerson, result: reason } as const;
      return this.#move(task, forPerson ? "held" : "blocked", actor, changes);
    });
    if (forPerson) {
      this.parts.notices.tellSparingly(
        `${actor} needs you for ${nameOf(blocked)}: ${quote(reason)}. Then: homie task update ${id} resume`,
      );
    }
    return blocked;
  }

  resume(actor: string, id: string, note?: string): Task {
    return this.#with(actor, id, (task) => {
      checkAssigner(task, actor, task.holder);
      checkStatus(task, ["blocked"], "resumed");
      return this.#move(task, "resumed", actor, { status: "doing", result: note });
    });
  }

  /** Puts the task back in the queue. */
  release(actor: string, id: string, reason?: string): Task {
    return this.#with(actor, id, (task) => {
      checkAssigner(task, actor, task.holder);
      checkStatus(task, ["doing", "blocked"], "released");
      return this.#requeue(task, actor, { result: reason });
    });
  }

  releaseAll(seat: string, reason: string): void {
    this.base.journal.commit(() => {
      const held = this.queue.withStatus("doing").filter((task) => task.holder === seat);
      for (const task of held) this.#requeue(task, SYSTEM, { result: reason });
    });
  }

  /** Frees the tasks of a seat that was removed, for anyone on the assigner's team. */
  orphan(seat: string): void {
    this.base.journal.commit(() => {
      for (const task of this.queue.withStatus("open")) {
        if (task.status === "validating" || (task.holder ?? task.assignee) !== seat) continue;
        this.#requeue(task, SYSTEM, { assignee: undefined, result: `The seat ${seat} was removed.` });
      }
    });
  }

  /** A new assignee takes the task from its holder; `null` opens it to anyone. */
  amend(actor: string, id: string, wanted: { priority?: Task["priority"]; assignee?: string | null }): Task {
    return this.#with(actor, id, (task) => {
      checkAssigner(task, actor);
      checkOpen(task);
      const priority = wanted.priority ?? task.priority;
      if (wanted.assignee === undefined) return this.#save(task, "updated", { priority });
      checkStatus(task, ["todo", "doing", "blocked"], "reassigned");
      const assignee =
        wanted.assignee === null ? undefined : this.parts.seats.get(wanted.assignee, actor).name;
      return this.#requeue(task, actor, {
        priority,
        assignee,
        result: `Reassigned to ${assignee ?? "anyone"}.`,
      });
    });
  }

  cancel(actor: string, id: string, reason?: string): Task {
    return this.#with(actor, id, (task) => {
      checkAssigner(task, actor);
      checkOpen(task);
      return this.#end(task, "failed", actor, reason ?? `Cancelled by ${actor}.`);
    });
  }

  /** Any call by the holder renews its claims. Time for which Homie was down is not held against it. */
  expireClaims(): void {
    const { clock, config, journal } = this.base;
    for (const task of this.queue.withStatus("doing")) {
      const seenAt = this.parts.attendance.seenAt(task.holder ?? "") ?? 0;
      const quietMs = clock.now() - Math.max(seenAt, Date.parse(task.updatedAt), this.#openedAt);
      if (quietMs < config.claimExpiresAfterMs) continue;
      const expiredClaims = task.expiredClaims + 1;
      const result = `${task.holder} was silent for ${formatDuration(config.claimExpiresAfterMs)}, so its claim expired`;
      journal.commit(() =>
        expiredClaims < MOST_EXPIRED_CLAIMS
          ? this.#requeue(task, SYSTEM, { expiredClaims, result: `${result}.` })
          : this.#end(
              { ...task, expiredClaims },
              "failed",
              SYSTEM,
              `${result}, as did ${expiredClaims - 1} before it.`,
            ),
      );
    }
  }

  /** Resolves with the task once it is done or failed; on abort or close, with its last known form. */
  async waitForEnd(id: string, signal?: AbortSignal): Promise<Task> {
    let task = this.queue.get(id);
    if (hasEnded(task)) return task;
    await this.base.journal.next(
      (event) => {
        if (event.topic === "tasks" && event.task.id === id) task = event.task;
        return hasEnded(task);
      },
      { signal },
    );
    return task;
  }

  #with(actor: string, id: string, step: (task: Task) => Task): Task {
    return this.base.journal.commit(() => step(this.queue.get(id, actor)));
  }

  #briefed(task: Task): Task {
    const brief = this.queue.unmet(task).length === 0 ? sendBrief(this.parts.messages, task) : undefined;
    return brief ? { ...task, threadId: brief.threadId } : task;
  }

  #save(before: Task, change: Receipt | "updated", changes: Partial<Task>): Task {
    if (changes.result?.trim()) checkText(changes.result, "result");
    const task = { ...before, ...changes, updatedAt: isoNow(this.base.clock), revision: before.revision + 1 };
    this.queue.save(task, change, before);
    return task;
  }

  #move(before: Task, receipt: Receipt, actor: string, changes: Partial<Task>): Task {
    const task = this.#save(before, receipt, { heldForPerson: false, ...changes });
    // A seat that said "done" need not be woken to hear that it was.
    const worker = receipt === "done" && actor === SYSTEM ? undefined : before.holder;
    sendReceipts(this.parts.messages, task, receipt, actor, worker);
    return task;
  }

  #requeue(before: Task, actor: string, changes: Partial<Task>): Task {
    const wanted = { ...before, ...changes, status: "todo", holder: undefined } as const;
    return this.#move(before, "released", actor, { ...this.#briefed(wanted), heldForPerson: false });
  }

  /** What waited for the task is briefed if it is now ready, or fails with it. */
  #end(before: Task, status: "done" | "failed", actor: string, result?: string): Task {
    const task = this.#move(before, status, actor, { status, result });
    const ended = [task];
    for (const { id, threadId, holder, assignee } of ended) {
      // A brief that was never taken up is no longer news.
      if (threadId && assignee && !holder) this.parts.inbox.ack(assignee, this.queue.briefIds(threadId));
      for (const waiting of this.queue.waitingOn(id)) {
        if (status === "failed") {
          ended.push(
            this.#move(waiting, status, SYSTEM, { status, result: `It waited for ${id}, which failed.` }),
          );
        } else if (this.queue.unmet(waiting).length === 0)
          this.#save(waiting, "updated", this.#briefed(waiting));
      }
    }
    return task;
  }
}
