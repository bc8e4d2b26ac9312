import { type Clock, codeOf, HomieError, messageOf, within } from "@homie/core";
import type { Entity } from "../../home/entity.js";
import type { Home } from "../../home/home.js";
import { localMedia } from "./local-media.js";
import { mediaBrowse, mediaSearch } from "./media-browser.js";
import { musicAssistant } from "./music-assistant.js";
import { sonos } from "./sonos.js";
import { type Playable, type Source, titleKey } from "./source.js";
import { spotify } from "./spotify.js";

/** Where two have the same title, the earlier plays. */
const SERVICES: readonly Source[] = [musicAssistant, sonos, spotify, mediaBrowse, mediaSearch];
const REQUEST_LIMIT_MS = 2500;
const SOURCE_LIMIT_MS = 3000;
const MOST_SEARCHES = 4;
const NOT_IMPLEMENTED = ["not_supported", "unknown_command", "not_found", "unknown_error"];

export interface Library {
  playables: Playable[];
  /** The services that answered. */
  searched: string[];
  /** The services that did not, and why. */
  failures: { source: string; cause: string }[];
  /** The player has no way to search or browse. */
  isBlind: boolean;
}

interface LibraryQuery {
  searches: readonly string[];
  titles: readonly string[];
  localOnly?: boolean;
}

/** Asks every source of this player at once. A slow or broken one costs three seconds at most. */
export async function readLibrary(
  { home, clock }: { home: Home; clock: Clock },
  player: Entity,
  { searches, titles, localOnly }: LibraryQuery,
): Promise<Library> {
  const keys = new Set(titles.map(titleKey));
  const wanted = (title: string): boolean => keys.has(titleKey(title));
  const lookup = {
    home,
    player,
    wanted,
    searches: searches.slice(0, MOST_SEARCHES),
    limitMs: REQUEST_LIMIT_MS,
  };
  const late = (): Error => new HomieError("timeout", "It gave no answer in time.");
  const sources = [...(localOnly ? [] : SERVICES), localMedia].filter((source) =>
    source.serves(player, home),
  );
  const answers = await Promise.allSettled(
    sources.map((source) => within(clock, SOURCE_LIMIT_MS, source.list(lookup), late)),
  );

  const library: Library = { playables: [], searched: [], failures: [], isBlind: true };
  for (const [index, source] of sources.entries()) {
    const answer = answers[index];
    if (answer?.status === "fulfilled") library.playables.push(...answer.value);
    if (!answer || source === localMedia) continue;
    const isGeneric = source === mediaBrowse || source === mediaSearch;
    // Some integrations advertise browsing and do not implement it.
    if (answer.status === "rejected" && isGeneric && NOT_IMPLEMENTED.includes(codeOf(answer.reason)))
      continue;
    library.isBlind = false;
    if (
      library.searched.includes(source.name) ||
      library.failures.some((other) => other.source === source.name)
    )
      continue;
    if (answer.status === "fulfilled") library.searched.push(source.name);
    else library.failures.push({ source: source.name, cause: messageOf(answer.reason) });
  }
  return library;
}
