import { foldName, nearest } from "@homie/core";
import type { Experience } from "../format/experience.js";

export interface Match {
  experience: Experience;
  /** As the person wrote it, in "Good Morning in the guest room". */
  room?: string;
}

const OPENERS = /^(?:(?:hey|hi|ok|okay) )?(?:(?:kai|homie) )?(?:please )?/;
const CLOSERS = /(?: please)?(?: kai| homie)?(?: please)?$/;
const STARTERS = /^(?:start|play|run|begin|do|lets do|lets have|its time for|time for) (?:the |a )?/;

/** A message without case, punctuation, or the words that only address Kai. */
export const bareMessage = (text: string): string => foldName(text).replace(OPENERS, "").replace(CLOSERS, "");

const phrasesOf = (experience: Experience): string[] =>
  [experience.name, ...experience.phrases].map(foldName);

/** Only a whole message matches: "good morning everyone, has the post come?" is talk, not a request. */
export function matchRequest(text: string, experiences: readonly Experience[]): Match | undefined {
  const bare = bareMessage(text);
  const readings = [bare, bare.replace(STARTERS, "")];
  for (const experience of experiences) {
    if (phrasesOf(experience).some((phrase) => readings.includes(phrase))) return { experience };
  }
  for (const experience of experiences) {
    for (const phrase of phrasesOf(experience)) {
      const room = readings
        .find((reading) => reading.startsWith(`${phrase} in `))
        ?.slice(`${phrase} in `.length);
      if (room) return { experience, room: room.replace(/^(the|my|our) /, "") };
    }
  }
  return undefined;
}

/** The experience that a message was probably meant to start. For a hint only. */
export function nearestExperience(text: string, experiences: readonly Experience[]): Experience | undefined {
  const phrase = nearest(bareMessage(text).replace(STARTERS, ""), experiences.flatMap(phrasesOf));
  return experiences.find((experience) => phrase !== undefined && phrasesOf(experience).includes(phrase));
}
