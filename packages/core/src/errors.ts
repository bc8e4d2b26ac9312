/** A failure that a person or an agent can act on: a code for programs, then the cause and the next step. */
export class HomieError extends Error {
  override readonly name = "HomieError";

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The code of a Homie or a system error, such as `unavailable` or `ENOENT`. */
export function codeOf(error: unknown): string {
  const code = error instanceof Error && "code" in error ? error.code : undefined;
  return typeof code === "string" ? code : "internal";
}
