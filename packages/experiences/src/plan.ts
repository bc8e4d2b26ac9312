import type { Color } from "@homie/core";
import type { Device } from "./context.js";
import type { Trim } from "./direction/trim.js";

/** The senses that every team has. An agent file adds a further one, such as `climate`, by naming it. */
export const SENSES = ["light", "sound", "screen"] as const;
export type Sense = (typeof SENSES)[number];

export const isBasicSense = (sense: string): sense is Sense => SENSES.some((basic) => basic === sense);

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
  /** For lamps that are only on or off, which are neither faded nor trimmed. */
  switches?: boolean;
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
  /** Ends the music. */
  stop?: boolean;
  /** Speakers to join to the target, so that they play in step. */
  join?: readonly string[];
  /** Takes the target out of its group. */
  unjoin?: boolean;
}

export interface ScreenStep extends Timed {
  sense: "screen";
  show: string;
  title?: string;
  text?: string;
  colors?: readonly Color[];
}

/** A further sense's step: an action of the device's own tool. */
export interface ActionStep extends Timed {
  sense: "further";
  of: string;
  action: string;
  fields: Readonly<Record<string, unknown>>;
}

/** One thing that the built-in brain does; it becomes a cue for each target. */
export type Step = LightStep | SoundStep | ScreenStep | ActionStep;

export const senseOf = (step: Step): string => (step.sense === "further" ? step.of : step.sense);

/** Whether it can take time, and so has levels to follow. */
export const hasLevels = (step: Step): step is LightStep | SoundStep =>
  step.sense === "light" || step.sense === "sound";

/** The devices that a run has. */
export interface Stage {
  /** Per room, with how far that room follows behind. */
  lamps: readonly { devices: readonly Device[]; lagMs: number }[];
  speaker?: Device;
  /** Speakers of further rooms that play in step with the first. */
  joined?: readonly Device[];
  /** Speakers of further rooms that play by themselves. */
  apart?: readonly Device[];
  screen?: Device;
  /** A screen for each further room. */
  moreScreens?: readonly Device[];
  /** The devices of further senses. */
  others?: readonly Device[];
  /** What `show: camera` shows. */
  camera?: string;
  /** Other screens in its rooms, to fall back on. */
  spareScreens: readonly Device[];
  scoreSensor?: string;
  /** Someone is asleep in it, so a lamp that cannot dim waits for the first fade to end. */
  hasSleeper?: boolean;
}

export interface Phase {
  name: string;
  startMs: number;
  /** What the light is called in this phase, such as `sunrise`. */
  scene?: string;
}

export interface Brief {
  /** One of `SENSES`, or a further one. */
  sense: string;
  /** In words, for a model. */
  text: string;
  /** The entity ids that this specialist may use in the run. */
  devices: readonly string[];
  /** What the built-in brain plays, in order of time. */
  steps: readonly Step[];
}

export const HOUSE_EVENTS = [
  "score_rises",
  "playback_pauses",
  "playback_plays",
  "motion",
  "door_opens",
  "board_changes",
] as const;
export type HouseEvent = (typeof HOUSE_EVENTS)[number];

/** Something that a run does when the house or a person prompts it. Its steps count from that moment. */
export interface Reaction {
  name: string;
  on: readonly HouseEvent[];
  /** Whole messages. */
  said: readonly string[];
  briefs: readonly Brief[];
}

/** Either passes quiet hours. Security also outranks every other run. */
export const PURPOSES = ["wake_up", "security"] as const;

/** A pack, and the device categories that the owner has let it use. */
export interface PackGrant {
  name: string;
  categories: readonly string[];
}

/** What Kai makes of one request in today's context. It is stored as JSON. */
export interface Plan {
  experience: string;
  title: string;
  intention: string;
  /** The first is where it was asked for. */
  rooms: readonly string[];
  purpose?: (typeof PURPOSES)[number];
  pack?: PackGrant;
  /** What the household has taught it. A run starts with this. */
  trim?: Partial<Trim>;
  /** Why `trim` is as it is, a sentence each. They are among `reasons` too. Only a plan that has this teaches anything. */
  learnt?: readonly string[];
  /** Sent to the owner as the run starts. */
  message?: string;
  /** For a plan that follows people: what each room plays while it has someone in it. */
  following?: { lingerMs: number; steps: readonly Step[] };
  longestMs: number;
  /** Whether the other lamps make up for one that dies. */
  compensates: boolean;
  /** Whether it follows narration. */
  narrated: boolean;
  stage: Stage;
  reactions: readonly Reaction[];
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
