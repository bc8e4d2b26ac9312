import { listOf, quote } from "@homie/core";
import type { Deck } from "../deck.js";
import { mediaCall, playsUrlsOnly } from "../player.js";
import { type Library, readLibrary } from "../sources/library.js";
import { type Playable, titleKey } from "../sources/source.js";
import { FROM_URL, fromSound, fromUrl } from "../sources/urls.js";
import { withoutSecrets } from "./request.js";
import type { Choice, Wish } from "./wish.js";

export interface Candidate {
  /** Absent if the choice was not found. */
  playable?: Playable;
  /** A person wrote it, so they are told if it does not play. */
  isNamed: boolean;
  /** A sentence on why there is no playable. */
  missing?: string;
  /** It is a bare name, given to a player that may make nothing of it. */
  isBlind?: boolean;
  /** It was found in a source's library, so whether it plays is a verdict on that source. */
  isListed?: boolean;
}

type Title = Extract<Choice, { type: "title" }>;

const BY_NAME = "the player, by name";

export const signInFix = (source: string): string =>
  `Check ${source.startsWith("the ") ? "its integration" : source} in Home Assistant (Settings, Devices & services): it may need you to sign in again.`;

/** What a person can do about music that did not play, or stopped. */
export function fixFor({ source, isLocal }: Playable): string {
  if (isLocal) return "";
  if (source === BY_NAME)
    return "If this player cannot look up names, give it a URL under sound.playlists in homie.yaml.";
  return source === FROM_URL ? "Check that the speaker can reach that address." : signInFix(source);
}

function findTitle(
  deck: Deck,
  { title, certainty }: Title,
  library: Library,
  localOnly: boolean,
): Candidate[] {
  const isNamed = certainty === "named";
  const found = library.playables
    .filter((playable) => titleKey(playable.title) === titleKey(title) && (isNamed || playable.isPlaylist))
    .toSorted((one, other) => Number(other.isPlaylist) - Number(one.isPlaylist));
  // One from each source: if it does not play there, its namesake will not either.
  const distinct = found.filter(
    (one, index) => found.findIndex(({ source }) => source === one.source) === index,
  );
  if (distinct.length > 0) return distinct.map((playable) => ({ playable, isNamed, isListed: true }));
  if (localOnly) return [];
  if (library.isBlind && certainty !== "possible" && !playsUrlsOnly(deck.leader)) {
    const call = mediaCall(deck.leader.id, title, "playlist");
    return [{ playable: { title, source: BY_NAME, isPlaylist: true, call }, isNamed, isBlind: true }];
  }
  if (!isNamed || library.failures.length > 0) return [];
  const places = listOf([...library.searched, "local media"]).replace(/, (?!.*, )/, " or ");
  return [
    { isNamed, missing: `There is no ${quote(title)} in ${places}: check the name, or see list_playlists.` },
  ];
}

/**
 * What to try, in order. The library is read only when a title comes up, so a URL or a bed starts at once.
 * A source that keeps failing comes after the others that would do as well, but before Homie's own sounds.
 */
export async function* candidatesFor(
  deck: Deck,
  { choices, mood }: Wish,
  localOnly = false,
): AsyncGenerator<Candidate> {
  const titles = choices.filter((choice) => choice.type === "title");
  let library: Library | undefined;
  const later: Candidate[] = [];
  for (const choice of choices) {
    // Any title fulfils a mood, but only its namesake stands in for one that was asked for.
    if (!mood || choice.type === "bed") yield* later.splice(0);
    if (choice.type === "bed") {
      const playable = fromSound(deck.leader, { form: "bed", names: choice.layers }, deck.parts.links);
      if (playable) yield { playable, isNamed: true };
    } else if (choice.type === "url") {
      const playable = fromUrl(deck.leader, choice.url);
      const missing = `Spotify cannot play ${quote(withoutSecrets(choice.url))}.`;
      if (!playable) yield { isNamed: true, missing };
      else if (playable.isLocal || !localOnly) yield { playable, isNamed: true };
    } else {
      if (!library) {
        const searches = titles.filter(({ certainty }) => certainty !== "possible").map(({ title }) => title);
        const query = { searches, titles: titles.map(({ title }) => title), localOnly };
        library = await readLibrary(deck.parts.context, deck.leader, query);
        for (const { source, cause } of library.failures)
          yield {
            isNamed: true,
            missing: `Could not read ${source}. ${cause.replace(/\.?$/, ".")} ${signInFix(source)}`,
          };
      }
      for (const found of findTitle(deck, choice, library, localOnly)) {
        if (found.isListed && deck.parts.record.isTriedLast(deck.leader.id, found.playable?.source))
          later.push(found);
        else yield found;
      }
    }
  }
  yield* later;
}
