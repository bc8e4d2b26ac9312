import { messageOf, sleep } from "@homie/core";
import { SENSES } from "@homie/experiences";
import type { Team } from "../agents/team.js";
import type { Parts } from "../parts.js";
import type { Briefing } from "./briefing.js";
import type { Controls } from "./controls.js";
import type { Run } from "./run.js";

const LONGEST_WAIT_MS = 500;

/** Has other runs make way for one that outranks them, and go on from where they were once it has ended. */
export class Ranks {
  constructor(
    private readonly parts: Parts,
    private readonly team: Team,
    private readonly controls: Controls,
    private readonly briefing: Briefing,
  ) {
    parts.book.events.on(({ type, run }) => type === "ended" && this.release(run.id), parts.closing);
    parts.bridge.home.events.on(({ type }) => type === "connected" && this.release(), parts.closing);
  }

  /** Never rejects, and a speaker that is slow to fall silent does not hold up the alarm. */
  async makeWay(alarm: Run, others: readonly Run[]): Promise<void> {
    const over = new AbortController();
    const yielding = Promise.all(others.map((run) => this.#yieldTo(alarm, run)));
    await Promise.race([yielding, sleep(this.parts.bridge.clock, LONGEST_WAIT_MS, over.signal)]);
    over.abort();
  }

  async #yieldTo(alarm: Run, run: Run): Promise<void> {
    const { book, bridge } = this.parts;
    const wasWaiting = run.yieldsTo !== undefined;
    run.yieldsTo = { run: alarm.id, resumes: run.yieldsTo?.resumes ?? run.state !== "paused" };
    if (run.state === "playing") [run.state, run.pausedAt] = ["paused", bridge.clock.now()];
    book.save(run, "retimed");
    if (wasWaiting) return;
    book.note(run, this.team.kai, "decision", `It waits for ${alarm.plan.title}.`);
    this.team.dismiss(run, `${alarm.plan.title} outranks it.`);
    await this.#attempt(run, this.controls.hush(run));
  }

  /** Lets go the runs that wait for this one, or with none given, for any that has ended. They wait out an outage too. */
  release(alarmId?: string): void {
    const { book, bridge } = this.parts;
    if (bridge.home.trouble) return;
    for (const run of book.active()) {
      const { yieldsTo } = run;
      if (!yieldsTo || (alarmId ?? yieldsTo.run) !== yieldsTo.run) continue;
      if (!book.active().some(({ id }) => id === yieldsTo.run))
        void this.#attempt(run, this.#goOn(run, yieldsTo.resumes));
    }
  }

  async #goOn(run: Run, resumes: boolean): Promise<void> {
    const { book } = this.parts;
    run.yieldsTo = undefined;
    book.note(run, this.team.kai, "decision", resumes ? "It goes on." : "It stays paused, as it was.");
    book.save(run, "retimed");
    if (resumes) await this.controls.resume(run, run.caller);
    // Music comes back with "resume".
    const senses = SENSES.filter((sense) => resumes || sense !== "sound");
    if (!run.plan.following && run.state !== "planning") this.briefing.playAgain(run, senses);
  }

  async #attempt(run: Run, work: Promise<void>): Promise<void> {
    const { book, closing } = this.parts;
    await work.catch(
      (error: unknown) => closing.aborted || book.trouble(run, this.team.kai, messageOf(error)),
    );
  }
}
