import type { Language } from "../language/language.js";
import type { Inquiry } from "./meaning.js";
import { readTarget } from "./target.js";
import { has, keysOf, type Token } from "./tokens.js";

const FORMS = ["count", "which", "what", "whether"] as const;
const MEASURES = ["unit.degree", "unit.percent"] as const;

export const opensQuestion = (token: Token | undefined): boolean =>
  has(
    token,
    "question.what",
    "question.which",
    "question.count",
    "question.whether",
    "question.is",
    "question.will",
    "question.any",
  );

/** "On" is no state in "what is playing on the TV" or "what is on my list". */
function isPlaceLink(token: Token, next: Token | undefined, tokens: readonly Token[]): boolean {
  if (!has(token, "grammar.on") || !next) return false;
  const hasOther = tokens.some(
    (other) => other !== token && keysOf(other, "state").length + keysOf(other, "property").length > 0,
  );
  return (
    has(next, "grammar.article") ||
    keysOf(next, "day").length > 0 ||
    next.kinds.length > 0 ||
    (hasOther && next.isName && next.senses.size === 0)
  );
}

/** Reads a question, or the condition of an order. Undefined unless every word has its place. */
export function readInquiry(said: readonly Token[], language: Language): Inquiry | undefined {
  const tokens = said.filter((token) => !has(token, "grammar.filler", "grammar.lead", "grammar.and"));
  const found: Omit<Inquiry, "form" | "target"> = { states: [], ahead: false, any: false };
  const left: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const [token, next] = [tokens[index] as Token, tokens[index + 1]];
    const [[property], [topic], [day], states] = [
      keysOf(token, "property"),
      keysOf(token, "topic"),
      keysOf(token, "day"),
      keysOf(token, "state"),
    ];
    if (has(token, "question.above", "question.below") && next?.number !== undefined) {
      if (found.bound) return undefined;
      found.bound = { side: has(token, "question.above") ? "above" : "below", value: next.number };
      const unit = tokens[index + 2];
      if (has(unit, "unit.degree")) found.property ??= "temperature";
      found.property ??= property;
      index += has(unit, ...MEASURES) ? 2 : 1;
    } else if (isPlaceLink(token, next, tokens)) left.push(token);
    else if (topic) found.topic = found.topic && topic === "weather" ? found.topic : topic;
    else if (day) found.day = found.day && day === "now" ? found.day : day;
    else if (property && token.kinds.length === 0) {
      const isSetPoint = [property, found.property].includes("setpoint");
      if (found.property && found.property !== property && !isSetPoint) return undefined;
      found.property = isSetPoint ? "setpoint" : property;
    } else if (states.length > 0 && (token.kinds.length === 0 || left.some(({ kinds }) => kinds.length > 0)))
      found.states.push(...states);
    else if (token.kinds.length > 0 || keysOf(token, "question").length === 0) left.push(token);
    found.ahead ||= has(token, "question.will");
    found.isChoice ||= has(token, "question.or");
    found.any ||= has(token, "question.any");
  }
  const target = readTarget(left, language);
  const form = FORMS.find((each) => tokens.some((token) => has(token, `question.${each}`))) ?? "whether";
  // "What's up?" is not about the blinds.
  const isVague = tokens.some(
    (token) => has(token, "grammar.weak") && has(token, "state.open", "state.closed"),
  );
  if (!target || (isVague && !target.head)) return undefined;
  const pronoun = target.pronoun || (!target.head && tokens.some((token) => has(token, "question.tells")));
  return { ...found, states: [...new Set(found.states)], form, target: { ...target, pronoun } };
}
