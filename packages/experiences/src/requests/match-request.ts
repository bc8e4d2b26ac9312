import { foldName, isColor, nearest } from "@homie/core";
import type { Experience } from "../format/experience.js";
import type { Value } from "../format/parameters.js";

export interface Match {
  experience: Experience;
  /** Rooms or wider places, as the person wrote them in "Good Morning in the guest room". They may not exist. */
  rooms: string[];
  parameters: Record<string, Value>;
  /** What follows the colon in "Living Dungeon: a dark forest". */
  narration?: string;
}

const OPENERS = /^(?:(?:hey|hi|ok|okay) )?(?:(?:kai|homie) )?(?:(?:can|could) you )?(?:please )?/;
const CLOSERS = /(?: please)?(?: kai| homie)?(?: please)?$/;
const STARTERS = /^(?:start|play|run|begin|do|lets do|lets have|its time for|time for|its) (?:the |a )?/;
const LINKING = new Set([
  "in",
  "on",
  "across",
  "around",
  "here",
  "to",
  "for",
  "with",
  "the",
  "a",
  "my",
  "our",
  "and",
  "era",
  "colours",
  "colors",
]);

/** A message without case, punctuation, or the words that only address Kai. */
export const bareMessage = (text: string): string => foldName(text).replace(OPENERS, "").replace(CLOSERS, "");

const phrasesOf = (experience: Experience): string[] =>
  [experience.name, ...experience.phrases].map(foldName);

/** Reads what follows a phrase: rooms, choices and colours. Undefined if any other word is left over. */
function readDetails(rest: string, experience: Experience, roomNames: readonly string[]): Match | undefined {
  const match: Match = { experience, rooms: [], parameters: {} };
  const rooms = new Set(roomNames.map(foldName));
  const parameters = Object.entries(experience.parameters);
  const colorsName = parameters.find(([, { takes }]) => takes)?.[0];
  const take = (words: string): boolean => {
    if (rooms.has(words)) return match.rooms.push(words) > 0;
    for (const [name, { choices = {} }] of parameters) {
      const choice = Object.entries(choices).find(([value, others]) =>
        [value, ...others].map(foldName).includes(words),
      )?.[0];
      if (choice) return Boolean((match.parameters[name] = choice));
    }
    if (!colorsName || /^\d/.test(words) || !isColor(words)) return LINKING.has(words);
    match.parameters[colorsName] = [match.parameters[colorsName] ?? [], words].flat().join(", ");
    return true;
  };

  const words = rest.split(" ").filter(Boolean);
  for (let from = 0; from < words.length; ) {
    let to = Math.min(words.length, from + 5);
    while (to > from && !take(words.slice(from, to).join(" "))) to -= 1;
    if (to > from) {
      from = to;
      continue;
    }
    const namesARoom =
      /(^| )in( the| my| our)?$/.test(words.slice(0, from).join(" ")) && words.length - from <= 3;
    return namesARoom ? { ...match, rooms: [...match.rooms, words.slice(from).join(" ")] } : undefined;
  }
  return match;
}

function matchWhole(
  text: string,
  experiences: readonly Experience[],
  roomNames: readonly string[],
): Match | undefined {
  const bare = bareMessage(text);
  const readings = [bare, bare.replace(STARTERS, "")];
  const phrases = experiences.flatMap((experience) =>
    phrasesOf(experience).map((phrase, place) => ({ experience, phrase, isName: place === 0 })),
  );
  for (const { experience, phrase } of phrases.sort(
    (a, b) =>
      Number(Boolean(a.experience.pack)) - Number(Boolean(b.experience.pack)) ||
      b.phrase.length - a.phrase.length ||
      Number(b.isName) - Number(a.isName),
  )) {
    const reading = readings.find((candidate) => `${candidate} `.startsWith(`${phrase} `));
    const match =
      reading === undefined ? undefined : readDetails(reading.slice(phrase.length), experience, roomNames);
    if (match) return match;
  }
  return undefined;
}

/** Only a whole message matches: "good morning everyone, has the post come?" is talk, not a request. */
export function matchRequest(
  text: string,
  experiences: readonly Experience[],
  roomNames: readonly string[],
): Match | undefined {
  const [, head = "", narration] = /^([^:]+):\s*(\S.*)$/s.exec(text) ?? [];
  const story = matchWhole(
    head,
    experiences.filter((experience) => experience.narrated),
    roomNames,
  );
  return story ? { ...story, narration } : matchWhole(text, experiences, roomNames);
}

/** The experience that a message was probably meant to start. For a hint only. */
export function nearestExperience(text: string, experiences: readonly Experience[]): Experience | undefined {
  const phrase = nearest(bareMessage(text).replace(STARTERS, ""), experiences.flatMap(phrasesOf));
  return experiences.find((experience) => phrase !== undefined && phrasesOf(experience).includes(phrase));
}
