import { type Cancel, describeColor, formatDuration, listOf } from "@homie/core";
import type { Cue, CueEvent } from "@homie/mcp";
import { stepOfCue } from "../../agents/cue-steps.js";
import { trackOf } from "../observe.js";
import type { Watch } from "./watch.js";

// Cues that start this close together, and do the same, are logged as one line.
const TOGETHER_MS = 60;

function describeChange({ change, speed }: Cue): string {
  if (change.type === "call" || change.type === "perform") return change.summary;
  if (change.type === "effect")
    return `${change.effect.replaceAll("_", " ")}${change.colors?.length ? ` in ${listOf(change.colors.map(describeColor))}` : ""}`;
  const { brightness, color, volume } = change.to;
  const levels = [
    brightness === 0 ? "off" : brightness && `${Math.round(brightness)}%`,
    color && describeColor(color),
    volume !== undefined && `volume ${Math.round(volume)}%`,
  ];
  const words = levels.filter(Boolean).join(" ") || "on";
  return change.type === "ramp" ? `to ${words} over ${formatDuration(change.durationMs * speed)}` : words;
}

function logActions({ run, bridge, book, team, signal }: Watch): void {
  const started = new Map<string, { agent: string; change: string; names: string[] }>();
  let cancelFlush: Cancel | undefined;
  const flush = (): void => {
    for (const { agent, change, names } of started.values())
      book.note(run, agent, "action", `${listOf(names, 4)}: ${change}`);
    started.clear();
    cancelFlush = undefined;
  };
  bridge.timeline.events.on(({ type, cue }) => {
    if (type !== "cue_started" || cue.group !== run.id) return;
    const [agent, change] = [cue.agent ?? team.kai, describeChange(cue)];
    const line = started.get(`${agent} ${change}`) ?? { agent, change, names: [] };
    line.names.push(bridge.home.nameOf(cue.entityId));
    started.set(`${agent} ${change}`, line);
    cancelFlush ??= bridge.clock.after(TOGETHER_MS, flush);
  }, signal);
  signal.addEventListener("abort", () => cancelFlush?.());
}

/** A music cue's note starts with what really plays. */
const titleIn = (note = ""): string | undefined => /^Playing "((?:[^"\\]|\\.)*)"/.exec(note)?.[1];

function record({ run, bridge, book, team }: Watch, { type, cue, report }: CueEvent): void {
  const device = run.devices[cue.entityId];
  const entity = bridge.home.entity(cue.entityId);
  const name = entity?.name ?? cue.entityId;
  const agent = cue.agent ?? team.kai;
  if (!device) return;
  if (type === "cue_failed" || type === "cue_dropped") {
    if (cue.change.type === "perform" && cue.change.performer === "screen") device.content = undefined;
    if (device.left !== "offline")
      book.trouble(run, agent, `${name}: ${report.note ?? report.code ?? "it did not follow."}`);
  } else if (type === "device_released" && !device.left) {
    device.left = "by_hand";
    run.trim = { ...run.trim, without: [...run.trim.without, cue.entityId] };
    book.note(run, team.kai, "decision", `${name} was changed by hand, so it leaves the run.`);
  } else if (type === "cue_ended" && report.status !== "pending") {
    device.followed = true;
    const step = cue.change.type === "perform" ? stepOfCue(cue, run) : undefined;
    if (step?.sense === "screen") device.content = step.show;
    if (step?.sense === "sound")
      device.track = titleIn(report.note) ?? (entity && trackOf(entity)) ?? step.play;
    // A cue that was done in another way than asked, such as with fallback music, has a code.
    if (report.code && report.note) book.trouble(run, agent, `${name}: ${report.note}`);
    else if (cue.change.type === "perform" && report.note)
      book.note(run, agent, "action", `${name}: ${report.note}`);
  } else return;
  book.save(run);
}

/** Keeps the run's record of what its devices were seen to do. */
export function watchCues(watch: Watch): void {
  logActions(watch);
  watch.bridge.timeline.events.on(
    (event) => event.cue.group === watch.run.id && record(watch, event),
    watch.signal,
  );
}
