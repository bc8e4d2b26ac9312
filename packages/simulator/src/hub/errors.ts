export type ErrorCode =
  | "entity_not_found"
  | "home_assistant_error"
  | "id_reuse"
  | "invalid_format"
  | "not_found"
  | "not_supported"
  | "service_validation_error"
  | "unauthorized"
  | "unknown_command";

/** A refusal as Home Assistant sends it. Anything else that a handler throws becomes `unknown_error`. */
export class HouseError extends Error {
  override readonly name = "HouseError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const validationError = (cause: string): HouseError =>
  new HouseError("service_validation_error", `Validation error: ${cause}`);
