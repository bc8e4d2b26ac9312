import { type Clock, HomieError } from "@homie/core";
import type { Step } from "@homie/experiences";
import type { Assignment, Brain, Decision, PlanRequest } from "../brain.js";
import { callsFor } from "./calls.js";

/** Plays the library's own cues, through the same tools as a model. It needs no key and no network. */
export class BuiltInBrain implements Brain {
  readonly name = "built-in";

  constructor(private readonly clock: Clock) {}

  async plan({ draft }: PlanRequest): Promise<Decision | undefined> {
    return draft && { type: "plan", plan: draft };
  }

  async work(assignment: Assignment): Promise<string> {
    const { steps, tools, speed, board, note } = assignment;
    note("prompt", assignment.brief);
    const startedMs = this.clock.elapsed();
    const refusals = new Set<string>();
    let accepted = 0;

    // Devices go side by side, and each takes its steps in order. A call that waited for a device is made up for.
    const playOn = async (target: string, its: readonly Step[]): Promise<void> => {
      let lateMs = 0;
      let isAhead = false;
      for (const step of its) {
        // Once a step lies ahead, all that follow count from the same moment, so none can overtake it.
        if (!isAhead) lateMs = (this.clock.elapsed() - startedMs) * speed;
        isAhead = step.atMs > lateMs;
        for (const [tool, input] of callsFor(step, target, lateMs, board)) {
          const { isError, text, data } = await tools.call(tool, input);
          if (!isError) accepted += 1;
          // A device's own failure reaches Kai from the timeline.
          else if (!Array.isArray(data.devices)) refusals.add(text.replace(/^\w+: /, ""));
        }
      }
    };
    const targets = [...new Set(steps.flatMap((step) => step.targets))];
    await Promise.all(
      targets.map((target) =>
        playOn(
          target,
          steps.filter((step) => step.targets.includes(target)),
        ),
      ),
    );

    const refused = [...refusals].join(" ");
    if (refused && accepted === 0) throw new HomieError("refused", refused);
    if (refused) assignment.warn(refused);
    const words = `Scheduled ${accepted} ${accepted === 1 ? "cue" : "cues"} on ${targets.length} ${targets.length === 1 ? "device" : "devices"}.`;
    note("reply", words);
    return words;
  }
}
