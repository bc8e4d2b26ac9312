/** What one person's corrections have made of one experience in one room. */
export interface HabitView {
  person: string;
  experience: string;
  title: string;
  room: string;
  /** How many runs are remembered, and how many of them were corrected. */
  runs: number;
  corrected: number;
  lastAt: number;
  weekday: StartView;
  weekend: StartView;
  /** The same in words: a line for each kind of day, or one for both. */
  lines: string[];
}

/** How a run starts, against its plan. */
export interface StartView {
  /** Factors. */
  brightness: number;
  volume: number;
  /** From -1, coolest, to 1, warmest. */
  warmth: number;
  /** A further factor by entity id. 0 keeps the lamp off. */
  lamps: Record<string, number>;
  without: string[];
}

/** A device that keeps failing, or a music source that does on one speaker. */
export interface FailingView {
  entityId: string;
  name: string;
  source?: string;
  failures: number;
  retryAt: number;
}

export interface MemoryView {
  enabled: boolean;
  keptDays: number;
  habits: HabitView[];
  failing: FailingView[];
}
