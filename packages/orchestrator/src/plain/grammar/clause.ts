import type { Language } from "../language/language.js";
import { type Property, SETTABLE, type Verb } from "../language/senses.js";
import type { Target, Timing, Wish } from "./meaning.js";
import { type Quantities, readQuantities } from "./quantities.js";
import { isLink, readTarget } from "./target.js";
import { has, keysOf, type Token } from "./tokens.js";

const SLOW_FADE_SECONDS = 10;
const PARTICLES: readonly Verb[] = ["on", "off", "up", "down"];
// Where two verbs meet, as in "play the next song" or "shut it off", the first of a pair says it all.
const OUTRANKS =
  "next>play previous>play previous>next shuffle>play play>start clean>start mow>start on>start off>close open>up close>down lock>up".split(
    " ",
  );

/** One part of a request. With no wish, it only names more devices or a time for its neighbour. */
export interface Clause {
  wish?: Wish;
  target: Target;
  timing: Timing;
  /** It opens with a verb such as "turn". */
  opens: boolean;
}

const isSilent = (token: Token): boolean => has(token, "grammar.filler", "grammar.lead");
const verbsOf = (token: Token | undefined): Verb[] => keysOf(token, "verb");
const isParticle = (token: Token): boolean => verbsOf(token).some((verb) => PARTICLES.includes(verb));

/** "Lock the lock", "vacuum, return to base", "switch on". */
function isNounHere(token: Token, tokens: readonly Token[]): boolean {
  if (token.kinds.length === 0) return false;
  if (verbsOf(token).length === 0 || token !== tokens[0]) return true;
  const others = tokens.slice(1);
  if (verbsOf(token).includes("set")) return others.length > 0 && others.every(isParticle);
  return (
    others.some(
      (other) =>
        other.kinds.length === 0 && !isLink(other) && !has(other, "verb.up") && verbsOf(other).length > 0,
    ) ||
    (others.length === 1 && has(others[0], "verb.on"))
  );
}

/** "On" is a place in "the light on the porch", and in "skip this on TV". */
function isPlaceLink(index: number, tokens: readonly Token[], isDecided: boolean): boolean {
  const [before, token, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (!has(token, "grammar.on") || !after || has(before, "verb.set")) return false;
  const namesPlace =
    has(after, "grammar.article", "grammar.all") || (after.isName && after.senses.size === 0);
  const isSecond = tokens.some(
    (other, at) => at !== index && has(other, "verb.on") && (at < index || at === tokens.length - 1),
  );
  return namesPlace && (isDecided || isSecond || has(after, "grammar.article"));
}

function mainVerb(said: readonly Verb[]): Verb | undefined {
  const verbs = [...new Set(said)].filter(
    (verb) => verb !== "set" && !said.some((other) => OUTRANKS.includes(`${other}>${verb}`)),
  );
  return verbs.length > 1 ? undefined : (verbs[0] ?? "set");
}

function mainProperty(
  said: readonly Property[],
  hasColor: boolean,
  unit?: string,
): Property | undefined | false {
  const properties = new Set(said.map((property) => (property === "setpoint" ? "temperature" : property)));
  if (properties.has("temperature") && (properties.has("color") || hasColor || unit === "kelvin"))
    return "color";
  if (hasColor) properties.delete("color");
  return properties.size > 1 ? false : [...properties][0];
}

/** "Down to 50" and "dim the lamp 50%" name a level; "down 20%" and "by 20" name a step. */
function toWish(
  verb: Verb,
  parts: Omit<Wish, "verb" | "amount">,
  said: Quantities["amount"],
  isDimming: boolean,
): Wish | undefined {
  const moves = verb === "up" || verb === "down";
  if (!said)
    return verb === "set" && !parts.color
      ? undefined
      : { ...parts, verb: verb === "on" && parts.color ? "set" : verb };
  const { value, unit, link, isWord } = said;
  const relative = link === "by" || (!link && !isWord && ((moves && !isDimming) || verb === "close"));
  if (relative) return isWord ? undefined : { ...parts, verb, amount: { value, unit, relative } };
  // "All the way" is as far as the verb goes.
  if (isWord && value === 100 && !link && (verb === "close" || verb === "off" || verb === "open"))
    return { ...parts, verb };
  const level = isWord && value === 100 && !link && verb === "down" ? 1 : value;
  const sets = moves || ["set", "on", "start", "open", "close"].includes(verb);
  const property = parts.property ?? (verb === "open" || verb === "close" ? "position" : undefined);
  return { ...parts, property, verb: sets ? "set" : verb, amount: { value: level, unit, relative } };
}

function splitExceptions(tokens: readonly Token[]): [Token[], Token[] | undefined] {
  const at = tokens.findIndex((token) => has(token, "grammar.except"));
  return at < 0 ? [[...tokens], undefined] : [tokens.slice(0, at), tokens.slice(at + 1)];
}

/** "Get out of here", "down in the basement" and "I need to clean the kitchen" are made of an order's words. */
function soundsLikeTalk(
  acts: readonly Token[],
  first: Token | undefined,
  { head }: Target,
  isLoose: boolean,
): boolean {
  const verbs = acts.filter((token) => verbsOf(token).length > 0);
  const isLamp = head?.kinds.some((kind) => kind === "light" || kind === "lamp");
  if (has(first, "grammar.to", "grammar.link", "grammar.at") && verbs.length > 0) return true;
  if (!isLamp && verbs.some((token) => has(token, "grammar.lamps_only"))) return true;
  return (
    isLoose && !head && !!first && verbs.includes(first) && verbs.every((token) => has(token, "grammar.weak"))
  );
}

/** Reads one clause as an order, or part of one. Undefined unless every word has its place. */
export function readClause(
  said: readonly Token[],
  language: Language,
  isPolite: boolean,
): Clause | undefined {
  const spoken = said.filter((token) => !isSilent(token));
  const quantities = readQuantities(spoken);
  const isCutOff =
    (isLink(spoken.at(-1)) || has(spoken.at(-1), "grammar.article")) &&
    !has(spoken.at(-1), "verb.on", "grammar.it");
  if (!quantities || isCutOff) return undefined;
  const { rest: tokens, amount, timing } = quantities;
  const acts = tokens.filter((token) => !isNounHere(token, tokens));
  const isDecided = acts.some(
    (token) => !has(token, "grammar.on") && verbsOf(token).some((verb) => verb !== "set"),
  );

  const verbs: Verb[] = [];
  const properties: Property[] = [];
  const colors: string[] = [];
  const parts: Omit<Wish, "verb"> = { fadeSeconds: quantities.fadeSeconds };
  const left = tokens.filter((token, index) => {
    if (!acts.includes(token) || isPlaceLink(index, tokens, isDecided)) return true;
    const settable = keysOf(token, "property").filter((property) =>
      SETTABLE.some((each) => each === property),
    );
    verbs.push(...verbsOf(token));
    properties.push(...settable);
    if (token.color) colors.push(token.color);
    if (has(token, "grammar.little", "grammar.lot")) parts.strength = has(token, "grammar.lot") ? 2 : 0.5;
    if (has(token, "grammar.slowly")) parts.fadeSeconds ??= SLOW_FADE_SECONDS;
    return (
      verbsOf(token).length + settable.length === 0 &&
      !token.color &&
      !has(token, "grammar.little", "grammar.lot", "grammar.slowly")
    );
  });

  const [named, spared] = splitExceptions(left);
  const [target, exception] = [readTarget(named, language), spared && readTarget(spared, language)];
  const [verb, property] = [mainVerb(verbs), mainProperty(properties, colors.length > 0, amount?.unit)];
  if (!target || !verb || property === false || colors.length > 1) return undefined;
  if (spared && (!exception || (exception.terms.length === 0 && !exception.here))) return undefined;
  if (exception) target.except.push(exception);

  const [first] = tokens;
  const opens = first !== undefined && acts.includes(first) && verbsOf(first).length > 0;
  const isLoose = !property && !amount && colors.length === 0;
  if (soundsLikeTalk(acts, first, target, isLoose)) return undefined;
  // "Green light!" is not said to a lamp.
  if (first?.color && verbs.length === 0 && !isPolite && target.terms.length < 2) return undefined;
  const isDimming = opens && has(first, "property.brightness");
  const wish = toWish(
    verb,
    { ...parts, property, color: colors[0], terse: !opens && !isPolite },
    amount,
    isDimming,
  );
  const hasLeftovers = !wish && (property !== undefined || parts.strength !== undefined);
  return hasLeftovers ? undefined : { wish, target, timing, opens };
}
