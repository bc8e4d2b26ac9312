import { isRecord } from "@homie/core";
import { gather, type Lookup, type Playable, recordsIn, type Source, titleKey } from "./source.js";

const DOMAIN = "music_assistant";
const NAME = "Music Assistant";
const MOST_PLAYLISTS = 1000;

async function ask({ home, player, limitMs }: Lookup, service: string, data: object): Promise<Playable[]> {
  const call = { domain: DOMAIN, service, data: { config_entry_id: player.configEntryId, ...data } };
  const { response } = await home.call({ ...call, returnResponse: true }, limitMs);
  const lists = isRecord(response) ? response : {};
  const items = ["items", "playlists", "radio", "albums", "artists"].flatMap((key) => recordsIn(lists[key]));
  return items.map(({ name, uri, media_type }) => ({
    title: String(name),
    source: NAME,
    isPlaylist: media_type === "playlist" || media_type === "radio",
    call: {
      domain: DOMAIN,
      service: "play_media",
      entityId: player.id,
      data: { media_id: uri, media_type, enqueue: "replace" },
    },
  }));
}

/** Given a name, Music Assistant plays its first search hit, however unrelated. So it is only ever given a URI. */
export const musicAssistant: Source = {
  name: NAME,
  serves: ({ platform }) => platform === DOMAIN,
  list: (lookup) =>
    gather([
      ask(lookup, "get_library", { media_type: "playlist", limit: MOST_PLAYLISTS }),
      ...lookup.searches.map(async (name) => {
        const media_type = ["playlist", "radio", "album", "artist"];
        const hits = await ask(lookup, "search", { name, media_type, limit: 10 });
        return hits.filter(({ title }) => titleKey(title) === titleKey(name));
      }),
    ]),
};
