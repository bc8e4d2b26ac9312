import type { Color } from "@homie/core";

/** Each specialist has one sense. */
export const SENSES = ["light", "sound", "screen"] as const;
export type Sense = (typeof SENSES)[number];

interface Timed {
  /** From the start of the run. */
  atMs: number;
  /** Entity ids. */
  targets: readonly string[];
}

export interface LightStep extends Timed {
  sense: "light";
  brightness?: number;
  color?: Color;
  /** A ramp's length, or an effect's. An effect with none lasts until something replaces it. */
  overMs?: number;
  effect?: string;
  colors?: readonly Color[];
}

export interface SoundStep extends Timed {
  sense: "sound";
  /** A mood, a playlist's name or a URL. */
  play?: string;
  volume?: number;
  overMs?: number;
  /** A short sound over the music. */
  effect?: string;
  say?: string;
}

export interface ScreenStep extends Timed {
  sense: "screen";
  show: string;
  title?: string;
  text?: string;
  colors?: readonly Color[];
}

/** One thing that the built-in brain does; it becomes a cue for each target. */
export type Step = LightStep | SoundStep | ScreenStep;

export interface Phase {
  name: string;
  startMs: number;
  /** What the light is called in this phase, such as `sunrise`. */
  scene?: string;
}

export interface Brief {
  sense: Sense;
  /** In words, for a model. */
  text: string;
  /** The entity ids that this specialist may use in the run. */
  devices: readonly string[];
  /** What the built-in brain plays, in order of time. */
  steps: readonly Step[];
}

/** What Kai makes of one request in today's context. It is stored as JSON. */
export interface Plan {
  experience: string;
  title: string;
  intention: string;
  /** The first is where it was asked for. */
  rooms: readonly string[];
  purpose?: "wake_up";
  longestMs: number;
  /** In order. The last one holds until the run ends. */
  phases: readonly Phase[];
  briefs: readonly Brief[];
  /** Why it is like this today, a sentence each. */
  reasons: readonly string[];
  /** What this home could not do, a sentence each. */
  leftOut: readonly string[];
}

export const phaseAt = (plan: Plan, elapsedMs: number): Phase | undefined =>
  plan.phases.findLast((phase) => phase.startMs <= elapsedMs);
