import Anthropic from "@anthropic-ai/sdk";
import { type Clock, HomieError, sleep, wellFormedJson } from "@homie/core";
import type { Budget, Spending, TokenUse } from "./budget.js";
import { explain, retryDelayMs } from "./failures.js";

export interface ModelOptions {
  apiKey: string;
  baseUrl?: string;
  clock: Clock;
  budget: Budget;
}

// Other servers that speak this API leave some counts out.
const tokensOf = (usage: Partial<Anthropic.Usage> = {}): Omit<TokenUse, "calls"> => ({
  input: (usage.input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0),
  cached: usage.cache_read_input_tokens ?? 0,
  output: usage.output_tokens ?? 0,
});

/** The Messages API, with retries on our own clock and every call counted against the budget. */
export class Model {
  readonly #client: Anthropic;

  constructor(private readonly options: ModelOptions) {
    const { apiKey, baseUrl = null } = options;
    this.#client = new Anthropic({
      apiKey,
      baseURL: baseUrl,
      authToken: null,
      maxRetries: 0,
      logLevel: "off",
    });
  }

  /** Rejects with `model_failed` or `over_budget`, whose messages are clauses, or with the signal's reason. */
  async ask(
    request: Anthropic.MessageStreamParams,
    spending: Spending,
    signal: AbortSignal,
  ): Promise<Anthropic.Message> {
    const { clock, budget } = this.options;
    const body = JSON.parse(wellFormedJson(JSON.stringify(request))) as typeof request;
    for (let tries = 1; ; tries += 1) {
      signal.throwIfAborted();
      budget.assertRoom(spending);
      const startedMs = clock.elapsed();
      const stream = this.#client.messages.stream(body, { signal });
      let message: Anthropic.Message | undefined;
      let failure: unknown;
      try {
        message = await stream.finalMessage();
        return message;
      } catch (error) {
        signal.throwIfAborted();
        failure = error;
      } finally {
        // An answer that failed part-way is billed too.
        const tokens = tokensOf((message ?? stream.currentMessage)?.usage);
        budget.record(spending, { calls: 1, ...tokens, waitedMs: clock.elapsed() - startedMs });
      }
      const delayMs = retryDelayMs(failure, tries, clock.now());
      if (delayMs === undefined) throw new HomieError("model_failed", explain(failure), { cause: failure });
      await sleep(clock, delayMs, signal);
    }
  }
}
