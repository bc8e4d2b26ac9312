import { type Step, stepsOf } from "@homie/experiences";
import { readWeather } from "../../home/read-context.js";
import { describeDevice, isOffline } from "../observe.js";
import type { Watch } from "./watch.js";

function moveTo(watch: Watch, failedId: string): boolean {
  const { run, bridge, book, controls, team } = watch;
  const { stage } = run.plan;
  const [spare, ...spareScreens] = stage.spareScreens.filter(
    ({ id, busy }) => !busy && !isOffline(bridge.home.entity(id)),
  );
  if (!spare) return false;
  const swap = (ids: readonly string[]): string[] => ids.map((id) => (id === failedId ? spare.id : id));
  const retarget = (step: Step): Step =>
    step.sense === "screen" ? { ...step, targets: swap(step.targets) } : step;
  const rebrief = <Brief extends (typeof run.plan.briefs)[number]>(brief: Brief): Brief =>
    brief.sense === "screen"
      ? { ...brief, devices: swap(brief.devices), steps: brief.steps.map(retarget) }
      : brief;
  const reactions = run.plan.reactions.map((reaction) => ({
    ...reaction,
    briefs: reaction.briefs.map(rebrief),
  }));
  run.plan = {
    ...run.plan,
    stage: { ...stage, screen: spare, spareScreens },
    briefs: run.plan.briefs.map(rebrief),
    reactions,
  };
  run.score = run.score.map(retarget);
  run.devices[spare.id] = {
    sense: "screen",
    before: describeDevice(bridge.home.entity(spare.id)),
    followed: false,
  };
  book.trouble(run, team.kai, `${spare.name} took over from ${stage.screen?.name}.`);
  watch.attempt(
    controls
      .cancelCues(run, [failedId])
      .then(() => controls.replay(run, `Use ${spare.name} instead`, ["screen"], -1)),
  );
  return true;
}

function speakWeather(watch: Watch): void {
  const { run, bridge, book, controls, team, config } = watch;
  const { speaker } = run.plan.stage;
  const say = readWeather(bridge, config, run.caller)?.sentence;
  const canSpeak = bridge.home.entities().some((entity) => entity.domain === "tts");
  if (!speaker || !say || !canSpeak || run.trim.without.includes(speaker.id)) return;
  book.trouble(run, team.kai, `No screen answered, so ${speaker.name} was asked to say the weather.`);
  const brief = {
    sense: "sound",
    text: say,
    devices: [speaker.id],
    steps: [{ sense: "sound", atMs: 0, targets: [speaker.id], say }],
  } as const;
  watch.attempt(controls.play(run, "Say the weather", [brief]));
}

/** A camera that gives no picture leaves its words to be shown. Whether there were any. */
function showWordsInstead(watch: Watch, screenId: string): boolean {
  const { run, controls } = watch;
  const step = stepsOf(run.score, screenId).findLast(({ atMs }) => atMs <= controls.timeMs(run));
  if (step?.sense !== "screen" || step.show !== run.plan.stage.camera || !step.text) return false;
  const steps = [{ ...step, atMs: 0, targets: [screenId], show: "text" }];
  watch.attempt(
    controls.play(run, "Show the words", [{ sense: "screen", text: step.text, devices: [screenId], steps }]),
  );
  return true;
}

/** When the screen does not answer: another in the run's rooms, or else the weather aloud. */
export function watchScreen(watch: Watch): void {
  const { run, bridge, signal } = watch;
  let spoken = run.score.some((step) => step.sense === "sound" && step.say);
  bridge.timeline.events.on(({ type, cue }) => {
    if (type !== "cue_failed" || cue.group !== run.id || cue.change.type !== "perform") return;
    if (showWordsInstead(watch, cue.entityId) || cue.entityId !== run.plan.stage.screen?.id) return;
    if (moveTo(watch, cue.entityId) || spoken || !cue.change.summary.includes("weather")) return;
    spoken = true;
    speakWeather(watch);
  }, signal);
}
