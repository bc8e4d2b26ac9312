import { HomieError, quote } from "@homie/core";
import type { Word } from "./words.js";

const MOST_PHRASES = 2000;

/** Every phrase that `(this|that)` and `[optional]` allow. */
export function expand(pattern: string): string[] {
  const phrases = new Set([pattern]);
  for (const phrase of phrases) {
    const group = /\(([^()[\]]*)\)|\[([^()[\]]*)\]/.exec(phrase);
    if (!group) continue;
    phrases.delete(phrase);
    const [before, after] = [phrase.slice(0, group.index), phrase.slice(group.index + group[0].length)];
    for (const option of (group[1] ?? `${group[2]}|`).split("|")) phrases.add(before + option + after);
    if (phrases.size > MOST_PHRASES)
      throw new HomieError("invalid_file", `${quote(pattern)} allows too many phrases. Split it.`);
  }
  return [...phrases];
}

type Slots = Partial<Record<string, Word[]>>;

const SYNTAX: Record<string, string> = { "(": "(?:", "[": "(?:", ")": ")", "]": ")?", "|": "|" };

/** A whole sentence with `{slots}`. A slot takes one word or more, and as few as it can. */
export class Pattern {
  readonly #expression: RegExp;

  constructor(source: string, split: (text: string) => string[]) {
    const parts = source.split(/([()[\]|]|\{\w+\})/).map((part) => {
      if (part.startsWith("{")) return `(?<${part.slice(1, -1)}>(?:\\S+ )+?)`;
      const words = split(part).map((word) => `${word.replace(/[.+?]/g, "\\$&")} `);
      return Object.hasOwn(SYNTAX, part) ? SYNTAX[part] : words.join("");
    });
    try {
      this.#expression = new RegExp(`^(?:${parts.join("")})$`, "d");
    } catch {
      throw new HomieError("invalid_file", `${quote(source)} has a bracket astray, or a slot used twice.`);
    }
  }

  match(words: readonly Word[]): Slots | undefined {
    const line = words.map(({ text }) => `${text} `).join("");
    const found = this.#expression.exec(line);
    if (!found) return undefined;
    const wordAt = (offset: number): number => line.slice(0, offset).split(" ").length - 1;
    const spans = Object.entries<[number, number] | undefined>(found.indices?.groups ?? {});
    return Object.fromEntries(
      spans.map(([slot, span]) => [slot, span && words.slice(wordAt(span[0]), wordAt(span[1]))]),
    );
  }
}
