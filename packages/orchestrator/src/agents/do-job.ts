import { messageOf } from "@homie/core";
import { NO_TRIM, type Step, senseOf } from "@homie/experiences";
import { type Cue, isLive } from "@homie/mcp";
import type { Assignment, BoardRow, Brain, Brains, Thinking } from "../brains/brain.js";
import type { Parts } from "../parts.js";
import { groupOf } from "../runs/observe.js";
import { outranks } from "../runs/run.js";
import type { Agent } from "./agent-files.js";
import { assignmentText } from "./assignment-text.js";
import { stepOfCue } from "./cue-steps.js";
import { actingFor, type Job, scopeOf } from "./job.js";
import { reviewSteps, vetCall } from "./review.js";
import { addToScore, replaySteps, takeSteps } from "./score.js";
import { atWorkbench, type Sitting } from "./workbench.js";

export interface Worker {
  parts: Parts;
  agent: Agent;
  brains: Brains;
  /** The team's tasks, for a screen to show. */
  boardRows(): BoardRow[];
}

export interface Work {
  words: string;
  cueIds: string[];
}

async function cancel({ tools }: Thinking, cueIds: readonly string[]): Promise<void> {
  for (let from = 0; from < cueIds.length; from += 100)
    await tools.call("cancel_cues", { cue_ids: cueIds.slice(from, from + 100) });
}

/** One specialist's work on one job, by the model if the job is composed, and else or after its failure by the built-in brain. */
class Attempt {
  readonly cueIds: string[] = [];

  constructor(
    private readonly worker: Worker,
    private readonly job: Job,
  ) {}

  async run(thinking: Thinking): Promise<string> {
    const { parts, agent, brains } = this.worker;
    const { run, composed, replayFromMs } = this.job;
    if (replayFromMs !== undefined) return this.#replay(thinking, this.job);
    if (composed && brains.model) {
      try {
        return await this.#compose(thinking, brains.model);
      } catch (error) {
        if (!parts.closing.aborted && run.state !== "ended") await this.#withdraw(thinking);
        thinking.signal.throwIfAborted();
        parts.book.trouble(
          run,
          agent.seat,
          `${agent.name} could not use Claude: ${messageOf(error)}. The built-in brain took over.`,
        );
      }
    }
    const state = run.agents[agent.seat];
    if (state && composed) state.brain = "built-in";
    return brains.builtIn.work(this.#assignment(thinking, takeSteps(this.job, parts.bridge.clock.now())));
  }

  async #compose(thinking: Thinking, model: Brain): Promise<string> {
    const { parts, agent } = this.worker;
    const { run } = this.job;
    // Speakers are joined whatever the model goes on to play on them.
    const joining = this.job.brief.steps.filter((step) => step.sense === "sound" && step.join);
    if (joining.length > 0) {
      const brief = { ...this.job.brief, steps: joining };
      const steps = takeSteps({ ...this.job, brief }, parts.bridge.clock.now());
      await this.worker.brains.builtIn.work(this.#assignment(thinking, steps));
      this.cueIds.length = 0;
    }
    const words = await model.work(this.#assignment(thinking, []));
    const waiting = this.#ownCues().filter(
      (cue) => cue.status === "waiting" && !this.cueIds.includes(cue.id),
    );
    // What the model cancelled must not come back with a replay.
    const stands = (step: Step): boolean =>
      senseOf(step) !== agent.role ||
      step.atMs <= this.job.atMs ||
      waiting.some((cue) => step.targets.includes(cue.entityId));
    run.score = run.score.filter(stands);
    addToScore(run, this.#composedSteps(), parts.bridge.clock.now());
    const { brightness, volume, warmth, lamps } = run.trim;
    if (
      lamps ||
      brightness !== NO_TRIM.brightness ||
      volume !== NO_TRIM.volume ||
      warmth !== NO_TRIM.warmth
    ) {
      await this.#replay(thinking, { ...this.job, replayFromMs: Number.POSITIVE_INFINITY });
    }
    return words;
  }

  /** Takes back what a model left half done. Its own signal may have aborted, so this has a sitting of its own. */
  async #withdraw({ spending }: Thinking): Promise<void> {
    const { parts } = this.worker;
    const live = this.#cues()
      .filter(isLive)
      .map((cue) => cue.id);
    this.cueIds.length = 0;
    await atWorkbench(
      parts,
      { ...sittingFor(this.worker, this.job), spending, signal: parts.closing },
      (thinking) => cancel(thinking, live),
    );
  }

  async #replay(thinking: Thinking, job: Job): Promise<string> {
    const { steps, stale } = replaySteps(job, this.#ownCues(), this.worker.parts.bridge.clock.now());
    await cancel(thinking, stale);
    return this.worker.brains.builtIn.work(this.#assignment(thinking, steps));
  }

  #assignment(thinking: Thinking, steps: readonly Step[]): Assignment {
    const { job, worker } = this;
    const showsBoard = [...job.brief.steps, ...steps].some(
      (step) => step.sense === "screen" && step.show.includes("board"),
    );
    const board = showsBoard ? worker.boardRows() : undefined;
    return {
      ...thinking,
      text: () => assignmentText(worker.parts, job, board),
      brief: job.brief.text,
      room: job.run.plan.rooms[0],
      steps,
      speed: job.run.speed,
      board,
      warn: (text) => worker.parts.book.trouble(job.run, worker.agent.seat, `${worker.agent.name}: ${text}`),
      vet: (input) => vetCall(job, input),
      review: () => {
        const scheduled = this.#cues().some((cue) => cue.status !== "failed" && cue.status !== "cancelled");
        return scheduled || job.atMs > 0
          ? reviewSteps(job, this.#composedSteps())
          : "no cue of yours is on the timeline";
      },
    };
  }

  #cues(): Cue[] {
    return this.cueIds.flatMap((id) => this.worker.parts.bridge.timeline.cue(id) ?? []);
  }

  #ownCues(): Cue[] {
    const cues = this.worker.parts.bridge.timeline.cues({ group: this.job.run.id });
    return cues.filter((cue) => cue.agent === this.worker.agent.seat && isLive(cue));
  }

  #composedSteps(): Step[] {
    const kept = this.#cues().filter(
      (cue) =>
        cue.status !== "failed" &&
        (cue.status !== "cancelled" || cue.startsAt < this.worker.parts.bridge.clock.now()),
    );
    return kept.flatMap((cue) => stepOfCue(cue, this.job.run) ?? []).sort((a, b) => a.atMs - b.atMs);
  }
}

/** Sound on a speaker reaches all of its group. An alarm may reach any of them, and a run those that it joined itself. */
function alsoReached({ bridge }: Parts, { run, brief }: Job): string[] {
  if (brief.sense !== "sound") return [];
  const mates = brief.devices.flatMap((id) => groupOf(bridge.home.entity(id)));
  return mates.filter((id) => outranks(run) || run.devices[id]?.left === "by_hand");
}

function sittingFor({ parts, agent }: Worker, job: Job): Omit<Sitting, "spending" | "signal"> {
  const { run, brief } = job;
  const own = brief.devices.filter((id) => !run.trim.without.includes(id));
  const entities = [...new Set([...own, ...alsoReached(parts, job)])];
  // A plug with a role is one of the lamps, and `entities` keeps every other switch out of reach.
  const categories = [
    ...(agent.categories ?? []),
    ...(agent.role === "light" && entities.some((id) => id.startsWith("switch.")) ? ["switch"] : []),
    // `entities` keeps the rest of that category from being changed.
    ...(agent.role === "screen" && run.plan.stage.camera ? ["security"] : []),
  ];
  // Following turns a speaker down to nothing, and an alarm lights every lamp. Both go back even after an outage.
  const borrows =
    agent.restores ||
    (agent.role === "sound" && run.plan.following !== undefined) ||
    (agent.role === "light" && outranks(run));
  return {
    agent,
    caller: actingFor(agent.seat, { ...scopeOf(agent), categories, entities }, run.caller),
    group: {
      id: run.id,
      speed: run.speed,
      purpose: run.plan.purpose,
      agent: agent.seat,
      borrows: borrows || undefined,
    },
    transcriptId: run.id,
  };
}

export async function doJob(worker: Worker, job: Job, signal: AbortSignal): Promise<Work> {
  const attempt = new Attempt(worker, job);
  const sitting = {
    ...sittingFor(worker, job),
    spending: job.run.spending,
    signal,
    onCue: (id: string) => attempt.cueIds.push(id),
  };
  const words = await atWorkbench(worker.parts, sitting, (thinking) => attempt.run(thinking));
  return { words, cueIds: attempt.cueIds };
}
