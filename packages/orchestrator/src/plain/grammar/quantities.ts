import type { Key } from "../language/senses.js";
import type { Amount, Timing } from "./meaning.js";
import { has, keysOf, type Token } from "./tokens.js";

const UNIT_SECONDS: Partial<Record<Key<"unit">, number>> = { second: 1, minute: 60, hour: 3600 };
const LEVELS: Record<Key<"level">, number> = {
  most: 100,
  high: 100,
  half: 50,
  quarter: 25,
  low: 20,
  least: 1,
};

export interface Quantities {
  rest: Token[];
  timing: Timing;
  fadeSeconds?: number;
  amount?: Omit<Amount, "relative"> & { link?: "to" | "by"; isWord?: boolean };
}

interface Span<T> {
  value: T;
  end: number;
}

const secondsIn = (token: Token | undefined): number | undefined =>
  keysOf(token, "unit")
    .map((unit) => UNIT_SECONDS[unit])
    .find(Boolean);

/** "10 minutes", "an hour", "half an hour", "1 hour 30 minutes". */
function lengthAt(tokens: readonly Token[], start: number): Span<number> | undefined {
  let [end, count] = [start, undefined as number | undefined];
  for (; end < tokens.length && secondsIn(tokens[end]) === undefined; end++) {
    const token = tokens[end];
    const share = has(token, "level.half") ? 0.5 : has(token, "level.quarter") ? 0.25 : token?.number;
    if (share !== undefined && count === undefined) count = share;
    else if (!has(token, "grammar.article", "grammar.link", "grammar.filler")) return undefined;
  }
  const unit = secondsIn(tokens[end]);
  // "For the next hour" has its count in the phrase before.
  const isCounted = end > start || (tokens[start - 1]?.words.length ?? 0) > 1;
  if (unit === undefined || !isCounted || (count ?? 1) <= 0) return undefined;
  const next = has(tokens[end + 1], "grammar.and") ? end + 2 : end + 1;
  const more = lengthAt(tokens, next);
  if (more) return { value: (count ?? 1) * unit + more.value, end: more.end };
  const andAHalf =
    next > end + 1 && has(tokens[next], "grammar.article") && has(tokens[next + 1], "level.half");
  return andAHalf
    ? { value: ((count ?? 1) + 0.5) * unit, end: next + 2 }
    : { value: (count ?? 1) * unit, end: end + 1 };
}

/** Makes each length of time one token, so that the "and" in "an hour and a half" splits no clause. */
export function joinLengths(tokens: readonly Token[]): Token[] {
  const joined: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    joined.push(token);
    const length = has(token, "grammar.in", "grammar.for", "grammar.over") && lengthAt(tokens, index + 1);
    if (!length) continue;
    joined.push({ ...token, senses: new Set(["unit.second"]), number: length.value, isName: false });
    index = length.end - 1;
  }
  return joined;
}

function amountAt(
  tokens: readonly Token[],
  index: number,
): Span<NonNullable<Quantities["amount"]>> | undefined {
  const [before, token, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  const link = has(before, "grammar.to", "grammar.at") ? "to" : has(before, "grammar.by") ? "by" : undefined;
  const [level] = keysOf(token, "level");
  if (level) return { value: { value: LEVELS[level], unit: "percent", link, isWord: true }, end: index + 1 };
  if (token?.number === undefined) return undefined;
  const unit = (["percent", "degree", "kelvin"] as const).find((each) => has(after, `unit.${each}`));
  // "At 7" and "in 10" are times.
  const isTime =
    has(before, "grammar.in", "grammar.for", "grammar.over", "grammar.link") ||
    (has(before, "grammar.at") && keysOf(tokens[index - 2], "property").length === 0);
  if (!unit && isTime) return undefined;
  const isSwitching = tokens.some((each) => has(each, "verb.on", "verb.off"));
  const isLast = tokens
    .slice(index + 1)
    .every((later) => later.senses.size > 0 && later.number === undefined);
  const hasProperty = tokens.some((each) => keysOf(each, "property").length > 0);
  const hasOther = tokens.some(
    (each) => each !== token && (each.number !== undefined || each.color) && !has(each, "unit.second"),
  );
  // In "plug 2 on", the number is part of a name.
  const standsAlone =
    isLast &&
    !hasOther &&
    (token.isName ? hasProperty && !before?.isName : hasProperty || (token.number >= 10 && !isSwitching));
  return unit || link || standsAlone
    ? { value: { value: token.number, unit, link }, end: index + (unit ? 2 : 1) }
    : undefined;
}

/** Takes the times and the amount out of a clause. Undefined if it has two of a sort. */
export function readQuantities(tokens: readonly Token[]): Quantities | undefined {
  const found: Quantities = { rest: [], timing: {} };
  const taken: string[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const [token, next] = [tokens[index] as Token, tokens[index + 1]];
    const seconds = has(next, "unit.second") ? next?.number : undefined;
    const amount = amountAt(tokens, index);
    if (seconds !== undefined) {
      const slot = has(token, "grammar.over") ? "fade" : has(token, "grammar.for") ? "span" : "start";
      if (slot === "fade") found.fadeSeconds = seconds;
      else found.timing[slot === "span" ? "spanSeconds" : "delaySeconds"] = seconds;
      taken.push(slot);
      index += 1;
    } else if (amount) {
      [found.amount, index] = [amount.value, amount.end - 1];
      taken.push("amount");
    } else found.rest.push(token);
  }
  return new Set(taken).size === taken.length ? found : undefined;
}
