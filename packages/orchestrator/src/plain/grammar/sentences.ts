import type { Word } from "../language/words.js";
import { textsOf } from "../language/words.js";
import { type Order, wordsOf } from "./meaning.js";
import { joinLengths, readQuantities } from "./quantities.js";
import { readTarget } from "./target.js";
import { type Reader, toTokens } from "./tokens.js";

const TYPES = ["add", "complete", "remove", "mood", "music", "announce", "option"] as const;

/** Text in a slot that only points at something, or asks for less than it seems to, is not to be taken as it stands. */
function isVague(words: readonly Word[], reader: Reader): boolean {
  return toTokens(words, reader).every(({ senses }) =>
    [...senses].some((sense) => sense.startsWith("grammar.")),
  );
}

/** Orders that carry someone's own words: an item, a playlist, a message, an option. Several may fit. */
export function* readSentences(words: readonly Word[], typed: string, reader: Reader): Generator<Order> {
  const { language } = reader;
  for (const type of TYPES) {
    for (const pattern of language.sentences(type)) {
      const { text: said = [], target: named = [] } = pattern.match(words) ?? {};
      if (said.length === 0 || (type !== "option" && isVague(said, reader))) continue;
      const quantities = readQuantities(joinLengths(toTokens(named, reader)));
      if (!quantities || quantities.amount || quantities.fadeSeconds) continue;
      const target = readTarget(quantities.rest, language);
      const folded = textsOf(said).join(" ");
      const mood = Object.entries(language.file.moods).find(([, list]) =>
        language.phrases(list).includes(folded),
      )?.[0];
      const text = type === "mood" ? mood : typed.slice(said[0]?.start, said.at(-1)?.end);
      const needsName = type !== "mood" && type !== "music" && type !== "announce";
      if (!target || !text || (needsName && !wordsOf(target))) continue;
      yield { wish: { verb: type === "mood" ? "music" : type, text }, target, timing: quantities.timing };
    }
  }
}
