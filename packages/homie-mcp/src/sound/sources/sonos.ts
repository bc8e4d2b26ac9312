import { mediaCall } from "../player.js";
import { browse, gather, type Source } from "./source.js";

const NAME = "Sonos";
const PLAYLIST_CLASSES = ["playlist", "genre", "channel"];

/**
 * Home Assistant lists Sonos playlists among the favourites, in one folder per kind. They are played
 * by id, because two may share a title and `select_source` refuses both.
 */
export const sonos: Source = {
  name: NAME,
  serves: ({ platform }) => platform === "sonos",
  async list(lookup) {
    const folders = await browse(lookup, { media_content_type: "favorites", media_content_id: "" });
    const favorites = await gather(folders.map((folder) => browse(lookup, folder)));
    return favorites.map(({ title, media_class, media_content_id, media_content_type }) => ({
      title,
      source: NAME,
      isPlaylist: PLAYLIST_CLASSES.includes(media_class),
      call: mediaCall(lookup.player.id, media_content_id, media_content_type),
    }));
  },
};
