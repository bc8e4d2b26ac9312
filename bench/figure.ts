export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** Absent for a figure that is only reported, such as a peer's. */
  target?: { atMost: number } | { atLeast: number };
  /** The sample, the home, or whatever else a reader needs to judge the figure. */
  note?: string;
}

/** The nearest-rank percentile; `share` is from 0 to 1. */
export function percentile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil(sorted.length * share) - 1)] ?? Number.NaN;
}
