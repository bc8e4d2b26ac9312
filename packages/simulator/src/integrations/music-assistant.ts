import { foldName, toKey } from "@homie/core";
import { PLAYER, playerFeatures } from "../domains/media-player.js";
import type { House } from "../house.js";
import { service } from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import { HouseError, validationError } from "../hub/errors.js";
import { field } from "../hub/fields.js";
import type { Integration } from "./integration.js";

const DOMAIN = "music_assistant";

/** What a player with a queue and a library has. */
export const QUEUE_PLAYER =
  playerFeatures("PLAY_MEDIA", "MEDIA_ENQUEUE", "MEDIA_ANNOUNCE", "CLEAR_PLAYLIST", "GROUPING") |
  playerFeatures("PLAY", "PAUSE", "STOP", "SEEK", "NEXT_TRACK", "PREVIOUS_TRACK") |
  playerFeatures("SHUFFLE_SET", "REPEAT_SET", "VOLUME_SET", "VOLUME_MUTE", "BROWSE_MEDIA", "SEARCH_MEDIA");

const item = (provider: string) => (name: string) => ({
  media_type: "playlist",
  uri: `${provider}://playlist/${toKey(name)}`,
  name,
  version: "",
  image: null,
});

type Item = ReturnType<ReturnType<typeof item>>;

const libraryOf = (player: Entity): Item[] => (player.spec.playlists ?? []).map(item("library"));

/** `options.catalogue`: playlists that a streaming provider has, and the library does not. */
const catalogueOf = ({ spec }: Entity): Item[] =>
  [spec.options?.catalogue ?? []].flat().map(String).map(item("spotify"));

/** As loose as a streaming provider's: one word in common is a hit. */
function search(player: Entity, name: string): Item[] {
  const words = foldName(name).split(" ");
  const isHit = (found: Item): boolean =>
    foldName(found.name)
      .split(" ")
      .some((word) => words.includes(word));
  return [...libraryOf(player), ...catalogueOf(player)].filter(isHit);
}

function serverOf(house: House, entryId: unknown): Entity {
  const players = [...house.hub.entities.values()];
  const player = players.find(({ spec }) => spec.platform === DOMAIN && spec.config_entry === entryId);
  if (!player) throw validationError("Entry not found");
  return player;
}

// A playlist is given a track for each letter of its name.
const queueLengths = new WeakMap<Entity, number>();

/** A URI, else an exact name, else the first search hit. The player then shows the track, and never the playlist. */
function play(player: Entity, id: string): void {
  const known = [...libraryOf(player), ...catalogueOf(player)];
  const found =
    known.find(({ uri, name }) => uri === id || name.toLowerCase() === id.toLowerCase()) ??
    search(player, id)[0];
  if (!found)
    throw new HouseError("home_assistant_error", `Could not resolve ['${id}'] to playable media item`);
  const track = {
    media_content_id: `library://track/${toKey(found.name)}_1`,
    media_title: `${found.name}, track 1`,
  };
  queueLengths.set(player, found.name.length);
  player.update({ state: "playing", attributes: { ...track, media_content_type: "music", app_id: DOMAIN } });
}

const playMedia = service({
  needs: [PLAYER.PLAY_MEDIA],
  fields: {
    media_id: field.texts(),
    media_type: field.choice("artist", "album", "track", "playlist", "radio").optional(),
    enqueue: field.choice("play", "replace", "next", "replace_next", "add").optional(),
    radio_mode: field.flag().optional(),
    shuffle: field.flag().optional(),
  },
});

const getQueue = service({
  response: "only",
  run: (player) => ({
    queue_id: player.id,
    active: true,
    name: player.spec.name,
    items: queueLengths.get(player) ?? 0,
  }),
});

/** `options.dashboard`: a display for Music Assistant's own pages, which it lists as a player. */
function setUpDashboard(display: Entity, house: House): void {
  const supported_features = playerFeatures("PLAY_MEDIA", "BROWSE_MEDIA", "TURN_OFF");
  display.update({ attributes: { supported_features, device_class: "tv" } });
  house.override(display.id, "play_media", (_, { media_content_type: type }, builtIn) => {
    if (type !== "dashboard") throw validationError("The media type must be dashboard");
    return builtIn();
  });
}

export const musicAssistant: Integration = {
  name: DOMAIN,
  setUp(house) {
    const shared = { config_entry_id: field.text(), limit: field.number(0).optional() };
    house.hub.services.addForEntities(DOMAIN, "play_media", playMedia, "media_player");
    house.hub.services.addForEntities(DOMAIN, "get_queue", getQueue, "media_player");
    house.addService(
      DOMAIN,
      "search",
      ({ data }) => ({
        ...Object.fromEntries(
          ["artists", "albums", "tracks", "radio", "audiobooks", "podcasts"].map((kind) => [kind, []]),
        ),
        playlists: search(serverOf(house, data.config_entry_id), String(data.name)).slice(
          0,
          Number(data.limit ?? 5),
        ),
      }),
      { response: "only", accepts: { ...shared, name: field.text(), media_type: field.texts().optional() } },
    );
    house.addService(
      DOMAIN,
      "get_library",
      ({ data: { config_entry_id, media_type, limit = 25 } }) => {
        const playlists = libraryOf(serverOf(house, config_entry_id)).slice(0, Number(limit));
        return {
          items: media_type === "playlist" ? playlists : [],
          limit,
          offset: 0,
          order_by: "name",
          media_type,
        };
      },
      { response: "only", accepts: { ...shared, media_type: field.text() } },
    );
  },
  setUpEntity(player, house) {
    if (!player.id.startsWith("media_player.")) return;
    if (player.spec.options?.dashboard) return setUpDashboard(player, house);
    player.update({ attributes: { supported_features: QUEUE_PLAYER, device_class: "speaker" } });
    // Both its own play_media and the plain one come here.
    house.override(player.id, "play_media", (_, data, builtIn) => {
      const id = String([data.media_id ?? data.media_content_id].flat()[0]);
      return /^(https?|media-source):/.test(id) && !data.media_id ? builtIn() : play(player, id);
    });
  },
};
