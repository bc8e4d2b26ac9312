import { isRecord } from "@homie/core";
import { type Entity, hasFeature } from "../../home/entity.js";
import { CAN, playerCall } from "../../home/players.js";
import { mediaCall } from "../player.js";
import {
  browse,
  gather,
  itemsOf,
  type Lookup,
  type MediaItem,
  type Playable,
  type Source,
  titleKey,
} from "./source.js";

const NAME = "the player's library";
const OWN_ADAPTER = ["music_assistant", "sonos", "spotify"];
const PLAYLIST_CLASSES = ["playlist", "channel", "directory"];
const MUSIC_CLASSES = [...PLAYLIST_CLASSES, "album", "artist", "genre", "music", "track"];
const MOST_FOLDERS_A_LEVEL = 6;
const DEEPEST = 3;
// Folder titles are in the household's language, so the integration's ids and classes count too.
const WORTH_OPENING = /playlist|favou?rite|preset|library|music/i;

const isPlain = ({ platform }: Entity): boolean => !OWN_ADAPTER.includes(platform ?? "");

// A television's "channel" or a video folder is no place to look for music.
const isMusic = ({ can_play, media_class, media_content_type }: MediaItem): boolean =>
  can_play === true &&
  MUSIC_CLASSES.includes(media_class) &&
  !/^(video|channel|movie)/.test(media_content_type);

const toPlayable = ({ player }: Lookup, item: MediaItem): Playable => ({
  title: item.title,
  source: NAME,
  isPlaylist: PLAYLIST_CLASSES.includes(item.media_class),
  call: mediaCall(player.id, item.media_content_id, item.media_content_type),
});

async function search(lookup: Lookup, query: string): Promise<Playable[]> {
  const { home, player, limitMs } = lookup;
  const call = playerCall(player.id, "search_media", { search_query: query });
  const { response } = await home.call({ ...call, returnResponse: true }, limitMs);
  return itemsOf(isRecord(response) ? response[player.id] : undefined)
    .filter((item) => isMusic(item) && titleKey(item.title) === titleKey(query))
    .map((item) => toPlayable(lookup, item));
}

export const mediaSearch: Source = {
  name: NAME,
  serves: (player) => isPlain(player) && hasFeature(player, CAN.search),
  list: (lookup) => gather(lookup.searches.map((query) => search(lookup, query))),
};

async function walk(lookup: Lookup, folder: MediaItem | undefined, depth: number): Promise<Playable[]> {
  // Home Assistant's shared media sources have their own adapter.
  const items = (await browse(lookup, folder)).filter(
    (item) => !item.media_content_id.startsWith("media-source://"),
  );
  const folders = items.filter(
    (item) =>
      depth < DEEPEST &&
      item.can_expand &&
      !item.can_play &&
      WORTH_OPENING.test(`${item.title} ${item.media_content_type} ${item.media_content_id}`),
  );
  const deeper = folders
    .slice(0, MOST_FOLDERS_A_LEVEL)
    .map((inner) => walk(lookup, inner, depth + 1).catch(() => []));
  return [...items.filter(isMusic).map((item) => toPlayable(lookup, item)), ...(await gather(deeper))];
}

export const mediaBrowse: Source = {
  name: NAME,
  serves: (player) => isPlain(player) && hasFeature(player, CAN.browse),
  list: (lookup) => walk(lookup, undefined, 1),
};
