import { toKey } from "@homie/core";
import { mediaItem } from "../domains/media-library.js";
import { PLAYER } from "../domains/media-player.js";
import type { Entity } from "../hub/entity.js";
import { HouseError, validationError } from "../hub/errors.js";
import type { ServiceData } from "../hub/types.js";
import type { Integration } from "./integration.js";
import { QUEUE_PLAYER } from "./music-assistant.js";
import { spotifyPlaylists } from "./spotify.js";

const FEATURES = QUEUE_PLAYER | PLAYER.SELECT_SOURCE;
const PLAYLISTS = "object.container.playlistContainer";
const RADIO = "object.item.audioItem.audioBroadcast";
const MIRRORED = ["media_content_id", "media_content_type", "media_title", "media_playlist", "media_channel"];

/** Its `playlists` are Sonos playlists, and `options.radio` its favourite stations. Home Assistant lists both as favourites. */
function favoritesOf({ spec }: Entity): { title: string; id: string; kind: string }[] {
  const stations = [spec.options?.radio ?? []].flat().map(String);
  return [
    ...(spec.playlists ?? []).map((title, index) => ({ title, id: `SQ:${index}`, kind: PLAYLISTS })),
    ...stations.map((title, index) => ({ title, id: `FV:2/${index}`, kind: RADIO })),
  ];
}

const accountsOf = ({ hub }: Entity): Entity[] =>
  [...hub.entities.values()].filter(({ spec }) => spec.platform === "spotify");

function browse(speaker: Entity, { media_content_type: type, media_content_id: id }: ServiceData): unknown {
  const favorites = favoritesOf(speaker);
  const folder = (title: string, folderType: string, folderId: string): object => ({
    ...mediaItem(title, folderId, "directory"),
    media_content_type: folderType,
  });
  const opened = (children: object[]): object => ({
    ...folder("Sonos", String(type), String(id)),
    not_shown: 0,
    children,
  });
  if (id === undefined) return opened([folder("Favorites", "favorites", "")]);
  if (type === "favorites")
    return opened(
      [...new Set(favorites.map(({ kind }) => kind))].map((kind) =>
        folder(kind === RADIO ? "Radio" : "Playlists", "favorites_folder", kind),
      ),
    );
  if (type === "favorites_folder")
    return opened(
      favorites
        .filter(({ kind }) => kind === id)
        .map((one) => ({
          ...mediaItem(one.title, one.id, id === RADIO ? "genre" : "playlist"),
          media_content_type: "favorite_item_id",
        })),
    );
  const account = accountsOf(speaker).find(
    ({ spec }) => id === `spotify://${spec.config_entry}/current_user_playlists`,
  );
  if (!account?.available) throw new HouseError("home_assistant_error", "Invalid Spotify account specified");
  return opened(spotifyPlaylists(account, `spotify://${account.spec.config_entry}/`));
}

/** Every speaker of a group shows what its leader plays, and passes commands on to it. */
function mirror(source: Entity): void {
  const attributes = Object.fromEntries(MIRRORED.map((name) => [name, source.attributes[name]]));
  for (const id of source.list("group_members"))
    source.hub.entities.get(id)?.update({ state: source.state, attributes });
}

function playList(speaker: Entity, title: string, isStation = false): void {
  const track = { media_content_id: `x-sonos-http:${toKey(title)}_1.mp3`, media_title: `${title}, track 1` };
  const list = {
    media_playlist: isStation ? undefined : title,
    media_channel: isStation ? title : undefined,
  };
  speaker.update({ state: "playing", attributes: { ...track, ...list, media_content_type: "music" } });
}

async function playMedia(speaker: Entity, data: ServiceData, builtIn: () => unknown): Promise<void> {
  const [type, id] = [String(data.media_content_type), String(data.media_content_id)];
  const favorite = favoritesOf(speaker).find((one) =>
    type === "playlist"
      ? one.kind === PLAYLISTS && one.title === id
      : type === "favorite_item_id" && one.id === id,
  );
  const shared = accountsOf(speaker)
    .flatMap((account) => spotifyPlaylists(account))
    .find((one) => id.endsWith(one.media_content_id));
  if (favorite) return playList(speaker, favorite.title, favorite.kind === RADIO);
  if (shared) return playList(speaker, shared.title);
  if (type === "playlist") throw validationError(`Could not find Sonos playlist: ${id}`);
  if (type !== "music" && !id.startsWith("media-source://"))
    throw validationError(`Sonos does not support media content type: ${type}`);
  await builtIn();
  if (speaker.attributes.media_content_id === id)
    speaker.update({ attributes: { media_playlist: undefined, media_channel: undefined } });
}

export const sonos: Integration = {
  name: "sonos",
  setUpEntity(speaker, house) {
    if (!speaker.id.startsWith("media_player.")) return;
    const source_list = favoritesOf(speaker).map(({ title }) => title);
    const group_members = speaker.attributes.group_members ?? [speaker.id];
    speaker.update({
      attributes: { supported_features: FEATURES, device_class: "speaker", source_list, group_members },
    });
    const inGroup = (name: string, act: (data: ServiceData, builtIn: () => unknown) => unknown): void =>
      house.override(speaker.id, name, async (_, data, builtIn) => {
        await act(data, builtIn);
        mirror(speaker);
      });
    house.override(speaker.id, "browse_media", browse);
    inGroup("play_media", (data, builtIn) => playMedia(speaker, data, builtIn));
    inGroup("select_source", ({ source }) => {
      const [only, another] = favoritesOf(speaker).filter(({ title }) => title === source);
      if (!only || another) throw validationError(`Could not find a Sonos favorite: ${String(source)}`);
      playList(speaker, only.title, only.kind === RADIO);
    });
    // A stopped Sonos keeps its track, and Home Assistant shows that as paused.
    inGroup("media_stop", () =>
      speaker.update({ state: speaker.attributes.media_title ? "paused" : "idle" }),
    );
    for (const name of ["media_play", "media_pause", "join"]) inGroup(name, (_, builtIn) => builtIn());
  },
};
