import { HomieError, OWNER, quote } from "@homie/core";

export const NAME_PATTERN = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u;

export const OWNER_SEAT = OWNER.name;
/** Signs nudges and notices. It is no seat, so nothing can be sent to it. */
export const SYSTEM = "switchboard";
export const EVERYONE = "everyone";
export const RESERVED_NAMES: readonly string[] = [OWNER_SEAT, SYSTEM, EVERYONE, "all", "me", "anyone"];

/** `@Lux`, `#General` and ` lux ` are read as people mean them. */
export const tidyName = (text: string): string =>
  text.trim().replace(/^[@#]/, "").normalize("NFC").toLowerCase();

export function parseName(text: string, what: "seat" | "team" | "group" | "channel"): string {
  const name = tidyName(text);
  if (NAME_PATTERN.test(name)) return name;
  throw new HomieError(
    "invalid_input",
    `${quote(text)} cannot name a ${what}. Use up to 64 letters, digits, "-" and "_", and start with a letter or digit.`,
  );
}

/** The names after an @. An email address holds none. */
export function mentionedNames(content: string): Set<string> {
  const found = content.matchAll(/(?<![\p{L}\p{N}_.])@([\p{L}\p{M}\p{N}_-]{1,64})/gu);
  return new Set(Array.from(found, ([, name = ""]) => tidyName(name)));
}
