import { HomieError, quote } from "@homie/core";

/** One limit for all of the bridge's tools: a `maxLength` on each field would lengthen every client's tool list. */
export const LONGEST_ARGUMENT = 8000;

export function assertShortTexts(value: unknown, key = "An argument"): void {
  if (typeof value === "string" && value.length > LONGEST_ARGUMENT)
    throw new HomieError("too_large", `${key} is too long: the limit is ${LONGEST_ARGUMENT} characters.`);
  if (typeof value !== "object" || value === null) return;
  for (const [innerKey, inner] of Object.entries(value))
    assertShortTexts(inner, Array.isArray(value) ? key : quote(innerKey));
}
