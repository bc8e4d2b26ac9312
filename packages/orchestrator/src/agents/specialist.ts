import { formatDuration, HomieError, messageOf, seconds, shorten, within } from "@homie/core";
import { senseOf } from "@homie/experiences";
import type { Cause, Task } from "@homie/switchboard";
import { doJob, type Work, type Worker } from "./do-job.js";
import { doErrand, type Errand } from "./errands.js";
import type { Job } from "./job.js";
import { SeatLoop } from "./seat-loop.js";
import type { Verdicts } from "./verdicts.js";

// Beyond what the model is allowed. The built-in brain needs a few seconds at most.
const HANG_LIMIT_MS = seconds(40);

/** A job that Kai has handed over, and the means to follow it. */
export interface Handed {
  job: Job;
  /** Aborts when the run ends, or a newer brief replaces this one. */
  signal: AbortSignal;
  finish(): void;
}

/** The agent of one sense: takes its tasks from the switchboard, schedules their cues, and parks. */
export class Specialist {
  readonly #loop: SeatLoop;
  readonly #handed = new Map<string, Handed>();
  /** Per run, its latest job that is not composed. Those are played in order. */
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly worker: Worker,
    private readonly verdicts: Verdicts,
    private readonly coordinator: string,
  ) {
    this.#loop = new SeatLoop(worker.parts, worker.agent, (prompt, cause) => this.#take(prompt, cause));
  }

  /** The switchboard wakes only a parked agent, and one room must not wait for another, so this claims at once. */
  receive(task: Task, handed: Handed): void {
    this.#handed.set(task.id, handed);
    handed.signal.addEventListener("abort", () => this.#drop(task.id));
    if (this.#loop.status() !== "stopped") this.#loop.begin(this.#claim(task, handed));
  }

  close(): Promise<void> {
    return this.#loop.stop();
  }

  leave(): Promise<void> {
    return this.#loop.leave();
  }

  #take(prompt: string | undefined, cause: Cause): ((signal: AbortSignal) => Promise<boolean>) | undefined {
    const { parts, agent, brains } = this.worker;
    const { board } = parts;
    if (cause.type === "task" && cause.task.data) {
      const handed = this.#handed.get(cause.task.id);
      if (!handed) board.tasks.settle(cause.task.id, "failed", "Homie restarted before this was taken up.");
      return handed && this.#claim(cause.task, handed);
    }
    if (cause.type === "mail" && (cause.from === this.coordinator || cause.message.kind !== "message")) {
      board.inbox.ack(agent.seat, [cause.message.id]);
      if (cause.message.kind === "message") this.#reply(cause.message.threadId, this.#readiness());
      return undefined;
    }
    if (!brains.model) {
      if (cause.type === "call" && prompt)
        throw new HomieError(
          "no_model",
          `${agent.name} has only the built-in brain, which reads no prompts. Set ANTHROPIC_API_KEY, or ask ${this.coordinator} for an experience.`,
        );
      return undefined;
    }
    const { model } = brains;
    const errand = (text: string, signal: AbortSignal): Promise<Work> =>
      doErrand(this.worker, model, { ...cause, text } satisfies Errand, signal);
    if (cause.type === "task") {
      const { id, title, description } = board.tasks.claim(agent.seat, cause.task.id);
      return (signal) =>
        this.#report(id, errand(`${title}\n${description}`, signal), signal).then(() => true);
    }
    const text = cause.type === "mail" ? cause.message.content : prompt;
    if (!text) return undefined;
    return async (signal) => {
      if (cause.type === "mail") board.inbox.ack(agent.seat, [cause.message.id]);
      const words = await errand(text, signal).then(
        ({ words }) => words || "Done.",
        (error: unknown) => `I could not do that: ${messageOf(error)}.`,
      );
      if (!signal.aborted)
        board.messages.send(agent.seat, {
          to: cause.from,
          content: shorten(words, 4000),
          threadId: cause.type === "mail" ? cause.message.threadId : undefined,
        });
      return true;
    };
  }

  #readiness(): string {
    const { parts, agent } = this.worker;
    const waiting = parts.bridge.timeline
      .cues()
      .filter((cue) => cue.agent === agent.seat && cue.status === "waiting").length;
    return waiting > 0
      ? `Ready: ${waiting} of my cues ${waiting > 1 ? "are" : "is"} waiting on the timeline.`
      : "Noted. I have no cue waiting.";
  }

  #reply(threadId: string, content: string): void {
    this.worker.parts.board.messages.send(this.worker.agent.seat, { threadId, content });
  }

  #claim(task: Task, handed: Handed): (signal: AbortSignal) => Promise<boolean> {
    const { parts, agent, brains } = this.worker;
    const { job } = handed;
    parts.board.tasks.claim(agent.seat, task.id);
    return async (shift) => {
      const signal = AbortSignal.any([shift, handed.signal]);
      const byModel = job.composed && brains.model !== undefined;
      const work = byModel
        ? this.#attempt(job, signal)
        : this.#inTurn(job.run.id, () => this.#attempt(job, signal));
      const done = await this.#report(task.id, work, signal);
      // A stopped agent's task goes back to the queue, and is taken up again when it restarts.
      if (signal.aborted) return false;
      const state = job.run.agents[agent.seat];
      if (state && (done || state.status === "briefed")) state.status = done ? "active" : "failed";
      parts.book.save(job.run);
      this.#handed.delete(task.id);
      handed.finish();
      return byModel;
    };
  }

  #inTurn(runId: string, work: () => Promise<Work>): Promise<Work> {
    const working = (this.#turns.get(runId) ?? Promise.resolve()).then(work);
    const turn: Promise<unknown> = working
      .catch(() => undefined)
      .then(() => this.#turns.get(runId) === turn && this.#turns.delete(runId));
    this.#turns.set(runId, turn);
    return working;
  }

  /** An agent that crashes or hangs is started once more, on the built-in brain. */
  async #attempt(job: Job, signal: AbortSignal, isRestart = false): Promise<Work> {
    const { parts, agent } = this.worker;
    const limitMs = HANG_LIMIT_MS + (job.composed ? seconds(parts.config.model.wait_seconds) : 0);
    const attempt = new AbortController();
    const hung = (): Error => new HomieError("hung", `it did not finish in ${formatDuration(limitMs)}`);
    try {
      return await within(
        parts.bridge.clock,
        limitMs,
        doJob(this.worker, job, AbortSignal.any([signal, attempt.signal])),
        hung,
      );
    } catch (error) {
      attempt.abort();
      signal.throwIfAborted();
      const isRefusal = error instanceof HomieError && error.code !== "hung";
      const what = isRefusal
        ? `${agent.name}: ${error.message}`
        : `${agent.name} ${isRestart ? "failed again" : "had to be restarted"}: ${messageOf(error)}.`;
      parts.book.trouble(job.run, agent.seat, what);
      if (isRestart || isRefusal) throw error;
      if (job.atMs === 0) job.run.score = job.run.score.filter((step) => senseOf(step) !== job.brief.sense);
      return this.#attempt({ ...job, composed: false }, signal, true);
    }
  }

  async #report(taskId: string, working: Promise<Work>, signal: AbortSignal): Promise<boolean> {
    const { parts, agent } = this.worker;
    const outcome = await working.catch((error: unknown) => messageOf(error));
    if (signal.aborted) return false;
    if (typeof outcome === "string") {
      parts.board.tasks.settle(taskId, "failed", shorten(outcome, 2000));
      return false;
    }
    const words = shorten(outcome.words, 2000) || undefined;
    const { status, holder } = parts.board.tasks.queue.get(taskId);
    if (status !== "doing" || holder !== agent.seat) return true;
    parts.board.tasks.complete(agent.seat, taskId, "done", words);
    if (outcome.cueIds.length > 0) this.verdicts.follow(taskId, outcome.cueIds);
    else parts.board.tasks.settle(taskId, "done", words ?? "Nothing had to change.");
    return true;
  }

  #drop(taskId: string): void {
    const handed = this.#handed.get(taskId);
    if (!handed) return;
    this.#handed.delete(taskId);
    if (!this.worker.parts.closing.aborted)
      this.worker.parts.board.tasks.settle(taskId, "failed", messageOf(handed.signal.reason));
    handed.finish();
  }
}
