import { type Channel, levelsFrom } from "./channels.js";
import type { Levels } from "./cue.js";
import { finalLevels, levelsAt } from "./curve.js";
import { endsOff, glides, isOverlay, type LiveCue, SLACK_MS } from "./live-cue.js";

/** Whether a ramp is so near its end that the next one should carry on from there. */
export function hasRunItsCourse({ startsAt, endsAt }: LiveCue, atMs: number): boolean {
  return endsAt - atMs <= Math.min(SLACK_MS, Math.max(50, (endsAt - startsAt) / 50));
}

/** A set that a ramp or an effect follows at once still plays in full, and the ramp starts from its value. */
const leadsInto = (set: LiveCue, next: LiveCue, nowMs: number): boolean =>
  set.change.type === "set" &&
  next.change.type !== "set" &&
  set.pausedAt === undefined &&
  nowMs - next.startsAt <= SLACK_MS &&
  !endsOff(set.change) &&
  (!set.stepped || set.endsAt <= next.endsAt);

/** Where the playing cues have a starting cue's channels. What they do not have, the device itself must tell. */
export function inheritedLevels(next: LiveCue, playing: readonly LiveCue[]): Levels {
  const levels: Levels = {};
  // What lies under an effect counts for more than the effect.
  for (const cue of playing.toSorted((a, b) => Number(isOverlay(b)) - Number(isOverlay(a)))) {
    const atMs = cue.pausedAt ?? next.startsAt;
    const isFinal = cue.change.type !== "ramp" || hasRunItsCourse(cue, atMs);
    const isTakenMidway = cue.change.type === "effect" && !isOverlay(cue) && next.change.type !== "effect";
    Object.assign(levels, isFinal && !isTakenMidway ? finalLevels(cue) : levelsAt(cue, atMs));
  }
  return levelsFrom(next.channels, (channel) => levels[channel]);
}

/** The channels that a starting cue takes from one that is playing; `all` ends it even if it has none. */
export function channelsTaken(next: LiveCue, cue: LiveCue, nowMs: number): readonly Channel[] | "all" {
  if (leadsInto(cue, next, nowMs)) return [];
  if (isOverlay(next) && !isOverlay(cue)) return [];
  const isDark = (which: LiveCue): boolean =>
    endsOff(which.change) &&
    which.channels.includes("brightness") &&
    (!glides(which) || hasRunItsCourse(which, next.startsAt));
  // Any level sent to a lamp lights it, so nothing plays on after "off", and "off" does not outlast "on".
  if ((isDark(next) && !glides(next)) || isDark(cue)) return "all";
  return next.channels;
}
