import { mediaCall } from "../player.js";
import { gather, itemsOf, type Lookup, type MediaItem, type Playable, type Source } from "./source.js";
import { isSpotify } from "./spotify.js";

const NAME = "local media";
export const LOCAL_MEDIA = "media-source://media_source";
const MOST_FOLDERS_A_LEVEL = 8;
const DEEPEST = 3;
const MOST_TRACKS = 40;

// An .m3u is "audio" too, but players take it and then play nothing.
const isTrack = ({ can_play, media_content_type: type }: MediaItem): boolean =>
  can_play === true && type.startsWith("audio/") && !/mpegurl|scpls/i.test(type);

function toPlayable({ player }: Lookup, title: string, tracks: readonly MediaItem[]): Playable[] {
  const [call, ...rest] = tracks
    .slice(0, MOST_TRACKS)
    .map((track) => mediaCall(player.id, track.media_content_id, track.media_content_type));
  return call ? [{ title, source: NAME, isPlaylist: true, isLocal: true, call, rest }] : [];
}

async function walk(
  lookup: Lookup,
  folder: { title: string; media_content_id: string },
  depth: number,
): Promise<Playable[]> {
  const message = { type: "media_source/browse_media", media_content_id: folder.media_content_id };
  const items = itemsOf(await lookup.home.send(message, lookup.limitMs));
  const tracks = items.filter(isTrack);
  const folders = items.filter((item) => item.can_expand);
  const wanted = folders.filter(({ title }) => lookup.wanted(title));
  const opened = [...new Set([...wanted, ...(depth < DEEPEST ? folders : [])])].slice(
    0,
    MOST_FOLDERS_A_LEVEL,
  );
  const deeper = depth > DEEPEST ? [] : opened.map((inner) => walk(lookup, inner, depth + 1).catch(() => []));
  return [
    ...(depth > 1 ? toPlayable(lookup, folder.title, tracks) : []),
    // Deeper down are albums, where a song called "Calm" need not be.
    ...tracks
      .flatMap((track) => toPlayable(lookup, track.title.replace(/\.\w{2,4}$/, ""), [track]))
      .map((track) => ({ ...track, isPlaylist: depth === 1 })),
    ...(await gather(deeper)),
  ];
}

/** Files in Home Assistant's media folder. A folder is a playlist. */
export const localMedia: Source = {
  name: NAME,
  serves: (player) => !isSpotify(player),
  // A home with no media folder answers with an error, which is no trouble of the household's.
  list: (lookup) => walk(lookup, { title: "", media_content_id: LOCAL_MEDIA }, 1).catch(() => []),
};
