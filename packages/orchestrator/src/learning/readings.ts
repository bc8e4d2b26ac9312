import { type Color, colorDistance } from "@homie/core";
import { applyTrim, levelsAt, NO_TRIM, type Step, stepsOf } from "@homie/experiences";
import type { Levels } from "@homie/mcp";
import { type Level, median, sideOf, type Values } from "./aspects.js";

const WARMTHS = Array.from({ length: 41 }, (_, step) => (step - 20) / 20);
const JUST_VISIBLE = 0.015;

function warmed(color: Color, warmth: number): Color {
  const lit: Step = { sense: "light", atMs: 0, targets: ["lamp"], color };
  return levelsAt(applyTrim([lit], { ...NO_TRIM, warmth }), 0).color ?? color;
}

/** The warmth that turns one colour into the other. Undefined if it is simply another colour, such as blue for amber. */
function warmthBetween(from: Color, to: Color): number | undefined {
  const apart = colorDistance(from, to);
  if (apart < JUST_VISIBLE) return 0;
  const misses = WARMTHS.map((warmth) => colorDistance(warmed(from, warmth), to));
  const least = Math.min(...misses);
  return least < apart / 2 ? WARMTHS[misses.indexOf(least)] : undefined;
}

/** Levels as a trim on the planned ones. No factor makes light of a lamp that is planned dark, or the reverse. */
export function against(planned: Levels, seen: Levels): Partial<Record<Level, number>> {
  const factor = (from?: number, to?: number): number | undefined => (from && to ? to / from : undefined);
  const isLit = Boolean(planned.brightness && seen.brightness);
  return {
    brightness: factor(planned.brightness, seen.brightness),
    volume: factor(planned.volume, seen.volume),
    warmth: isLit && planned.color && seen.color ? warmthBetween(planned.color, seen.color) : undefined,
  };
}

/** How new steps turn a run's levels, taken over its devices at one moment. */
export function changeBetween(before: readonly Step[], after: readonly Step[], atMs: number): Values {
  const readings = [...new Set(before.flatMap(({ targets }) => targets))].map((id) =>
    against(levelsAt(stepsOf(before, id), atMs), levelsAt(stepsOf(after, id), atMs)),
  );
  const change: Values = {};
  for (const level of ["brightness", "warmth", "volume"] as const) {
    const values = readings.flatMap((reading) => reading[level] ?? []);
    if (values.length > 0 && sideOf(level, level === "warmth" ? 0 : 1, median(values)))
      change[level] = median(values);
  }
  return change;
}
