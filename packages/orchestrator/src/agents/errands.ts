import type { Scope } from "@homie/core";
import type { ModelBrain } from "../brains/brain.js";
import { nothingSpent } from "../brains/claude/budget.js";
import type { Work, Worker } from "./do-job.js";
import { actingFor, scopeOf } from "./job.js";
import { atWorkbench } from "./workbench.js";

export interface Errand {
  from: string;
  /** The scope of the seat that asks. */
  scope: Scope;
  text: string;
}

/** Work that a seat asks of a specialist directly, outside any run. Only a model can read it. */
export async function doErrand(
  { parts, agent }: Worker,
  model: ModelBrain,
  { from, scope, text }: Errand,
  signal: AbortSignal,
): Promise<Work> {
  const cueIds: string[] = [];
  const caller = actingFor(agent.seat, scopeOf(agent), { name: from, scope });
  const sitting = { agent, caller, spending: nothingSpent(), signal, onCue: (id: string) => cueIds.push(id) };
  const words = await atWorkbench(parts, sitting, (thinking) =>
    model.work({
      ...thinking,
      text: () =>
        `This is from the seat ${from}, and belongs to no run. Any device within your role is yours to use.\n\n${text}`,
      brief: text,
      steps: [],
      speed: 1,
      warn: (warning) => parts.bridge.logger.warn(warning),
      vet: () => undefined,
      review: () => undefined,
    }),
  );
  return { words, cueIds };
}
