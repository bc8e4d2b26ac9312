import { days, hours } from "@homie/core";

export const LIMITS = {
  /** Waiting or playing, in the whole home. */
  cues: 5000,
  cuesPerDevice: 250,
  /** Beyond those two, so that a full timeline cannot keep out a wake-up. */
  wakeUpCues: 1000,
  wakeUpCuesPerDevice: 100,
  keyframes: 200,
  savedSequences: 100,
  /** How far ahead a cue may start. */
  horizonMs: days(7),
  /** Of one ramp or effect. An effect with no duration plays this long. */
  durationMs: hours(24),
  speed: 3600,
} as const;

/** How long the past is kept. */
export const RETENTION = {
  endedCuesMs: days(1),
  endedCues: 2000,
  /** After a group's last cue, with its snapshot. */
  groupsMs: days(2),
} as const;
