import { formatDuration, HomieError, quote } from "@homie/core";
import { type Base, checkText, isoNow, unusedId } from "../base.js";
import { LIMITS } from "../config.js";
import type { Inbox } from "../messages/inbox.js";
import type { Messages } from "../messages/messages.js";
import type { Notices } from "../messages/notices.js";
import { OWNER_SEAT, SYSTEM } from "../names.js";
import type { RateLimits } from "../rate-limits.js";
import type { Task } from "../records.js";
import type { Attendance } from "../seats/attendance.js";
import type { Seats } from "../seats/seats.js";
import { hasEnded, TaskQueue } from "./queue.js";
import { nameOf } from "./receipts.js";
import { checkAssigner, checkClaimable, checkHolder, checkOpen, checkStatus } from "./rules.js";
import { Steps } from "./steps.js";

type NewTask = Pick<Task, "title"> &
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
  readonly #steps: Steps;
  readonly #openedAt: number;

  constructor(
    private readonly base: Base,
    private readonly parts: Parts,
  ) {
    this.queue = new TaskQueue(base, parts.seats);
    this.#steps = new Steps(base, this.queue, parts);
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
      const task = this.#steps.briefed({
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
      return this.#steps.move(task, "claimed", actor, { status: "doing", holder: actor, result: undefined });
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
      if (isChecked) return this.#steps.move(task, "needs_review", actor, { status: "validating", result });
      return this.#steps.end(task, outcome, actor, result);
    });
  }

  /** The runtime's verdict on any open task. No tool or route reaches it. */
  settle(id: string, outcome: "done" | "failed", result?: string): Task {
    return this.#with(OWNER_SEAT, id, (task) =>
      hasEnded(task) ? task : this.#steps.end(task, outcome, SYSTEM, result ?? task.result),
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
      if (approved) return this.#steps.end(task, "done", actor, note ?? task.result);
      return this.#steps.move(task, "resumed", actor, { status: "doing", result: note });
    });
  }

  block(actor: string, id: string, reason: string, { forPerson = false } = {}): Task {
    const blocked = this.#with(actor, id, (task) => {
      checkHolder(task, actor);
      checkStatus(task, ["doing", "blocked"], "blocked");
      const changes = { status: "blocked", heldForPerson: forPerson, result: reason } as const;
      return this.#steps.move(task, forPerson ? "held" : "blocked", actor, changes);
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
      return this.#steps.move(task, "resumed", actor, { status: "doing", result: note });
    });
  }

  /** Puts the task back in the queue. */
  release(actor: string, id: string, reason?: string): Task {
    return this.#with(actor, id, (task) => {
      checkAssigner(task, actor, task.holder);
      checkStatus(task, ["doing", "blocked"], "released");
      return this.#steps.requeue(task, actor, { result: reason });
    });
  }

  releaseAll(seat: string, reason: string): void {
    this.base.journal.commit(() => {
      const held = this.queue.withStatus("doing").filter((task) => task.holder === seat);
      for (const task of held) this.#steps.requeue(task, SYSTEM, { result: reason });
    });
  }

  /** Frees the tasks of a seat that was removed, for anyone on the assigner's team. */
  orphan(seat: string): void {
    this.base.journal.commit(() => {
      for (const task of this.queue.withStatus("open")) {
        if (task.status === "validating" || (task.holder ?? task.assignee) !== seat) continue;
        this.#steps.requeue(task, SYSTEM, { assignee: undefined, result: `The seat ${seat} was removed.` });
      }
    });
  }

  /** A new assignee takes the task from its holder; `null` opens it to anyone. */
  amend(actor: string, id: string, wanted: { priority?: Task["priority"]; assignee?: string | null }): Task {
    return this.#with(actor, id, (task) => {
      checkAssigner(task, actor);
      checkOpen(task);
      const priority = wanted.priority ?? task.priority;
      if (wanted.assignee === undefined) return this.#steps.save(task, "updated", { priority });
      checkStatus(task, ["todo", "doing", "blocked"], "reassigned");
      const assignee =
        wanted.assignee === null ? undefined : this.parts.seats.get(wanted.assignee, actor).name;
      return this.#steps.requeue(task, actor, {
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
      return this.#steps.end(task, "failed", actor, reason ?? `Cancelled by ${actor}.`);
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
          ? this.#steps.requeue(task, SYSTEM, { expiredClaims, result: `${result}.` })
          : this.#steps.end(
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
}
