import type { ComponentChildren } from "preact";

export const [SCENE_WIDTH, SCENE_HEIGHT] = [1920, 1080];

/** The keyframes of motions.css. */
type Motion =
  | "fall"
  | "drift"
  | "bob"
  | "pulse"
  | "flicker"
  | "flame"
  | "ember"
  | "trickle"
  | "spin"
  | "rise"
  | "lightning"
  | "shoot"
  | "approach"
  | "part-left"
  | "part-right";

/**
 * A still drawing that may move as a whole. Only its transform and opacity change, so an old tablet
 * paints it once and leaves the rest to its graphics chip. Unmoved, the layers make a finished picture.
 */
export interface Layer {
  art: ComponentChildren;
  /** The part of the scene that it covers: the smaller, the cheaper. */
  area?: readonly [x: number, y: number, width: number, height: number];
  motion?: readonly [name: Motion, seconds: number, headStartSeconds?: number];
}

/** Layers from back to front. What matters is near the middle, which is all that a portrait screen keeps. */
export type Scene = (main?: string, accent?: string) => Layer[];

/** Makes `count` things from the same random numbers every time, so that a scene never reshuffles. */
export function scatter<Thing>(
  seed: number,
  count: number,
  make: (between: (low: number, high: number) => number, index: number) => Thing,
): Thing[] {
  let state = (seed * 2_654_435_761) % 2_147_483_647;
  const between = (low: number, high: number): number => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.round((low + ((high - low) * state) / 2_147_483_647) * 100) / 100;
  };
  return Array.from({ length: count }, (_, index) => make(between, index));
}

export const times = <Thing>(count: number, make: (index: number) => Thing): Thing[] =>
  Array.from({ length: count }, (_, index) => make(index));
