import { HomieError, type Store } from "@homie/core";

export interface TokenUse {
  calls: number;
  input: number;
  /** Input read from the prompt cache, which is not counted in `input`. */
  cached: number;
  output: number;
}

export interface BudgetLimits {
  tokens_per_run: number;
  tokens_per_day: number;
  calls_per_run: number;
  calls_per_day: number;
  seconds_per_run: number;
  seconds_per_day: number;
}

/** What one run has spent on the model. */
export interface Spending extends TokenUse {
  waitedMs: number;
}

export const nothingSpent = (): Spending => ({ calls: 0, input: 0, cached: 0, output: 0, waitedMs: 0 });

export function addSpending(total: Spending, more: Spending): void {
  for (const key of ["calls", "input", "cached", "output", "waitedMs"] as const) total[key] += more[key];
}

const MIGRATIONS = [
  "CREATE TABLE model_use (day TEXT PRIMARY KEY, calls INTEGER NOT NULL, tokens INTEGER NOT NULL, waited_ms INTEGER NOT NULL) STRICT",
];

// Cached input costs a tenth of the price, and counts so.
const weighed = ({ input, cached, output }: TokenUse): number => Math.round(input + cached / 10 + output);

/** Keeps the model's use within the limits. The day's total survives a restart. */
export class Budget {
  constructor(
    private readonly store: Store,
    private readonly limits: BudgetLimits,
    private readonly today: () => string,
  ) {
    store.migrate("model_use", MIGRATIONS);
    store.history.rule("model_use", (beforeMs) =>
      store.history.retire("model_use", "day < ?", new Date(beforeMs).toISOString().slice(0, 10)),
    );
  }

  /** Throws `over_budget` if no further call may be made. */
  assertRoom(run: Spending): void {
    const day = this.store.get<{ calls: number; tokens: number; waited_ms: number }>(
      "SELECT * FROM model_use WHERE day = ?",
      this.today(),
    );
    const used: BudgetLimits = {
      tokens_per_run: weighed(run),
      calls_per_run: run.calls,
      seconds_per_run: run.waitedMs / 1000,
      tokens_per_day: day?.tokens ?? 0,
      calls_per_day: day?.calls ?? 0,
      seconds_per_day: (day?.waited_ms ?? 0) / 1000,
    };
    const spent = (Object.keys(used) as (keyof BudgetLimits)[]).find(
      (limit) => used[limit] >= this.limits[limit],
    );
    if (spent)
      throw new HomieError(
        "over_budget",
        `its limit of ${this.limits[spent]} is used up (model.${spent} in homie.yaml)`,
      );
  }

  record(run: Spending, call: Spending): void {
    addSpending(run, call);
    this.store.run(
      `INSERT INTO model_use VALUES (?, ?, ?, ?) ON CONFLICT (day) DO UPDATE
       SET calls = calls + excluded.calls, tokens = tokens + excluded.tokens, waited_ms = waited_ms + excluded.waited_ms`,
      this.today(),
      call.calls,
      weighed(call),
      Math.round(call.waitedMs),
    );
  }
}
