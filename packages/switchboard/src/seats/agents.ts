import { HomieError, messageOf, type Scope } from "@homie/core";
import type { Base } from "../base.js";
import type { BoardEvent } from "../journal.js";
import type { Inbox, Mail } from "../messages/inbox.js";
import type { Messages } from "../messages/messages.js";
import { EVERYONE } from "../names.js";
import type { Task } from "../records.js";
import type { Tasks } from "../tasks/tasks.js";
import type { AgentStatus, Attendance } from "./attendance.js";
import type { Seats } from "./seats.js";

type Waiting = { from: string } & ({ type: "task"; task: Task } | { type: "mail"; message: Mail });

/** Why an agent is set to work. The work must stay within `scope`, which is that of the seat who asks. */
export type Cause = (Waiting | { type: "call"; from: string }) & { scope: Scope };

/** A real agent loop. A returned promise is awaited: settle it when the loop has begun or ended, not later. */
export interface AgentControl {
  /** If it takes the work, `status` must say `working` as soon as this is called. */
  start(prompt: string | undefined, cause: Cause): void | Promise<void>;
  stop(): void | Promise<void>;
  /** Steers a working agent. */
  prompt(text: string, cause: Cause): void | Promise<void>;
  /** Only a `parked` agent is woken. */
  status(): AgentStatus;
}

export interface Attachment {
  /**
   * Call when a turn has ended and `status` says so. The mail handed over during it is consumed, or
   * after a crash is pending again, and the agent is woken for the next thing that waits.
   */
  parked(outcome?: "finished" | "crashed"): void;
  detach(): void;
}

export type ControlOutcome = "started" | "stopped" | "restarted" | "prompted" | "woken";

interface Parts {
  seats: Seats;
  attendance: Attendance;
  inbox: Inbox;
  messages: Messages;
  tasks: Tasks;
}

const isWorthWaking = (mail: Mail): boolean =>
  mail.kind !== "task" &&
  mail.receipt !== "claimed" &&
  mail.receipt !== "resumed" &&
  (mail.priority !== "low" || mail.to === EVERYONE);

const keyOf = (waiting: Waiting): string =>
  waiting.type === "task" ? `${waiting.task.id} ${waiting.task.revision}` : waiting.message.id;

/** Starts, stops, prompts and wakes the agents behind seats. */
export class Agents {
  // An agent is woken once for each thing, so one that ignores it does not spin.
  readonly #attached = new Map<string, { control: AgentControl; wokenFor: Set<string> }>();

  constructor(
    private readonly base: Base,
    private readonly parts: Parts,
  ) {
    base.journal.on((event) => this.#hear(event));
  }

  statusOf(seat: string): AgentStatus | undefined {
    return this.#attached.get(seat)?.control.status();
  }

  attach(name: string, control: AgentControl): Attachment {
    const { seats, inbox, attendance } = this.parts;
    const seat = seats.get(name).name;
    const agent = { control, wokenFor: new Set<string>() };
    const isCurrent = (): boolean => this.#attached.get(seat) === agent && !this.base.journal.closed;
    this.#attached.set(seat, agent);
    inbox.release(seat);
    this.#wakeSoon(seat);
    return {
      parked: (outcome = "finished") => {
        if (!isCurrent()) return;
        if (outcome === "finished") inbox.ackClaimed(seat);
        else inbox.release(seat);
        attendance.touch(seat);
        this.#wakeSoon(seat);
      },
      detach: () => {
        if (isCurrent()) this.#attached.delete(seat);
      },
    };
  }

  async start(actor: string, name: string, prompt?: string): Promise<ControlOutcome> {
    const { seat, control } = this.#target(actor, name);
    if (!control)
      return this.#wakeOutside(actor, seat, prompt ?? "Start: read your inbox and take your next task.");
    if (control.status() === "working") {
      throw new HomieError(
        "conflict",
        `${seat} is already working. Use send_prompt to steer it, or restart_agent.`,
      );
    }
    this.#record(actor, seat, prompt);
    await control.start(prompt, this.#call(actor));
    return "started";
  }

  async prompt(actor: string, name: string, text: string): Promise<ControlOutcome> {
    const { seat, control } = this.#target(actor, name);
    if (!control) return this.#wakeOutside(actor, seat, text);
    this.#record(actor, seat, text);
    if (control.status() === "working") await control.prompt(text, this.#call(actor));
    else await control.start(text, this.#call(actor));
    return "prompted";
  }

  /** Its unfinished tasks and mail wait again, but do not wake it. */
  async stop(actor: string, name: string): Promise<ControlOutcome> {
    const { seat, control } = this.#target(actor, name);
    if (!control) {
      throw new HomieError(
        "not_controllable",
        `${seat} does not run inside Homie. Ask it to stop with send_message.`,
      );
    }
    // First, or a loop that parks as it stops would acknowledge what it never acted on.
    this.parts.inbox.release(seat);
    const muffle = (): void => {
      for (const cause of this.#waiting(seat)) this.#attached.get(seat)?.wokenFor.add(keyOf(cause));
    };
    muffle();
    await control.stop();
    this.parts.tasks.releaseAll(seat, `${actor} stopped ${seat}.`);
    muffle();
    return "stopped";
  }

  async restart(actor: string, name: string, prompt?: string): Promise<ControlOutcome> {
    await this.stop(actor, name);
    const { seat } = this.#target(actor, name);
    this.#attached.get(seat)?.wokenFor.clear();
    // With no new orders, it begins again with what was waiting.
    if (prompt === undefined) await this.#wake(seat);
    if (this.statusOf(seat) !== "working") await this.start(actor, name, prompt);
    return "restarted";
  }

  #target(actor: string, name: string): { seat: string; control?: AgentControl } {
    const seat = this.parts.seats.get(name, actor).name;
    if (seat === actor)
      throw new HomieError("invalid_input", "An agent cannot control itself. Name another seat.");
    return { seat, control: this.#attached.get(seat)?.control };
  }

  #call(from: string): Cause {
    return { type: "call", from, scope: this.parts.seats.scopeOf(from) };
  }

  /** The loop gets a prompt directly; the board keeps it as mail that is already read. */
  #record(from: string, to: string, content: string | undefined): void {
    if (content === undefined) return;
    this.base.journal.commit(() => {
      this.parts.inbox.ack(to, [this.parts.messages.send(from, { to, content, kind: "prompt" }).id]);
    });
  }

  #wakeOutside(from: string, to: string, content: string): ControlOutcome {
    if (!this.parts.attendance.isListening(to)) {
      throw new HomieError(
        "not_controllable",
        `${to} does not run inside Homie and is not listening, so it cannot be woken. Leave it mail with send_message.`,
      );
    }
    this.parts.messages.send(from, { to, content, kind: "prompt" });
    return "woken";
  }

  #hear(event: BoardEvent): void {
    if (event.type !== "message.sent") return;
    for (const seat of event.audience) if (this.#attached.has(seat)) this.#wakeSoon(seat);
  }

  #waiting(seat: string): Waiting[] {
    const { tasks, inbox } = this.parts;
    const mail = inbox.newestPending(seat).filter(isWorthWaking);
    return [
      ...tasks.queue.assignedTo(seat).map((task): Waiting => ({ type: "task", task, from: task.assigner })),
      ...mail.map((message): Waiting => ({ type: "mail", message, from: message.from })),
    ];
  }

  // Outside the sender's turn, so that an agent's failure is never the sender's.
  #wakeSoon(seat: string): void {
    Promise.resolve()
      .then(() => this.#wake(seat))
      .catch((error: unknown) =>
        this.base.logger.error("An agent could not be woken", { seat, error: messageOf(error) }),
      );
  }

  async #wake(seat: string): Promise<void> {
    const agent = this.#attached.get(seat);
    if (this.base.journal.closed || agent?.control.status() !== "parked") return;
    const waiting = this.#waiting(seat);
    agent.wokenFor = new Set(waiting.map(keyOf).filter((key) => agent.wokenFor.has(key)));
    const cause = waiting.find((next) => !agent.wokenFor.has(keyOf(next)));
    if (!cause) return;
    agent.wokenFor.add(keyOf(cause));
    const prompt =
      cause.type === "task"
        ? `${cause.from} gave you ${cause.task.id}. Take it with claim_task.`
        : `You have mail from ${cause.from}. Read it with read_inbox.`;
    try {
      await agent.control.start(prompt, { ...cause, scope: this.parts.seats.scopeOf(cause.from) });
    } finally {
      // If it passed this over or failed, it is offered the next thing.
      if (agent.control.status() === "working") this.parts.attendance.touch(seat);
      else this.#wakeSoon(seat);
    }
  }
}
