export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** Absent for a figure that is only reported, such as a peer's. */
  target?: { atMost: number } | { atLeast: number };
  /** A few words that stand beside the value wherever it is shown, such as "of 442". */
  detail?: string;
  /** The sample, or whatever else helps to judge a run. The terminal shows it, and the page does not. */
  note?: string;
  /** The home's size. The runner fills it in for a section that it runs at several. */
  entities?: number;
}

/** The nearest-rank percentile; `share` is from 0 to 1. */
export function percentile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil(sorted.length * share) - 1)] ?? Number.NaN;
}

export const median = (samples: readonly number[]): number => percentile(samples, 0.5);

export async function timeMs(work: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}
