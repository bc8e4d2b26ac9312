import { foldName, HomieError, quote } from "@homie/core";
import type { SoundConfig } from "../config.js";
import { type Mood, moodNamed, moodSuggestedBy } from "../moods.js";
import { readLayers } from "../synth/sounds.js";

/**
 * How sure it is that a title is wanted. `named`: a person wrote it. `likely`: the usual title for a
 * mood, worth a search. `possible`: played only if the household's own library has it.
 */
type Certainty = "named" | "likely" | "possible";

export type Choice =
  | { type: "title"; title: string; certainty: Certainty }
  | { type: "url"; url: string }
  | { type: "bed"; layers: readonly string[] };

/** What was asked for, as the things to try in order. A bed is always among them. */
export interface Wish {
  choices: readonly Choice[];
  /** Set if a mood was asked for, which any of its choices then fulfils. */
  mood?: Mood;
}

const DEFAULT_BEDS = ["gentle"];

const isUrl = (text: string): boolean => /^([a-z][a-z0-9+.-]*:\/\/|spotify:|x-[a-z-]+:)\S/i.test(text);

const bed = (layers: readonly string[] = DEFAULT_BEDS): Choice => ({ type: "bed", layers });

const titled = (title: string, certainty: Certainty): Choice => ({ type: "title", title, certainty });

const layersIn = (text: string): string[] | undefined => readLayers(text, (name) => moodNamed(name)?.beds);

function written(text: string): Choice {
  if (isUrl(text)) return { type: "url", url: text };
  const layers = text.includes("+") ? layersIn(text) : readLayers(text);
  return layers ? bed(layers) : titled(text, "named");
}

function householdChoices(
  playlists: SoundConfig["playlists"],
  text: string,
  mood: Mood | undefined,
): Choice[] {
  const entries = Object.entries(playlists);
  const own = entries.filter(([key]) => foldName(key) === foldName(text) && foldName(key) !== "");
  const ofMood = entries.filter((entry) => mood && moodNamed(entry[0]) === mood && !own.includes(entry));
  return [...own, ...ofMood].flatMap(([, listed]) => listed.map(written));
}

const guesses = ({ name, words, titles }: Mood): Choice[] => [
  titled(name, "possible"),
  ...titles.map((title, index) => titled(title, index === 0 ? "likely" : "possible")),
  ...words.map((word) => titled(word, "possible")),
];

/** Throws if the text could never play. */
export function readWish(text: string, playlists: SoundConfig["playlists"]): Wish {
  // These would put a device that policy may hide, or a file of the player's own, on the player.
  if (/^(media-source:\/\/(camera|image)\b|file:)/i.test(text))
    throw new HomieError(
      "invalid_input",
      `${quote(text)} is not music. Give a playlist's name, a mood or a URL.`,
    );
  if (isUrl(text)) return { choices: [written(text), bed()] };

  const mood = moodNamed(text);
  const household = householdChoices(playlists, text, mood);
  if (mood) return { mood, choices: [...household, ...guesses(mood), bed(mood.beds)] };

  const layers = layersIn(text);
  if (layers) {
    // For a speaker that cannot reach Homie: a playlist that is like the first layer.
    const [first = text] = text.split("+").map((name) => name.trim());
    const alike = moodNamed(first);
    const others = alike
      ? [...householdChoices(playlists, first, alike), ...guesses(alike)]
      : [titled(first, "likely")];
    return { choices: [...household, bed(layers), ...others] };
  }

  const suggested = moodSuggestedBy(text);
  const asked = household.length > 0 ? household : [titled(text, "named")];
  const alike = suggested ? householdChoices(playlists, suggested.name, suggested) : [];
  return { choices: [...asked, ...alike, bed(suggested?.beds)] };
}
