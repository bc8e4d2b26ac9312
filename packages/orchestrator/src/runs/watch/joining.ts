import { listOf } from "@homie/core";
import { type Device, joinLate, type Step, stepsOf } from "@homie/experiences";
import { isGrouping } from "@homie/mcp";
import { groupOf, isJoined } from "../observe.js";
import type { Watch } from "./watch.js";

/** Gives speakers that were to follow the leader its music for themselves. */
async function playAlone(
  { run, bridge, book, controls, team }: Watch,
  alone: readonly Device[],
): Promise<void> {
  const { stage, briefs } = run.plan;
  const { speaker, joined = [], apart = [] } = stage;
  if (!speaker || alone.length === 0) return;
  const staying = joined.filter((one) => !alone.includes(one));
  run.plan = { ...run.plan, stage: { ...stage, joined: staying, apart: [...apart, ...alone] } };
  const targets = alone.map(({ id }) => id);
  const musicIn = (steps: readonly Step[]): Step[] =>
    stepsOf(steps, speaker.id).flatMap((step): Step | [] =>
      step.sense === "sound" && (step.play ?? step.stop) ? { ...step, targets, volume: undefined } : [],
    );
  // A model's music is in the score only once it has finished.
  const scored = musicIn(run.score);
  const music = scored.length > 0 ? scored : musicIn(briefs.flatMap(({ steps }) => steps));
  book.trouble(run, team.kai, `${listOf(alone.map(({ name }) => name))} will play alone, and not in step.`);
  const play = (steps: Step[]): Promise<void> =>
    controls.play(run, "Play alone", [{ sense: "sound", text: "", devices: targets, steps }]);
  const grouped = targets.filter((id) => groupOf(bridge.home.entity(id)).length > 0);
  if (grouped.length > 0) await play([{ sense: "sound", atMs: 0, targets: grouped, unjoin: true }]);
  await play(joinLate(music, controls.timeMs(run)));
}

/** A speaker that would not join the leader, or that has lost it, plays the same by itself. */
export function watchJoining(watch: Watch): void {
  const { run, bridge, book, signal } = watch;
  if (run.plan.following) return;
  const { home } = bridge;
  const followers = (): Device[] => (run.plan.stage.joined ?? []).filter(({ id }) => !run.devices[id]?.left);
  const silent = (): Device[] => followers().filter(({ id }) => home.entity(id)?.state !== "playing");
  const leaderLeft = (): string | undefined => run.devices[run.plan.stage.speaker?.id ?? ""]?.left;
  let wasPaused = run.state === "paused";

  bridge.timeline.events.on(({ type, cue }) => {
    if (type !== "cue_failed" || cue.group !== run.id || !isGrouping(cue)) return;
    watch.attempt(
      playAlone(
        watch,
        followers().filter(({ id }) => !isJoined(home.entity(cue.entityId), id)),
      ),
    );
  }, signal);
  home.events.on((event) => {
    const isOurs = event.type === "state" && run.devices[event.entity.id]?.sense === "sound";
    if (isOurs && run.state === "playing" && leaderLeft() === "offline")
      watch.attempt(playAlone(watch, silent()));
  }, signal);
  // Whoever silences the leader by hand wants quiet, so its followers wait until the run is asked to go on.
  book.events.on((event) => {
    if (event.run !== run || event.type !== "retimed") return;
    const goesOn = wasPaused && run.state === "playing";
    wasPaused = run.state === "paused";
    if (goesOn && leaderLeft()) watch.attempt(playAlone(watch, silent()));
  }, signal);
}
