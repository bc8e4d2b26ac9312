import type { Language } from "../language/language.js";
import type { Target, Term } from "./meaning.js";
import { has, type Token } from "./tokens.js";

export const blankTarget = (): Target => ({
  terms: [],
  all: false,
  everywhere: false,
  here: false,
  pronoun: false,
  except: [],
});

export const isLink = (token: Token | undefined): boolean =>
  has(
    token,
    "grammar.link",
    "grammar.on",
    "grammar.in",
    "grammar.at",
    "grammar.to",
    "grammar.for",
    "grammar.by",
  );

function toTerm({ words, kinds, plural, synonyms, region }: Token, language: Language): Term {
  return { words, stems: words.map((word) => language.stem(word)), kinds, plural, synonyms, region };
}

/** Reads what is left of a clause as a description of devices. Undefined if any word has no place in one. */
export function readTarget(tokens: readonly Token[], language: Language): Target | undefined {
  const target = blankTarget();
  let headIsSettled = false;
  for (const token of tokens) {
    if (has(token, "grammar.never")) return undefined;
    if (has(token, "grammar.all")) target.all = true;
    if (has(token, "grammar.everywhere")) target.everywhere = true;
    else if (has(token, "grammar.here")) target.here = true;
    else if (has(token, "grammar.it", "grammar.its")) target.pronoun = true;
    else if (isLink(token)) headIsSettled = target.head !== undefined;
    else if (
      token.kinds.length === 0 &&
      has(token, "grammar.article", "grammar.all", "grammar.filler", "grammar.lead")
    )
      continue;
    else if (!token.isName) return undefined;
    else {
      const term = toTerm(token, language);
      target.terms.push(term);
      if (term.kinds.length === 0 || headIsSettled) continue;
      target.head = term;
      headIsSettled = language.file.head_noun === "first";
    }
  }
  // "This light" and "its fan" name the thing themselves.
  if (target.head) target.pronoun = false;
  return target;
}
