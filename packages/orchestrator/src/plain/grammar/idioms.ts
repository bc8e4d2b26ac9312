import type { Language } from "../language/language.js";
import { textsOf, type Word } from "../language/words.js";

interface Trimmed {
  words: Word[];
  /** It said "please" or "can you", so a question mark does not make it a question. */
  isPolite: boolean;
}

/** Takes courtesies and pauses off both ends. */
export function trim(said: readonly Word[], { lexicon, longestPhrase }: Language): Trimmed {
  const trimmed = { words: [...said], isPolite: false };
  const take = (fromEnd: boolean): boolean => {
    for (let count = Math.min(longestPhrase, trimmed.words.length); count > 0; count--) {
      const start = fromEnd ? trimmed.words.length - count : 0;
      const phrase = textsOf(trimmed.words.slice(start, start + count)).join(" ");
      const senses = lexicon.get(phrase)?.senses;
      if (!senses && phrase !== ",") continue;
      if (senses && !senses.has("grammar.filler") && !senses.has("grammar.lead")) return false;
      trimmed.isPolite ||= senses?.has("grammar.lead") ?? false;
      trimmed.words.splice(start, count);
      return true;
    }
    return false;
  };
  while (take(false) || take(true));
  return trimmed;
}

function reword(words: readonly Word[], language: Language): Word[] | undefined {
  for (const [said, means] of language.idioms) {
    const slots = said.match(words);
    // A part in brackets is left out when its slot is empty.
    if (slots)
      return means
        .replace(/\[([^\]{]*\{(\w+)\})\]/g, (_, part: string, slot: string) => (slots[slot] ? part : ""))
        .split(/(\{\w+\})/)
        .flatMap((part) => (part.startsWith("{") ? (slots[part.slice(1, -1)] ?? []) : language.split(part)));
  }
  return undefined;
}

/** Puts each sentence that is an idiom into plain words: "it's too dark in here" is "brighter in here". */
export function rewordIdioms(words: readonly Word[], language: Language): Word[] | undefined {
  const sentences: Word[][] = [[]];
  for (const word of words) {
    if (word.text === ",") sentences.push([]);
    else sentences.at(-1)?.push(word);
  }
  const reworded = sentences.map((sentence) => reword(trim(sentence, language).words, language));
  if (!reworded.some(Boolean)) return undefined;
  return sentences.flatMap((sentence, index) => [
    ...(index > 0 ? language.split(",") : []),
    ...(reworded[index] ?? sentence),
  ]);
}
