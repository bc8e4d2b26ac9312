import { messageOf, seconds } from "@homie/core";
import { type Brief, devicesFor, type Plan, senseOf } from "@homie/experiences";
import type { Team } from "../agents/team.js";
import type { BrainName } from "../brains/brain.js";
import type { Parts } from "../parts.js";
import type { Controls } from "./controls.js";
import type { Run } from "./run.js";
import { plannedBy, titleOf } from "./summary.js";

// Only the library's cues can be joined later than this.
const JUST_BEGUN_MS = seconds(3);

/** Hands a run's briefs to the specialists, at its start and when it has been cut short. */
export class Briefing {
  constructor(
    private readonly parts: Parts,
    private readonly team: Team,
    private readonly controls: Controls,
  ) {}

  /** The plan's time counts from `originAt`. A run that must yield gets its briefs when it goes on. */
  begin(run: Run, plan: Plan, brain: BrainName, originAt: number): void {
    const { book, bridge } = this.parts;
    Object.assign(run, {
      plan,
      brain,
      state: run.yieldsTo ? "paused" : "playing",
      pausedAt: run.yieldsTo && bridge.clock.now(),
      phase: plan.phases[0]?.name ?? "",
      originAt,
    } satisfies Partial<Run>);
    const briefs = plan.briefs.filter(({ devices }) => devices.some((id) => !run.trim.without.includes(id)));
    const status = plan.following ? "active" : "briefed";
    for (const { sense } of briefs) run.agents[this.#seatOf(sense)] = { sense, status, brain };
    const briefed = (id: string): boolean =>
      run.devices[id]?.followed === true || plan.briefs.some(({ devices }) => devices.includes(id));
    run.devices = Object.fromEntries(Object.entries(run.devices).filter(([id]) => briefed(id)));
    book.save(run, "planned");
    for (const text of [plannedBy(run), ...plan.reasons]) book.note(run, this.team.kai, "decision", text);
    book.note(run, this.team.kai, "phase", `Phase: ${run.phase}.`);
    // A plan that follows people is played room by room, by its watcher.
    for (const brief of plan.following ? [] : briefs) {
      if (brain === "built-in" && brief.steps.length === 0)
        book.trouble(run, this.team.kai, `${plan.title} has no ${brief.sense} cue for the devices here.`);
      void this.#assign(run, brief, brain === "claude");
    }
  }

  /** A specialist that was cut short starts again from the clock's position. */
  finishInterrupted(run: Run): void {
    for (const brief of run.plan.briefs) if (this.#isInterrupted(run, brief)) this.#again(run, brief);
  }

  /** For a run whose cues were taken off the timeline: each of these senses joins its score at the clock's position. */
  playAgain(run: Run, senses: readonly string[]): void {
    const composed = run.brain === "claude" && this.controls.timeMs(run) < JUST_BEGUN_MS * run.speed;
    const interrupted = run.plan.briefs.filter((brief) => this.#isInterrupted(run, brief));
    for (const brief of interrupted) this.#again(run, brief, composed);
    // A story or a reaction may have played a sense that the plan has no brief for.
    for (const sense of senses.filter((its) => !interrupted.some((brief) => brief.sense === its))) {
      const steps = run.score.filter((step) => senseOf(step) === sense);
      const devices = devicesFor(sense, run.plan.stage).map(({ id }) => id);
      if (steps.length > 0) this.#again(run, { sense, text: "Go on from where it was.", devices, steps });
    }
  }

  #isInterrupted(run: Run, { sense }: Brief): boolean {
    return run.state !== "ended" && run.agents[this.#seatOf(sense)]?.status === "briefed";
  }

  #again(run: Run, brief: Brief, composed = false): void {
    const { closing, book } = this.parts;
    this.controls
      .cancelCues(run, brief.devices)
      .then(() => {
        if (run.yieldsTo) return undefined;
        run.score = run.score.filter((step) => senseOf(step) !== brief.sense);
        return this.#assign(run, brief, composed);
      })
      .catch((error: unknown) => closing.aborted || book.trouble(run, this.team.kai, messageOf(error)));
  }

  #assign(run: Run, brief: Brief, composed: boolean): Promise<void> {
    return this.team.assign({ run, title: `${titleOf(run)}: ${brief.sense}`, brief, atMs: 0, composed });
  }

  #seatOf(sense: string): string {
    return this.team.agentOf(sense)?.seat ?? sense;
  }
}
