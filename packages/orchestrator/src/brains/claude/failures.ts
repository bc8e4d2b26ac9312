import { type Anthropic, APIError } from "@anthropic-ai/sdk";
import { messageOf, seconds, shorten } from "@homie/core";

const TRIES = 3;
const FIRST_RETRY_MS = 500;
// A room cannot wait longer than this for a retry; the built-in brain takes over instead.
const LONGEST_RETRY_MS = seconds(5);

// An error in mid-stream comes after a 200, so it has a type and no status of its own.
const STATUS_OF: Partial<Record<Anthropic.ErrorType, number>> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  rate_limit_error: 429,
  overloaded_error: 529,
};

const CAUSES: Record<number, string> = {
  401: "its key was refused (check ANTHROPIC_API_KEY, and restart Homie)",
  402: "its account has no credit left",
  404: "that model or address was not found (check HOMIE_MODEL and ANTHROPIC_BASE_URL)",
  429: "it is rate limited",
  529: "it is overloaded",
};

const isApiError = (error: unknown): error is APIError => error instanceof APIError;

/** Undefined for a lost connection, or a stream that broke. */
const statusOf = (error: unknown): number | undefined =>
  isApiError(error) ? (error.status ?? (error.type ? (STATUS_OF[error.type] ?? 500) : undefined)) : undefined;

/** These come as a 429, but do not pass by waiting. */
const isOverSpendingLimit = (error: unknown): boolean =>
  isApiError(error) && (error.errorCode?.endsWith("spend_limit_reached") ?? false);

function askedWaitMs(headers: Headers | undefined, nowMs: number): number {
  const after = headers?.get("retry-after") ?? "";
  return Number(headers?.get("retry-after-ms")) || seconds(Number(after)) || Date.parse(after) - nowMs || 0;
}

/** How long to wait before the next try, or undefined if there is no point in one. The rules are the SDK's own. */
export function retryDelayMs(error: unknown, tries: number, nowMs: number): number | undefined {
  const status = statusOf(error);
  const headers = isApiError(error) ? error.headers : undefined;
  const advice = headers?.get("x-should-retry");
  const mayPass = status === undefined || [408, 409, 429].includes(status) || status >= 500;
  const isWorthIt = advice ? advice === "true" : mayPass && !isOverSpendingLimit(error);
  const delayMs = Math.max(askedWaitMs(headers, nowMs), FIRST_RETRY_MS * 2 ** (tries - 1));
  return isWorthIt && tries < TRIES && delayMs <= LONGEST_RETRY_MS ? delayMs : undefined;
}

/** Why a call failed, as a clause. */
export function explain(error: unknown): string {
  const status = statusOf(error);
  if (!isApiError(error) || status === undefined)
    return `it could not be reached, or its answer broke off (${shorten(messageOf(error), 80)})`;
  if (isOverSpendingLimit(error)) return "its account has reached its spending limit";
  const words = error.apiMessage
    ? `${error.status ? ` ${status}` : ""}: ${error.apiMessage}`
    : ` ${error.message}`;
  return CAUSES[status] ?? `it answered${shorten(words.replace(/\s+/g, " "), 200)}`;
}
