import { type Cancel, formatDuration, seconds } from "@homie/core";
import { phaseAt } from "@homie/experiences";
import { summarize } from "../summary.js";
import type { Watch } from "./watch.js";

const NOTICE_MS = seconds(30);
// A timer does not follow the wall clock when that jumps, so none runs longer than this.
const LONGEST_WAIT_MS = seconds(30);

/** Moves the phases on by the clock, warns the team of each, and ends the run at its longest. */
export function watchPhases(watch: Watch): void {
  const { run, bridge, book, controls, team, signal } = watch;
  let cancelTimer: Cancel | undefined;
  let announced: string | undefined;

  const tick = (): void => {
    cancelTimer?.();
    if (run.pausedAt !== undefined && run.state === "paused" && !run.yieldsTo) {
      // Its music still plays, so a forgotten pause must end too.
      const leftMs = run.pausedAt + run.plan.longestMs / run.speed - bridge.clock.now();
      cancelTimer = bridge.clock.after(leftMs, () => watch.attempt(controls.end(run, "finished")));
    }
    if (run.state !== "playing") return;
    const nowMs = controls.timeMs(run);
    if (nowMs >= run.plan.longestMs) return watch.attempt(controls.end(run, "finished"));
    const phase = phaseAt(run.plan, nowMs);
    if (phase && phase.name !== run.phase) {
      run.phase = phase.name;
      book.note(run, team.kai, "phase", `Phase: ${phase.name}.`);
      book.save(run, "phase");
    }
    const next = run.plan.phases.find(({ startMs }) => startMs > nowMs);
    const isNear = next !== undefined && next.startMs - nowMs <= NOTICE_MS;
    if (isNear && announced !== next.name) {
      announced = next.name;
      team.tell(
        run,
        `${run.plan.title}: the ${next.name} phase starts in ${formatDuration(Math.max(seconds(1), next.startMs - nowMs))}.`,
      );
    }
    const dueMs = next ? next.startMs - (isNear ? 0 : NOTICE_MS) : run.plan.longestMs;
    cancelTimer = bridge.clock.after(Math.min(LONGEST_WAIT_MS, (dueMs - nowMs) / run.speed), tick);
  };
  book.events.on(
    (event) => event.run === run && (event.type === "retimed" || event.type === "planned") && tick(),
    signal,
  );
  signal.addEventListener("abort", () => cancelTimer?.());
  tick();
}

/** Sums up once the last phase is reached and every cue with an end has played. */
export function watchSettling({ run, bridge, book, team, signal }: Watch): void {
  let cancelCheck: Cancel | undefined;
  const check = (): void => {
    cancelCheck = undefined;
    if (
      run.settled ||
      run.state !== "playing" ||
      run.phase !== run.plan.phases.at(-1)?.name ||
      team.isWorkingOn(run)
    )
      return;
    if (
      bridge.timeline
        .cues({ group: run.id })
        .some((cue) => cue.status === "waiting" || cue.change.type !== "effect" || cue.endsAt !== undefined)
    )
      return;
    run.settled = true;
    run.summary = summarize(run, bridge.home, bridge.clock.now());
    book.save(run, "settled");
  };
  const checkSoon = (): void => {
    if (!run.settled) cancelCheck ??= bridge.clock.after(100, check);
  };
  book.events.on((event) => event.run === run && checkSoon(), signal);
  bridge.timeline.events.on(({ cue }) => cue.group === run.id && checkSoon(), signal);
  signal.addEventListener("abort", () => cancelCheck?.());
}
