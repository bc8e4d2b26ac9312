import type { Figure } from "./figure.js";
import { DAYS, forcedByMood, monthOf } from "./learning/household.js";
import { type Lived, liveMonth } from "./learning/month.js";

// Seeds below 1000 are for working on the learning. These only judge it.
const SEEDS = process.env.HOMIE_BENCH_SEEDS?.split(",").map(Number) ?? [1001, 1002, 1003, 1004];
const FIRST_DAYS = 3;
const TARGET = { atLeast: 70 };

type Span = (lived: Pick<Lived, "occasion">) => boolean;
const firstDays: Span = ({ occasion }) => occasion.day < FIRST_DAYS;
const lastWeek: Span = ({ occasion }) => occasion.day >= DAYS - 7;

function perRun(month: readonly Lived[], span: Span): number {
  const runs = month.filter(span);
  return runs.reduce((sum, { corrections }) => sum + corrections, 0) / runs.length;
}

interface Months {
  on: Lived[];
  off: Lived[];
}
type Comparison = (months: Months) => [before: number, after: number];

function fall(
  name: string,
  seeds: readonly Months[],
  compare: Comparison,
  target?: Figure["target"],
): Figure {
  const percent = ([before, after]: [number, number]): number => 100 * (1 - after / before);
  const pooled = compare({ on: seeds.flatMap(({ on }) => on), off: seeds.flatMap(({ off }) => off) });
  const each = seeds.map((months) => Math.round(percent(compare(months))));
  const detail = `${pooled.map((count) => count.toFixed(2)).join(" to ")} a run; by seed ${each.join(", ")}`;
  return { name, value: percent(pooled), unit: "%", target, detail };
}

export default async function (): Promise<Figure[]> {
  const seeds: Months[] = [];
  for (const month of SEEDS.map(monthOf)) {
    // With learning off no run depends on an earlier one, so only the week that is compared is lived.
    const week = month.filter((occasion) => lastWeek({ occasion }));
    seeds.push({ on: await liveMonth(month, true), off: await liveMonth(week, false) });
  }
  const all = seeds.flatMap(({ on }) => on);
  const weeks = [0, 1, 2, 3].map((week) =>
    perRun(all, ({ occasion }) => Math.floor(occasion.day / 7) === week),
  );
  const againstOff =
    (span: Span): Comparison =>
    ({ on, off }) => [perRun(off, span), perRun(on, span)];
  return [
    fall("Fewer corrections in the last week than with learning off", seeds, againstOff(lastWeek), TARGET),
    fall(
      "Fewer corrections in the last week than in the first three days",
      seeds,
      ({ on }) => [perRun(on, firstDays), perRun(on, lastWeek)],
      TARGET,
    ),
    fall(
      "Fewer corrections of the changed habit, last week",
      seeds,
      againstOff((lived) => lastWeek(lived) && lived.occasion.say === "Reading Light"),
    ),
    {
      name: "Corrections a run over the whole month, learning on",
      value: perRun(all, () => true),
      unit: "",
      detail: `${all.length} runs; by week ${weeks.map((count) => count.toFixed(2)).join(", ")}`,
    },
    {
      name: "Corrections a run in the last week that moods alone force, at the least",
      value: perRun(
        all.map(({ occasion }) => ({ occasion, corrections: forcedByMood(occasion) })),
        lastWeek,
      ),
      unit: "",
      detail: `${all.filter(lastWeek).length} runs`,
    },
  ];
}
