import { type Aspect, asPlanned, deviceOf, entriesOf, type Level, type Values } from "./aspects.js";
import type { Leaning } from "./habit.js";
import type { Day } from "./lesson.js";

export type NameOf = (entityId: string) => string;

/** What the person did and what came of it, for turning it down and then for turning it up. */
const TURNS: Record<Level, readonly [did: string, comes: string][]> = {
  brightness: [
    ["dimmed %", "dimmer"],
    ["brightened %", "brighter"],
  ],
  warmth: [
    ["made % cooler", "cooler"],
    ["made % warmer", "warmer"],
  ],
  volume: [
    ["turned % down", "quieter"],
    ["turned % up", "louder"],
  ],
};

const percent = (factor: number): string => `${Math.round(factor * 100)}%`;
const levelOf = (aspect: Aspect): Level => (deviceOf(aspect) ? "brightness" : (aspect as Level));

/** For a list: `brightness 70% of usual`, `Ceiling off`. */
function inBrief(aspect: Aspect, value: number, nameOf: NameOf): string {
  const id = deviceOf(aspect);
  if (aspect === "warmth")
    return `${Math.abs(value) < 0.25 ? "a little " : ""}${value > 0 ? "warmer" : "cooler"}`;
  if (id === undefined) return `${aspect} ${percent(value)} of usual`;
  if (aspect.startsWith("lamp:")) return `${nameOf(id)} ${percent(value)} of usual`;
  return `${nameOf(id)} ${aspect.startsWith("off:") ? "off" : "left out"}`;
}

export function linesFor(weekday: Values, weekend: Values, nameOf: NameOf): string[] {
  const [onWeekdays, atWeekends] = [weekday, weekend].map(
    (values) =>
      entriesOf(values)
        .map(([aspect, value]) => inBrief(aspect, value, nameOf))
        .join(", ") || "as planned",
  );
  return onWeekdays === atWeekends
    ? [`Every day: ${onWeekdays}`]
    : [`Weekdays: ${onWeekdays}`, `Weekends: ${atWeekends}`];
}

function deedAndResult(aspect: Aspect, { value, move }: Leaning, nameOf: NameOf): [string, string] {
  const id = deviceOf(aspect);
  const what = id === undefined ? "it" : nameOf(id);
  if (/^(off|out):/.test(aspect)) {
    if (value === 0) return [`switched ${what} on`, "takes part again"];
    return aspect.startsWith("off:")
      ? [`switched ${what} off`, "stays off"]
      : [`did without ${what}`, "is left out"];
  }
  const level = levelOf(aspect);
  const side = move?.side ?? Math.sign(value - asPlanned(aspect));
  const [did = "", comes = ""] = TURNS[level][side > 0 ? 1 : 0] ?? [];
  const deed = did.replace("%", () => what);
  if (value === asPlanned(aspect)) return [deed, `is back to its usual ${level}`];
  if (level === "warmth")
    return [deed, `starts ${side === Math.sign(value) ? comes : `${comes} than it did`}`];
  return [deed, `starts ${comes}, at ${percent(value)} of its usual ${level}`];
}

/** "You dimmed it the last 3 times, so it starts dimmer, at 70% of its usual brightness." */
export function reasonFor(aspect: Aspect, leaning: Leaning, nameOf: NameOf, onlyOn?: Day): string {
  const { move } = leaning;
  const [deed, result] = deedAndResult(aspect, leaning, nameOf);
  const when = move?.areLatest
    ? `the last ${move.count} times`
    : move
      ? `${move.count} times before`
      : "before";
  const days = onlyOn ? { weekday: " on weekdays", weekend: " at weekends" }[onlyOn] : "";
  return `You ${deed} ${when}, so${days} it ${result}.`;
}
