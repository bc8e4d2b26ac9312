import { stripVTControlCharacters } from "node:util";
import { shorten } from "@homie/core";

/** A stranger's text on one line, with nothing that drives a terminal, hides text or turns it round. */
export const harmless = (text: string, longest = 300): string =>
  shorten(
    stripVTControlCharacters(text.slice(0, longest * 10))
      .replace(/\p{Cf}/gu, "")
      .replace(/[\p{Cc}\s]+/gu, " ")
      .trim(),
    longest,
  );
