import { type Channel, channelsOf, distance, gap, type Level, reads, roundingOf } from "./channels.js";
import type { Levels } from "./cue.js";
import type { Echo } from "./echoes.js";

/** `doubt`: it could be either. It was a person if the device does not go back to our level. */
export type Verdict = "ours" | "drift" | "doubt" | "hand";

export interface Evidence {
  seen: Levels;
  /** The last levels that were accounted for. */
  before: Levels;
  /** Our recent commands, oldest first. */
  echoes: readonly Echo[];
  /** The last level sent on each channel. */
  aim: Levels;
  /** The change's context is certainly someone else's. Our own context proves nothing. */
  foreign: boolean;
  tolerance: number;
  /** A lamp with no transitions, which has no levels in between to report. */
  jumps: boolean;
}

// A smaller step backwards is taken for reports that arrived out of order.
const DOUBT_POINTS = 10;
// A speaker with few steps can land this far from a volume that it was just sent.
const COARSE_VOLUME_POINTS = 3.5;
// No lamp's lowest level is above this.
const HIGHEST_FLOOR = 30;

const isUnseen = (echo: Echo): boolean => echo.confirmedAt === undefined;

function isBetween(
  value: Level,
  first: Level | undefined,
  second: Level | undefined,
  margin: number,
): boolean {
  if (first === undefined || second === undefined) return false;
  const detour = distance(first, value) + distance(value, second) - distance(first, second);
  // Lamps fade colours along other paths than ours.
  return detour <= 2 * margin + (typeof value === "object" ? distance(first, second) / 4 : 0);
}

/** Switching is judged strictly: each command of ours accounts for one switch, whatever context the report has. */
function judgePower({ seen, echoes, aim, tolerance }: Evidence): Verdict {
  if (echoes.some((echo) => echo.vague && isUnseen(echo))) return "ours";
  if (seen.brightness === 0)
    return aim.brightness === 0 || echoes.some((echo) => echo.levels.brightness === 0 && isUnseen(echo))
      ? "ours"
      : "hand";
  const { brightness = 0 } = seen;
  const lighting = echoes.filter((echo) => echo.lights && isUnseen(echo));
  const isOnTheWay = ({ levels }: Echo): boolean =>
    levels.brightness === undefined ||
    brightness < levels.brightness ||
    reads("brightness", levels.brightness, brightness, tolerance);
  // Some lamps first show the level that they last had.
  if (lighting.length > 0) return lighting.some(isOnTheWay) || brightness < HIGHEST_FLOOR ? "ours" : "doubt";
  // A lamp that is fading out can show as off, on and off again.
  const { levels, from, fadeMs } = echoes.at(-1) ?? {};
  if (levels?.brightness === 0 && fadeMs && isBetween(brightness, from?.brightness, 0, 1)) return "doubt";
  return aim.brightness && reads("brightness", aim.brightness, brightness, tolerance) ? "ours" : "hand";
}

function judgeChannel(channel: Channel, value: Level, was: Level, evidence: Evidence): Verdict {
  const { aim, foreign, tolerance } = evidence;
  const rounding = roundingOf(channel, tolerance);
  const moved = distance(value, was);
  const target = aim[channel];
  if (moved < 0.01) return "drift";
  if (foreign) return (gap(target, value) ?? moved) > rounding / 3 ? "hand" : "ours";
  if (evidence.echoes.some((echo) => echo.vague)) return "ours";

  const echoes = evidence.echoes.filter(({ levels }) => levels[channel] !== undefined);
  // An effect's frames span most levels, so on a lamp that jumps only the frames themselves count.
  const hasWayThere = !evidence.jumps || echoes.length < 3;
  for (const echo of echoes) {
    const sent = echo.levels[channel] ?? value;
    if (reads(channel, sent, value, tolerance)) return "ours";
    if (hasWayThere && (isUnseen(echo) || echo === echoes.at(-1)) && isBetween(value, was, sent, 0.5))
      return "ours";
    if (!isUnseen(echo)) continue;
    if (channel === "color" && distance(value, sent) < distance(was, sent)) return "ours";
    const isSameWay = Number(value) > Number(was) === Number(sent) > Number(was);
    if (channel === "volume" && isSameWay && distance(value, sent) <= COARSE_VOLUME_POINTS) return "ours";
  }
  if (target !== undefined && distance(target, value) <= rounding) return "ours";
  // A lamp that was dark starts from whatever colour it last had.
  if (channel === "color" && echoes.some(({ from, fadeMs }) => fadeMs && !from.color)) return "doubt";
  if (
    hasWayThere &&
    echoes.some(({ from, levels }) => isBetween(value, from[channel], levels[channel], rounding))
  )
    return moved < DOUBT_POINTS ? "ours" : "doubt";
  return moved <= rounding ? "drift" : "hand";
}

const GRAVEST_FIRST: readonly Verdict[] = ["hand", "doubt", "ours"];

/** Whether our own commands account for a device's new levels. */
export function judgeLevels(evidence: Evidence): Verdict {
  const { seen, before } = evidence;
  const isKnown = seen.brightness !== undefined && before.brightness !== undefined;
  if (isKnown && (seen.brightness === 0) !== (before.brightness === 0)) return judgePower(evidence);
  const verdicts = channelsOf(seen).map((channel) => {
    const [value, was] = [seen[channel], before[channel]];
    return value === undefined || was === undefined ? "ours" : judgeChannel(channel, value, was, evidence);
  });
  return GRAVEST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? "drift";
}
