import { listOf, quote } from "@homie/core";
import { applyTrim, type Brief, NO_TRIM } from "@homie/experiences";
import { addSpending, nothingSpent, type Spending } from "../brains/claude/budget.js";
import { senderRoom } from "../home/rooms.js";
import { withoutPackProse } from "../packs/precedence.js";
import type { Reply, Request } from "../request.js";
import type { Run } from "../runs/run.js";
import { titleOf } from "../runs/summary.js";
import { runsConcerned } from "../runs/which-run.js";
import type { Desk } from "./desk.js";
import { announce, openRun } from "./launching.js";
import { restoreMusic } from "./leaving-out.js";

const ASKS = /\?\s*$|^\W*(what|when|where|which|who|why|how|is|are|was|were|do|does|did|will|has|have)\b/i;

/** A new brief names the levels that it wants, so earlier directions become part of the score and stop applying. */
function foldTrim(run: Run, briefs: readonly Brief[]): void {
  const senses = briefs.map(({ sense }) => sense);
  const { brightness, warmth, volume } = run.trim;
  const folded = {
    ...NO_TRIM,
    ...(senses.includes("light") && { brightness, warmth }),
    ...(senses.includes("sound") && { volume }),
  };
  run.score = applyTrim(run.score, folded);
  run.trim = {
    ...run.trim,
    brightness: brightness / folded.brightness,
    warmth: warmth - folded.warmth,
    volume: volume / folded.volume,
  };
}

async function redirect(
  desk: Desk,
  run: Run | undefined,
  briefs: readonly Brief[],
  request: Request,
  spending: Spending,
): Promise<Reply> {
  const { team, controls, book, bridge } = desk;
  if (!run || run.state === "ended")
    return { outcome: "refused", code: "no_run", reply: "That run has ended." };
  addSpending(run.spending, spending);
  book.note(run, team.kai, "decision", `Directed: ${quote(request.text)}.`);
  const wasPaused = run.state === "paused";
  await controls.resume(run, request.caller);
  if (wasPaused) restoreMusic(desk, run);
  const learn = desk.memory.redirecting(run, request.caller);
  foldTrim(run, briefs);

  const troubles = run.troubles.length;
  const changed = new Set<string>();
  const stopListening = bridge.timeline.events.on(({ type, cue }) => {
    if (cue.group === run.id && ["cue_scheduled", "cue_cancelled"].includes(type))
      changed.add(bridge.home.nameOf(cue.entityId));
  });
  await controls.play(run, request.text, briefs, { composed: true });
  stopListening();
  learn();
  const words =
    changed.size > 0
      ? `${titleOf(run)} has new cues for ${listOf([...changed])}.`
      : `The team changed nothing in ${titleOf(run)}.`;
  return {
    outcome: changed.size > 0 ? "done" : "failed",
    reply: [words, ...run.troubles.slice(troubles)].join(" "),
    run: run.id,
  };
}

/** Leaves to the model what nothing else understood: a new atmosphere, a change to a run, or a question. */
export async function compose(desk: Desk, request: Request): Promise<Reply | undefined> {
  const { planner, runs, team, pending, bridge } = desk;
  if (!team.brains.model || request.overheard) return undefined;
  const playing = runsConcerned(desk, request).at(-1);
  const spending = nothingSpent();
  const decided = await pending.unlessWithdrawn(request.sender.id, senderRoom(bridge, request), (signal) =>
    planner.decide({ request, playing: playing && withoutPackProse(playing.plan), spending, signal }),
  );
  if (!decided) return { outcome: "done", reply: `${quote(request.text)} was dropped for a later request.` };
  const { decision, brain, lapse } = decided;
  if (!decision)
    return {
      outcome: "failed",
      code: "model_failed",
      reply: `${lapse} Without it, only the library's experiences can be played.`,
    };
  if (decision.type === "direct") return redirect(desk, playing, decision.briefs, request, spending);
  if (decision.type === "answer") {
    if (decision.text.endsWith("?")) return { outcome: "question", reply: decision.text };
    // A model may claim a deed, and Kai's cannot do any.
    return {
      outcome: "answered",
      reply: ASKS.test(request.text) ? decision.text : `${decision.text} (Nothing was changed.)`,
    };
  }
  const { run, replaced } = await openRun(desk, request, decision.plan, spending);
  runs.brief(run, decision.plan, brain);
  return announce(run, replaced);
}
