import { isRecord } from "@homie/core";
import type { Entity } from "../../home/entity.js";
import type { Home } from "../../home/home.js";
import { gather, type Lookup, type Playable, recordsIn, type Source, titleKey } from "./source.js";

const DOMAIN = "music_assistant";
const NAME = "Music Assistant";
const MOST_PLAYLISTS = 1000;
// Home Assistant answers from its cache, and a stop is waiting.
const QUEUE_LIMIT_MS = 400;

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

/** Undefined for any other player, or if the answer does not come at once. */
export async function queueLengthOf(home: Home, player: Entity): Promise<number | undefined> {
  if (player.platform !== DOMAIN) return undefined;
  const call = { domain: DOMAIN, service: "get_queue", entityId: player.id, returnResponse: true };
  const answer = await home.call(call, QUEUE_LIMIT_MS).catch(() => undefined);
  const queue = isRecord(answer?.response) ? answer.response[player.id] : undefined;
  return isRecord(queue) && typeof queue.items === "number" ? queue.items : undefined;
}
