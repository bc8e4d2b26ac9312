import { formatDuration } from "@homie/core";
import type { Plan } from "@homie/experiences";
import type { Spending } from "../brains/claude/budget.js";
import type { Reply, Request } from "../request.js";
import type { Run } from "../runs/run.js";
import { plannedBy, titleOf } from "../runs/summary.js";
import type { Desk } from "./desk.js";
import { isImmediate } from "./planner.js";

/** Aborts when the run ends, so that a stop need not wait for a model. */
function whileRunning({ book }: Desk, run: Run): AbortController {
  const running = new AbortController();
  book.events.on((event) => event.run === run && run.state === "ended" && running.abort(), running.signal);
  return running;
}

export async function openRun(
  { runs, book, pending }: Desk,
  request: Request,
  plan: Plan,
  spending: Spending,
): Promise<{ run: Run; replaced: Run[] }> {
  pending.withdraw(undefined, plan.rooms);
  const before = book.active();
  const run = await runs.open(request, plan, spending);
  return { run, replaced: before.filter(({ ending }) => ending === "replaced") };
}

export async function planAndBrief(desk: Desk, run: Run, request: Request): Promise<void> {
  const { planner, runs, team, book } = desk;
  const draft = run.plan;
  if (request.lateMs || isImmediate(draft)) {
    // There is no time left to think, and only the library's cues can be joined part-way.
    runs.brief(run, draft, "built-in", desk.bridge.clock.now() - (request.lateMs ?? 0));
    return;
  }
  if (team.brains.model) runs.lightOpening(run);
  const running = whileRunning(desk, run);
  try {
    const { decision, brain, lapse } = await planner.decide({
      request,
      draft,
      spending: run.spending,
      signal: running.signal,
      transcriptId: run.id,
    });
    if (lapse) book.trouble(run, team.kai, `${lapse} The built-in brain took over.`);
    const plan = decision?.type === "plan" ? decision.plan : draft;
    const lengthOf = ({ phases }: Plan): number => phases.at(-1)?.startMs ?? 0;
    const skipsWaking =
      request.scheduled && draft.purpose === "wake_up" && lengthOf(plan) < lengthOf(draft) * 0.75;
    if (skipsWaking)
      book.trouble(
        run,
        team.kai,
        "Claude's plan woke too quickly for someone asleep. The built-in brain took over.",
      );
    if (run.state !== "ended") runs.brief(run, skipsWaking ? draft : plan, skipsWaking ? "built-in" : brain);
  } catch (error) {
    if (run.state !== "ended") throw error;
  } finally {
    running.abort();
  }
}

export function announce(run: Run, replaced: readonly Run[]): Reply {
  const { phases, reasons, leftOut } = run.plan;
  const lengths = phases.map(({ name, startMs }, index) => {
    const next = phases[index + 1];
    return next ? `${name} (${formatDuration(next.startMs - startMs)})` : name;
  });
  const sentences = [
    `${titleOf(run)}${phases.length > 1 ? `: ${lengths.join(", then ").replaceAll("_", " ")}` : ""}.`,
    ...replaced.map((other) => `It replaces ${titleOf(other)}.`),
    ...(run.yieldsTo ? ['It starts when Security has ended. Say "stop" to end that.'] : []),
    ...reasons,
    ...leftOut,
    ...run.troubles,
    plannedBy(run),
  ];
  return { outcome: "started", reply: sentences.join(" "), run: run.id };
}
