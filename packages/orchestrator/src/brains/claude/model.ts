import Anthropic, { APIError } from "@anthropic-ai/sdk";
import { type Clock, HomieError, messageOf, seconds, shorten, sleep } from "@homie/core";
import { type Budget, nothingSpent, type Spending } from "./budget.js";

export interface ModelOptions {
  apiKey: string;
  baseUrl?: string;
  clock: Clock;
  budget: Budget;
}

const TRIES = 3;
const FIRST_RETRY_MS = 500;
// A room cannot wait longer than this for a retry; the built-in brain takes over instead.
const LONGEST_RETRY_MS = seconds(5);

const statusOf = (error: unknown): number | undefined =>
  error instanceof APIError ? (error.status as number | undefined) : undefined;

/** How long to wait before the next try, or undefined if there is no point in one. */
function retryDelayMs(error: unknown, tries: number): number | undefined {
  const status = statusOf(error);
  // No status means a lost connection, or a stream that broke or carried an error.
  const passing = status === undefined || status === 408 || status === 429 || status >= 500;
  const askedMs =
    seconds(
      Number(error instanceof APIError ? (error.headers as Headers | undefined)?.get("retry-after") : 0),
    ) || 0;
  const delayMs = Math.max(askedMs, FIRST_RETRY_MS * 2 ** (tries - 1));
  return passing && tries < TRIES && delayMs <= LONGEST_RETRY_MS ? delayMs : undefined;
}

function explain(error: unknown): string {
  const status = statusOf(error);
  const causes: Record<number, string> = {
    401: "its key was refused (check ANTHROPIC_API_KEY)",
    402: "its account has no credit left",
    404: "that model or address was not found (check HOMIE_MODEL and ANTHROPIC_BASE_URL)",
    429: "it is rate limited",
    529: "it is overloaded",
  };
  if (status === undefined)
    return `it could not be reached, or its answer broke off (${shorten(messageOf(error), 80)})`;
  return causes[status] ?? `it answered ${shorten(messageOf(error).replace(/\s+/g, " "), 160)}`;
}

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
    for (let tries = 1; ; tries += 1) {
      signal.throwIfAborted();
      budget.assertRoom(spending);
      const startedMs = clock.elapsed();
      const call = { ...nothingSpent(), calls: 1 };
      let failure: unknown;
      try {
        const message = await this.#client.messages.stream(request, { signal }).finalMessage();
        // Other servers that speak this API leave some counts out.
        const usage: Partial<Anthropic.Usage> = message.usage;
        call.input = (usage.input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0);
        call.cached = usage.cache_read_input_tokens ?? 0;
        call.output = usage.output_tokens ?? 0;
        return message;
      } catch (error) {
        signal.throwIfAborted();
        failure = error;
      } finally {
        budget.record(spending, { ...call, waitedMs: clock.elapsed() - startedMs });
      }
      const delayMs = retryDelayMs(failure, tries);
      if (delayMs === undefined) throw new HomieError("model_failed", explain(failure), { cause: failure });
      await sleep(clock, delayMs, signal);
    }
  }
}
