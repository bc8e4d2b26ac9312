import { type Motif, motifs, stemsOf } from "./motifs.js";

export interface Mention {
  motif: Motif;
  /** The line says that it is absent, or has ended. */
  denied: boolean;
}

const phrases = (list: string): string[][] => list.split(", ").map(stemsOf);

const DENIES_NEXT = phrases(
  "no, not, without, never, neither, nor, out of, leave, left, escape, exit, flee, extinguish, douse, snuff, put out, blow out, kill, slay, slain, defeat, unlit, dead",
);
const DENIES_LAST = phrases(
  "go out, goes out, went out, gone out, burn out, burnt out, blown out, snuffed, extinguished, doused, sputter out, gutter out, flicker out, die, dies, died, dead, stop, cease, end, is over, are over, fade, subside, pass, clear, lift, vanish, gone, flee, fled, retreat, slain, defeated, fall silent, falls silent, behind you",
);
// A denial reaches this many words: "no sign of the dragon", "the torches suddenly go out".
const REACH = 4;

const startsAt = (stems: readonly string[], phrase: readonly string[], at: number): boolean =>
  phrase.every((stem, offset) => stems[at + offset] === stem);

const holdsAny = (stems: readonly string[], list: readonly string[][]): boolean =>
  stems.some((_, at) => list.some((phrase) => startsAt(stems, phrase, at)));

let index: Map<string, { motif: Motif; phrase: readonly string[] }[]> | undefined;

function phrasesByFirstStem(): NonNullable<typeof index> {
  if (index) return index;
  index = new Map();
  for (const motif of motifs())
    for (const phrase of motif.stems)
      index.set(phrase[0] ?? "", [...(index.get(phrase[0] ?? "") ?? []), { motif, phrase }]);
  return index;
}

function readClause(clause: string): Mention[] {
  const stems = stemsOf(clause);
  const found: { motif: Motif; from: number; to: number }[] = [];
  for (let at = 0; at < stems.length; at += 1) {
    const here = (phrasesByFirstStem().get(stems[at] ?? "") ?? [])
      .filter(({ phrase }) => startsAt(stems, phrase, at))
      .map(({ motif, phrase }) => ({ motif, from: at, to: at + phrase.length }));
    const longest = here.sort((a, b) => b.to - a.to)[0];
    if (!longest) continue;
    found.push(longest);
    at = longest.to - 1;
  }
  return found.map(({ motif, from, to }, place) => {
    const before = stems.slice(Math.max(found[place - 1]?.to ?? 0, from - REACH), from);
    const after = stems.slice(to, Math.min(found[place + 1]?.from ?? stems.length, to + REACH));
    // In "the torches do not go out", the ending is itself denied.
    const ends =
      holdsAny(after, DENIES_LAST) &&
      !after.some((stem) => ["not", "never", "dont", "doesnt", "wont"].includes(stem));
    const opensSomethingNew = /\b(into|to|toward|for|enter|reach)\b/.test(before.slice(-3).join(" "));
    return { motif, denied: ends || (holdsAny(before, DENIES_NEXT) && !opensSomethingNew) };
  });
}

/** The motifs that a line of narration names, in its order. */
export const readLine = (line: string): Mention[] =>
  line.split(/[.;:!?,—–\n]|\b(?:and|but|while|as|then)\b/i).flatMap(readClause);
