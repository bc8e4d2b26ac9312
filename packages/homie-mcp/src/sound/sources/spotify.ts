import { HomieError, listOf, quote } from "@homie/core";
import { type Entity, listAttribute } from "../../home/entity.js";
import type { SoundConfig } from "../config.js";
import { isNamedBy, mediaCall } from "../player.js";
import { browse, gather, type Lookup, type MediaItem, type Source, titleKey } from "./source.js";

const NAME = "Spotify";
const PLAYLISTS = "current_user_playlists";

/** An account, and not a device: it plays only Spotify's own URIs, on whichever device it has selected. */
export const isSpotify = ({ platform }: Entity): boolean => platform === "spotify";

/** Sonos plays from the accounts that Home Assistant is signed in to, which it lists in its own browser. */
function playlistFolders({
  home,
  player,
}: Lookup): Pick<MediaItem, "media_content_id" | "media_content_type">[] {
  const media_content_type = `spotify://${PLAYLISTS}`;
  if (isSpotify(player)) return [{ media_content_type, media_content_id: PLAYLISTS }];
  return home
    .entities()
    .filter(isSpotify)
    .map(({ configEntryId }) => ({
      media_content_type,
      media_content_id: `spotify://${configEntryId}/${PLAYLISTS}`,
    }));
}

export const spotify: Source = {
  name: NAME,
  serves: (player, home) =>
    isSpotify(player) || (player.platform === "sonos" && home.entities().some(isSpotify)),
  async list(lookup) {
    const playlists = await gather(playlistFolders(lookup).map((folder) => browse(lookup, folder)));
    return playlists.map(({ title, media_content_id, media_content_type }) => ({
      title,
      source: NAME,
      isPlaylist: true,
      call: mediaCall(lookup.player.id, media_content_id, media_content_type),
    }));
  },
};

/** The device that an idle account should play on. A guess among several could wake the wrong room. */
export function spotifyDevice(account: Entity, speakers: SoundConfig["speakers"]): string {
  const devices = listAttribute(account, "source_list");
  const named = Object.entries(speakers).find(([key, own]) => own.spotify_device && isNamedBy(key, account));
  const wanted = named?.[1].spotify_device;
  const room = ` ${titleKey(account.room?.name ?? "")} `;
  const inRoom = devices.filter((device) => ` ${titleKey(device)} `.includes(room));
  const fitting = wanted ? devices.filter((device) => titleKey(device) === titleKey(wanted)) : inRoom;
  const [only, another] = fitting.length > 0 || wanted ? fitting : devices;
  if (only !== undefined && another === undefined) return only;
  const seen = devices.length > 0 ? `It sees ${listOf(devices.map(quote))}.` : "It sees no device.";
  throw new HomieError(
    "no_spotify_device",
    wanted || devices.length === 0
      ? `Spotify cannot play on ${wanted ? quote(wanted) : "anything"}. ${seen} Switch the device on, or play to it once from the Spotify app.`
      : `Spotify is idle. ${seen} Name one in homie.yaml: "sound: {speakers: {${account.id}: {spotify_device: NAME}}}".`,
  );
}
