import { HomieError, type Logger, messageOf, RateLimited } from "@homie/core";
import type { Context, ErrorHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";

const STATUSES: Readonly<Record<string, ContentfulStatusCode>> = {
  unauthorized: 401,
  forbidden: 403,
  forbidden_host: 403,
  forbidden_origin: 403,
  hidden: 403,
  read_only: 403,
  not_found: 404,
  unknown_session: 404,
  conflict: 409,
  expired: 410,
  too_large: 413,
  unsupported_media_type: 415,
  too_many: 429,
  rate_limited: 429,
  internal: 500,
  closing: 503,
  disconnected: 503,
  connection_lost: 503,
  unreachable: 503,
  unavailable: 503,
  invalid_token: 503,
  untrusted_certificate: 503,
  no_answer: 503,
  store_busy: 503,
  store_unwritable: 503,
  store_damaged: 503,
  timeout: 504,
  disk_full: 507,
};

function errorResponse(context: Context, error: HomieError): Response {
  const { code, message } = error;
  if (error instanceof RateLimited)
    context.header("Retry-After", String(Math.ceil(error.retryAfterMs / 1000)));
  return context.json({ error: { code, message } }, STATUSES[code] ?? 400);
}

export const notFound = (context: Context): Response =>
  errorResponse(
    context,
    new HomieError("not_found", "There is nothing at this address. Check the method and the path."),
  );

export const answerErrors =
  (logger: Logger): ErrorHandler =>
  (error, context) => {
    if (error instanceof HomieError) return errorResponse(context, error);
    if (error instanceof HTTPException)
      return context.json({ error: { code: "invalid_request", message: error.message } }, error.status);
    if (error instanceof SyntaxError && /JSON/.test(error.message))
      return errorResponse(context, new HomieError("invalid_json", "The body is not valid JSON."));
    // The path is left out: a link's is a secret.
    logger.error(`A ${context.req.method} request failed: ${messageOf(error)}`, { stack: error.stack });
    return errorResponse(
      context,
      new HomieError("internal", "Homie failed on this request. Its log has the cause."),
    );
  };
