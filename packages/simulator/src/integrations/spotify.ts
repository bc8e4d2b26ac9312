import { toKey } from "@homie/core";
import { type MediaItem, mediaItem } from "../domains/media-library.js";
import { PLAYER, playerFeatures } from "../domains/media-player.js";
import type { Entity } from "../hub/entity.js";
import { HouseError } from "../hub/errors.js";
import type { Integration } from "./integration.js";

const WITH_A_DEVICE =
  playerFeatures("PLAY", "PAUSE", "PLAY_MEDIA", "NEXT_TRACK", "PREVIOUS_TRACK", "SEEK", "SELECT_SOURCE") |
  playerFeatures("SHUFFLE_SET", "REPEAT_SET", "VOLUME_SET", "BROWSE_MEDIA");
// The integration waits this long after a command before it asks Spotify what happened.
const REFRESH_MS = 1000;

export const spotifyPlaylists = ({ spec }: Entity, prefix = ""): MediaItem[] =>
  (spec.playlists ?? []).map((title) => ({
    ...mediaItem(title, `${prefix}spotify:playlist:${toKey(title)}`),
    media_content_type: "spotify://playlist",
    can_expand: true,
  }));

/** An account. `source_list` holds its devices; until one is selected it can do nothing else. */
export const spotify: Integration = {
  name: "spotify",
  setUpEntity(account, house) {
    if (!account.id.startsWith("media_player.")) return;
    const volume_level = account.number("volume_level", 0.3);
    const idle = { supported_features: PLAYER.SELECT_SOURCE, volume_level: undefined };
    // `options.fixed_volume`: its device, such as a phone, takes no volume.
    const supported_features = WITH_A_DEVICE & ~(account.spec.options?.fixed_volume ? PLAYER.VOLUME_SET : 0);
    account.update({ attributes: account.state === "idle" ? idle : { supported_features } });

    // An unknown device, like an unknown type of media, is passed over in silence.
    house.override(account.id, "select_source", (_, { source }) => {
      if (!account.list("source_list").includes(String(source))) return;
      const woken = account.state === "idle" && {
        state: "paused",
        attributes: { source, volume_level, supported_features },
      };
      account.after(REFRESH_MS, () => account.update(woken || { attributes: { source } }));
    });
    house.override(account.id, "play_media", (_, { media_content_id: id, media_content_type: type }) => {
      if (!/^(spotify:\/\/)?(playlist|album|artist|track|music)$/.test(String(type))) return;
      const playlist = spotifyPlaylists(account).find((one) => one.media_content_id === id);
      if (!playlist) throw new HouseError("home_assistant_error", "Spotify error: Invalid context uri");
      const { title } = playlist;
      const track = { media_content_id: `spotify:track:${toKey(title)}_1`, media_title: `${title}, track 1` };
      account.after(REFRESH_MS, () =>
        account.update({ state: "playing", attributes: { ...track, media_playlist: title } }),
      );
    });
    house.override(account.id, "browse_media", (_, { media_content_id: id }) => {
      const folder = {
        ...mediaItem("Playlists", "current_user_playlists", "directory"),
        media_content_type: "spotify://current_user_playlists",
      };
      const children = id === folder.media_content_id ? spotifyPlaylists(account) : [folder];
      return { ...folder, not_shown: 0, children };
    });
  },
};
