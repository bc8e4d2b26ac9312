import type { Word } from "../language/words.js";
import { rewordIdioms, trim } from "./idioms.js";
import { opensQuestion, readInquiry } from "./inquiry.js";
import type { Inquiry, Meaning, Order } from "./meaning.js";
import { readOrders } from "./orders.js";
import { readSentences } from "./sentences.js";
import { has, keysOf, type Reader, splitClauses, type Token, toTokens } from "./tokens.js";

export const MOST_WORDS = 60;
const LONGEST_CONDITION = 16;

interface Said {
  words: Word[];
  typed: string;
  isPolite: boolean;
}

function* simpleOrders({ words: all, typed, isPolite }: Said, reader: Reader): Generator<Order[]> {
  const { language } = reader;
  const { words } = trim(all, language);
  for (const wording of [rewordIdioms(words, language), words]) {
    const orders = wording && readOrders(toTokens(wording, reader), language, isPolite);
    if (orders) yield orders;
  }
  for (const order of readSentences(words, typed, reader)) yield [order];
}

/** The grammar joins its own orders. This joins one that carries free text to another. */
function* joinedOrders(said: Said, reader: Reader): Generator<Order[]> {
  yield* simpleOrders(said, reader);
  const holdsSentence = (words: Word[]): boolean =>
    !readSentences(trim(words, reader.language).words, said.typed, reader).next().done;
  for (const [index, { text }] of said.words.entries()) {
    if (text !== "," && !reader.language.lexicon.get(text)?.senses.has("grammar.and")) continue;
    const sides = [said.words.slice(0, index), said.words.slice(index + 1)];
    // Only a sentence carries free text, and looking for one is far quicker than reading both sides.
    if (!sides.some(holdsSentence)) continue;
    const [before = [], after = []] = sides.map((words) => [...simpleOrders({ ...said, words }, reader)]);
    for (const first of before)
      for (const second of after)
        if ([...first, ...second].some(({ wish }) => wish.text)) yield [...first, ...second];
  }
}

function readCondition(words: readonly Word[], reader: Reader): Inquiry | undefined {
  const tokens = toTokens(trim(words, reader.language).words, reader);
  const condition = splitClauses(tokens).length === 1 ? readInquiry(tokens, reader.language) : undefined;
  if (!condition || condition.ahead || (condition.day ?? "now") !== "now" || condition.form !== "whether")
    return undefined;
  return condition.bound || condition.topic || condition.states.length === 1 ? condition : undefined;
}

function* conditionals(said: Said, reader: Reader): Generator<Meaning> {
  for (const pattern of reader.language.sentences("condition")) {
    const { condition, order, both } = pattern.match(said.words) ?? {};
    // Speech has no commas, so the condition may end after any word.
    const splits = both
      ? both
          .slice(0, LONGEST_CONDITION)
          .map((_, at) => [both.slice(0, at), both.slice(at)])
          .reverse()
      : [[condition, order]];
    for (const [conditionWords, words] of splits) {
      const inquiry = conditionWords && readCondition(conditionWords, reader);
      if (!inquiry || !words) continue;
      for (const orders of simpleOrders({ ...said, words }, reader))
        if (!both || !orders[0]?.wish.terse || conditionWords.at(-1)?.text === ",")
          yield { type: "orders", orders, condition: inquiry };
    }
  }
}

function* inquiries(tokens: readonly Token[], { language }: Reader): Generator<Meaning> {
  const clauses = splitClauses(tokens);
  const parts = clauses.length > 1 && clauses.every(([first]) => opensQuestion(first)) ? clauses : [tokens];
  const read = parts.map((part) => readInquiry(part, language));
  if (read.every((inquiry) => inquiry !== undefined)) yield { type: "inquiries", inquiries: read };
}

/** Every way to read the whole of a request, the likeliest first. A question never gives orders. */
export function* parse(typed: string, reader: Reader): Generator<Meaning> {
  const { language } = reader;
  const split = language.split(typed);
  if (split.length > MOST_WORDS) return;
  const { words, isPolite } = trim(
    split.map((word) => (word.text === "?" ? { ...word, text: "," } : word)),
    language,
  );
  const tokens = toTokens(words, reader);
  const isQuestion = opensQuestion(tokens[0]) || (split.some(({ text }) => text === "?") && !isPolite);
  if (!isQuestion) {
    const said = { words, typed, isPolite };
    yield* conditionals(said, reader);
    for (const orders of joinedOrders(said, reader)) yield { type: "orders", orders };
  }
  const reworded = rewordIdioms(words, language);
  const plain = reworded && toTokens(reworded, reader);
  if (plain && opensQuestion(plain[0])) yield* inquiries(plain, reader);
  // "Kitchen temperature" asks. "The kitchen light is on" only tells.
  const isBareTopic =
    tokens.some(
      (token) =>
        has(token, "topic.weather") ||
        (tokens.length > 1 && (keysOf(token, "property").length > 0 || has(token, "question.what"))),
    ) &&
    tokens.every(
      (token) => !has(token, "question.is", "question.tells") && keysOf(token, "verb").length === 0,
    );
  if (isQuestion || isBareTopic) yield* inquiries(tokens, reader);
}
