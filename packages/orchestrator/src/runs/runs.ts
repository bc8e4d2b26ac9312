import { setMaxListeners } from "node:events";
import { messageOf, seconds } from "@homie/core";
import { devicesFor, type Plan, sensesOf } from "@homie/experiences";
import type { Team } from "../agents/team.js";
import type { BrainName } from "../brains/brain.js";
import type { Spending } from "../brains/claude/budget.js";
import type { Parts } from "../parts.js";
import type { Request } from "../request.js";
import { Briefing } from "./briefing.js";
import type { Controls } from "./controls.js";
import { followPeople } from "./follow/follow.js";
import { newRun } from "./new-run.js";
import { Ranks } from "./ranks.js";
import { outranks, type Run } from "./run.js";
import { titleOf } from "./summary.js";
import { watchCues } from "./watch/cues.js";
import { watchJoining } from "./watch/joining.js";
import { watchLostDevices } from "./watch/lost-devices.js";
import { monitor } from "./watch/monitor.js";
import { watchPhases, watchSettling } from "./watch/phases.js";
import { watchForReactions } from "./watch/reactions.js";
import { watchScreen } from "./watch/screen-fallback.js";
import type { Watch } from "./watch/watch.js";
import { isReplaced } from "./which-run.js";

const WATCHERS = [
  watchCues,
  watchLostDevices,
  watchScreen,
  watchJoining,
  followPeople,
  watchForReactions,
  watchSettling,
  monitor,
  watchPhases,
];
const LONGEST_OPENING_MS = seconds(10);

const devicesOf = ({ stage }: Plan): string[] =>
  sensesOf(stage).flatMap((sense) => devicesFor(sense, stage).map(({ id }) => id));

/** Begins runs, and has each one watched until it ends. */
export class Runs {
  #turn: Promise<unknown> = Promise.resolve();
  readonly #briefing: Briefing;
  readonly #ranks: Ranks;

  constructor(
    private readonly parts: Parts,
    private readonly team: Team,
    private readonly controls: Controls,
  ) {
    this.#briefing = new Briefing(parts, team, controls);
    this.#ranks = new Ranks(parts, team, controls, this.#briefing);
  }

  /** Picks up the runs that were playing when Homie last closed. Call it once the home is loaded. */
  resume(): void {
    for (const run of this.parts.book.active()) {
      this.parts.book.note(run, this.team.kai, "decision", "Homie restarted, and the run goes on.");
      const wasPlanning = run.state === "planning";
      this.#watch(run);
      if (wasPlanning) this.brief(run, run.plan, "built-in", run.originAt);
      else if (!run.yieldsTo) this.#briefing.finishInterrupted(run);
    }
    this.#ranks.release();
  }

  /** Takes the rooms from whatever plays there, and records the run. Nothing moves until it is briefed. */
  open(request: Request, plan: Plan, spending: Spending): Promise<Run> {
    // One at a time, or two requests for one room could each find it free.
    const opening = this.#turn.then(async () => {
      const { book } = this.parts;
      const peers = book.active().filter((other) => outranks(other) === outranks({ plan }));
      await Promise.all(peers.map((other) => this.#handOver(other, plan, request)));
      const brain = this.team.brains.model?.name ?? "built-in";
      const run = newRun(this.parts, { request, plan, spending, brain });
      const alarm = outranks(run) ? undefined : book.active().findLast(outranks);
      if (alarm) run.yieldsTo = { run: alarm.id, resumes: true };
      book.save(run, "started");
      this.#watch(run);
      const outranked = outranks(run) ? book.active().filter((other) => !outranks(other)) : [];
      await this.#ranks.makeWay(run, outranked);
      return run;
    });
    this.#turn = opening.catch(() => undefined);
    return opening;
  }

  /** Resolves once every run that has been asked for is on the books. */
  async opened(): Promise<void> {
    await this.#turn;
  }

  /** Lights the plan's first look, so that the room need not wait for a model. */
  lightOpening(run: Run): void {
    const brief = run.plan.briefs.find(({ sense }) => sense === "light");
    const steps = brief?.steps.filter(
      (step) => step.sense === "light" && step.atMs === 0 && (step.overMs ?? 0) <= LONGEST_OPENING_MS,
    );
    if (!brief || !steps?.length) return;
    const opening = { ...brief, text: "Light the opening look while the plan is made.", steps };
    void this.team.assign(
      { run, title: `${titleOf(run)}: opening`, brief: opening, atMs: 0, composed: false },
      { minor: true },
    );
  }

  /** The plan's time starts now, unless `originAt` says that it already has. */
  brief(run: Run, plan: Plan, brain: BrainName, originAt = this.parts.bridge.clock.now()): void {
    this.#briefing.begin(run, plan, brain, originAt);
  }

  /** A run that loses only a further room, or that the asker may not stop, plays on without the devices taken. */
  async #handOver(other: Run, plan: Plan, { caller }: Request): Promise<void> {
    if (isReplaced(this.parts.bridge, caller, other, plan.rooms))
      return this.controls.end(other, "replaced", other.caller);
    const taken = devicesOf(other.plan).filter((id) => devicesOf(plan).includes(id));
    if (taken.length === 0) return;
    this.parts.book.note(
      other,
      this.team.kai,
      "decision",
      `${plan.title} takes over ${taken.length} of its devices.`,
    );
    await this.controls.giveUp(other, taken, caller);
  }

  #attempt(run: Run, work: Promise<unknown>): void {
    work.catch(
      (error: unknown) =>
        this.parts.closing.aborted || this.parts.book.trouble(run, this.team.kai, messageOf(error)),
    );
  }

  #watch(run: Run): void {
    const { parts, team, controls } = this;
    const over = new AbortController();
    setMaxListeners(0, over.signal);
    const end = (): void => over.abort();
    parts.closing.addEventListener("abort", end, { signal: over.signal });
    parts.book.events.on((event) => event.run === run && run.state === "ended" && end(), over.signal);
    const watch: Watch = {
      ...parts,
      run,
      team,
      controls,
      signal: over.signal,
      attempt: (work) => this.#attempt(run, work),
    };
    for (const watcher of WATCHERS) watcher(watch);
  }
}
