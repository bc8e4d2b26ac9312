import { type Caller, every, seconds } from "@homie/core";
import type { Desk } from "../../kai/desk.js";
import type { Run, RunEvent } from "../../runs/run.js";
import type { Poster } from "./poster.js";
import { Records } from "./records.js";
import { RunMessage, type RunRecord } from "./run-message.js";
import { hearTalk } from "./run-talk.js";

const PROGRESS_EVERY_MS = seconds(15);

/** Gives each run that is asked for on Discord its message, and picks those messages up after a restart. */
export class RunMessages {
  readonly #records: Records<RunRecord>;
  readonly #messages = new Map<string, RunMessage>();
  /** By the very object that a request carries, as one person may be asking in two channels. */
  readonly #origins = new WeakMap<Caller, RunRecord>();

  constructor(
    private readonly desk: Desk,
    private readonly poster: Poster,
  ) {
    this.#records = new Records(desk.bridge.store, "run");
  }

  start(): void {
    const { bridge, book, closing } = this.desk;
    for (const [id, record] of this.#records.all()) {
      const run = book.get(id);
      if (run) this.#follow(run, record);
      else this.#records.remove(id);
    }
    for (const run of book.active()) this.#open(run);
    book.events.on((event) => this.#onEvent(event), closing);
    hearTalk(this.desk, (run, remark) => this.#messages.get(run.id)?.hear(remark));
    const refreshAll = (): void => {
      for (const message of this.#messages.values()) message.refresh();
    };
    closing.addEventListener("abort", every(bridge.clock, PROGRESS_EVERY_MS, refreshAll));
  }

  /** A run that starts during `work`, for this caller, gets its message at `origin`. */
  async during<T>(caller: Caller, origin: RunRecord, work: () => Promise<T>): Promise<T> {
    this.#origins.set(caller, origin);
    return work().finally(() => this.#origins.delete(caller));
  }

  /** The runs that have their message in a channel, and so will be summed up there. */
  runsIn(channel: string): Run[] {
    return [...this.#messages.values()].flatMap(({ run, record }) => (record.channel === channel ? run : []));
  }

  runOfThread(thread: string): Run | undefined {
    return [...this.#messages.values()].find(({ record }) => record.thread === thread)?.run;
  }

  #onEvent({ type, run }: RunEvent): void {
    // A model takes seconds to plan, and the message says so meanwhile. The built-in brain takes no time.
    if (type === (this.desk.team.brains.model ? "started" : "planned")) this.#open(run);
    else if (type === "ended") this.#messages.get(run.id)?.end();
    else if (type !== "line") this.#messages.get(run.id)?.refresh();
  }

  #open(run: Run): void {
    if (this.#messages.has(run.id)) return;
    const channel = this.desk.config.discord.channels.find(({ all_runs }) => all_runs)?.id;
    const origin = this.#origins.get(run.caller) ?? (channel && { channel, wantsThread: true });
    if (!origin) return;
    this.#records.save(run.id, origin);
    this.#follow(run, { ...origin });
  }

  #follow(run: Run, record: RunRecord): void {
    const message = new RunMessage(this.desk, this.poster, run, record, {
      save: () => this.#messages.has(run.id) && this.#records.save(run.id, record),
      forget: () => this.#messages.delete(run.id) && this.#records.remove(run.id),
    });
    this.#messages.set(run.id, message);
    if (run.state === "ended") message.end();
    else message.refresh();
  }
}
