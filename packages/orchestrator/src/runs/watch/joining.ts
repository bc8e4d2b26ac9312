import { listOf } from "@homie/core";
import { joinLate, type Step, stepsOf } from "@homie/experiences";
import { isGrouping } from "@homie/mcp";
import { isJoined } from "../observe.js";
import type { Watch } from "./watch.js";

/** A speaker that would not join the others plays the same by itself. */
export function watchJoining(watch: Watch): void {
  const { run, bridge, book, controls, team, signal } = watch;
  bridge.timeline.events.on(({ type, cue }) => {
    const { stage } = run.plan;
    if (type !== "cue_failed" || cue.group !== run.id || !isGrouping(cue) || run.plan.following) return;
    const { speaker, joined = [], apart = [] } = stage;
    const missing = joined.filter(({ id }) => !isJoined(bridge.home.entity(cue.entityId), id));
    if (!speaker || missing.length === 0) return;
    const targets = missing.map(({ id }) => id);
    run.plan = {
      ...run.plan,
      stage: {
        ...stage,
        joined: joined.filter((one) => !missing.includes(one)),
        apart: [...apart, ...missing],
      },
    };
    const planned = run.plan.briefs.flatMap(({ steps }) => stepsOf(steps, speaker.id));
    const music = planned.flatMap((step): Step | [] =>
      step.sense === "sound" && (step.play ?? step.stop) ? { ...step, targets } : [],
    );
    book.trouble(
      run,
      team.kai,
      `${listOf(missing.map(({ name }) => name))} will play alone, and not in step.`,
    );
    const steps = joinLate(music, controls.timeMs(run));
    watch.attempt(controls.play(run, "Play alone", [{ sense: "sound", text: "", devices: targets, steps }]));
  }, signal);
}
