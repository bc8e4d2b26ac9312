import type { Entity } from "@homie/mcp";
import type { Wish } from "../grammar/meaning.js";
import type { Language } from "../language/language.js";

/** "Milk, eggs and bread" is three things to buy. On any other list, "call Sam and Jo" is one thing to do. */
export function itemsOf(list: Entity, { verb, text }: Wish, language: Language): (string | undefined)[] {
  const holdsOneOf = (said: string, phrases: string): boolean =>
    language.phrases(phrases).some((phrase) => ` ${language.texts(said).join(" ")} `.includes(` ${phrase} `));
  const { lists, single_items } = language.file.shopping;
  if (verb !== "add" || !text || !holdsOneOf(list.name, lists) || holdsOneOf(text, single_items))
    return [text];
  const joints = language
    .split(text)
    .filter((word) => word.text === "," || language.lexicon.get(word.text)?.senses.has("grammar.and"));
  const starts = [0, ...joints.map(({ end }) => end)];
  return starts.map((start, index) => text.slice(start, joints[index]?.start).trim()).filter(Boolean);
}
