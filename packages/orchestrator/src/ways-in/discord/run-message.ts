import { seconds } from "@homie/core";
import type { Desk } from "../../kai/desk.js";
import type { Run } from "../../runs/run.js";
import { titleOf } from "../../runs/summary.js";
import { paced } from "./pacer.js";
import type { Place, Poster } from "./poster.js";
import { STALE_AFTER_MS } from "./records.js";
import type { Remark } from "./run-talk.js";
import { viewRun } from "./run-view.js";
import { fit, LONGEST_MESSAGE, takeWithin } from "./text.js";

// A channel takes five messages, and five edits, in five seconds.
const EDIT_GAP_MS = seconds(2);
const TALK_GAP_MS = seconds(3);
const MOST_UNSENT_REMARKS = 100;

/** Where a run's message is, and how far Homie has got with it. */
export interface RunRecord extends Place {
  /** Direct messages and threads cannot have one. */
  wantsThread: boolean;
  message?: string;
  thread?: string;
  toldSettled?: boolean;
}

interface Keeper {
  save(): void;
  forget(): void;
}

/** One run's message: posted once, edited as the run goes, with a thread beneath and summaries after. */
export class RunMessage {
  readonly refresh: () => void;
  readonly #sendTalk: () => void;
  #shown = "";
  readonly #unsent: string[] = [];
  #isOver = false;
  #isForgotten = false;

  constructor(
    private readonly desk: Desk,
    private readonly poster: Poster,
    readonly run: Run,
    readonly record: RunRecord,
    private readonly keeper: Keeper,
  ) {
    this.refresh = paced(desk, EDIT_GAP_MS, () => this.#update());
    this.#sendTalk = paced(desk, TALK_GAP_MS, () => this.#talk());
  }

  hear({ from, to, text }: Remark): void {
    if (!this.record.wantsThread || this.#unsent.length >= MOST_UNSENT_REMARKS) return;
    const who = `**${this.poster.plain(from)}**${to ? ` → ${this.poster.plain(to)}` : ""}`;
    this.#unsent.push(`${who}: ${this.poster.plain(text)}`);
    if (this.record.message) this.#sendTalk();
  }

  /** Call it once the run's last summary is written. */
  end(): void {
    this.#isOver = true;
    this.refresh();
  }

  async #update(): Promise<void> {
    const { run, record, poster, keeper } = this;
    const isOver = this.#isOver;
    if (this.#isForgotten) return;
    // The summary of a run that has ended is owed even so.
    if (!(await this.#show()) && run.state !== "ended") return this.#forget();
    const place = { channel: record.channel, replyTo: record.message };
    if (isOver) {
      const { summary, ending, endedAt = 0 } = run;
      const isNews = this.desk.bridge.clock.now() - endedAt < STALE_AFTER_MS;
      // A run may end while people sleep.
      if (summary && isNews) await poster.say(place, summary, { quietly: ending !== "failed" });
      this.#forget();
    } else if (run.settled && !record.toldSettled && run.state !== "ended" && run.plan.phases.length > 1) {
      await poster.say(place, run.summary ?? "", { quietly: true });
      record.toldSettled = true;
      keeper.save();
    }
  }

  #forget(): void {
    this.#isForgotten = true;
    this.keeper.forget();
  }

  /** False if there is no message to keep up: it could not be posted, or someone deleted it. */
  async #show(): Promise<boolean> {
    const { record, poster } = this;
    const view = viewRun(this.desk, poster, this.run);
    if (view.content === this.#shown) return true;
    const isFirst = record.message === undefined;
    const id = await (record.message
      ? poster.edit(record.channel, record.message, view)
      : poster.send(record, view));
    if (!id) return false;
    [record.message, this.#shown] = [id, view.content];
    if (isFirst) this.keeper.save();
    if (isFirst && this.#unsent.length > 0) this.#sendTalk();
    return true;
  }

  async #talk(): Promise<void> {
    const { record, poster, run } = this;
    if (!record.message || !record.wantsThread) return;
    if (!record.thread) {
      record.thread = await poster.openThread(record.channel, record.message, poster.mask(titleOf(run)));
      record.wantsThread = record.thread !== undefined;
      this.keeper.save();
    }
    const batch = takeWithin(this.#unsent, ({ length }) => length + 1, LONGEST_MESSAGE);
    if (!record.thread || batch.length === 0) return;
    await poster.send({ channel: record.thread }, { content: fit(batch.join("\n")) }, { quietly: true });
    this.#unsent.splice(0, batch.length);
    if (this.#unsent.length > 0) this.#sendTalk();
  }
}
