import { every, formatDuration, seconds } from "@homie/core";
import { levelsAt, type Step, stepsOf } from "@homie/experiences";
import { type Entity, readLevels } from "@homie/mcp";
import { trimmedScore } from "../../agents/score.js";
import { describeDevice } from "../observe.js";
import type { Watch } from "./watch.js";

const EVERY_MS = seconds(30);
// Lamps round, report late and have floors.
const TOLERANCE_POINTS = 15;

function departure(entity: Entity, steps: readonly Step[], nowMs: number): string | undefined {
  const planned = levelsAt(steps, nowMs);
  const observed = readLevels(entity);
  const last = steps.findLast(
    (step) => step.atMs <= nowMs && (step.sense !== "sound" || (step.play ?? step.stop)),
  );
  if (last?.sense === "sound") {
    if (last.stop) return undefined;
    if (entity.state !== "playing") return "playing";
    return Math.abs((observed.volume ?? planned.volume ?? 0) - (planned.volume ?? observed.volume ?? 0)) >
      TOLERANCE_POINTS
      ? `volume ${planned.volume}%`
      : undefined;
  }
  if (last?.sense !== "light" || planned.brightness === undefined) return undefined;
  const level = entity.state === "on" ? (observed.brightness ?? 100) : 0;
  const isOff = last.effect ? level === 0 : Math.abs(level - planned.brightness) > TOLERANCE_POINTS;
  return isOff ? `${planned.brightness}%` : undefined;
}

/** One line on how the room stands against the plan. */
function compareWithPlan({ run, bridge, controls }: Watch): string {
  const nowMs = controls.timeMs(run);
  const head = `At ${formatDuration(nowMs)} (${run.state === "paused" ? "paused" : run.phase})`;
  if (bridge.home.trouble) return `${head}: Home Assistant cannot be reached.`;
  const score = [...trimmedScore(run, "light"), ...trimmedScore(run, "sound")];
  const devices = Object.entries(run.devices).filter(
    ([, record]) => record.left === undefined || record.left === "offline",
  );
  const departures = devices.flatMap(([id, record]) => {
    const entity = bridge.home.entity(id);
    if (!entity || record.left) return `${entity?.name ?? id} is offline`;
    const wanted = run.state === "playing" && departure(entity, stepsOf(score, id), nowMs);
    return wanted ? `${entity.name} is ${describeDevice(entity)}, not ${wanted}` : [];
  });
  return `${head}: ${departures.join("; ") || "the room follows the plan"}.`;
}

/** Compares the room with the plan every 30 s, and whenever something goes wrong. It never calls a model. */
export function monitor(watch: Watch): void {
  const { run, bridge, book, team, signal } = watch;
  const check = (): void => book.note(run, team.kai, "check", compareWithPlan(watch));
  signal.addEventListener("abort", every(bridge.clock, Math.max(seconds(1), EVERY_MS / run.speed), check));
  bridge.timeline.events.on(
    ({ type, cue }) =>
      cue.group === run.id && (type === "cue_failed" || type.startsWith("device_")) && check(),
    signal,
  );
}
