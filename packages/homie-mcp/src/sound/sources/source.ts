import { foldName, isRecord } from "@homie/core";
import type { Entity } from "../../home/entity.js";
import type { Home, ServiceCall } from "../../home/home.js";
import type { Sound } from "../synth/render.js";

/** Something that one player can be told to play. */
export interface Playable {
  title: string;
  /** Where it comes from, for people: "Music Assistant". */
  source: string;
  call: ServiceCall;
  /** False for a track, an album or an artist, which play only if a person named them. */
  isPlaylist: boolean;
  /** The files that follow it, for a folder. */
  rest?: readonly ServiceCall[];
  /** It needs no music service, so it has no sign-in to expire. */
  isLocal?: boolean;
  /** Set if it is Homie's own, with the token of its link. */
  sound?: Sound;
  token?: string;
}

export interface Lookup {
  home: Home;
  player: Entity;
  /** Worth a search of a whole catalogue. */
  searches: readonly string[];
  /** Whether a title in the household's own library is wanted. */
  wanted(title: string): boolean;
  limitMs: number;
}

/** One place where playlists are found. It only reads; what it lists is then matched by whole title. */
export interface Source {
  name: string;
  serves(player: Entity, home: Home): boolean;
  list(lookup: Lookup): Promise<Playable[]>;
}

/** Titles match whatever their case, accents, punctuation or emoji. */
export const titleKey = (title: string): string => foldName(title) || title.trim();

/** One entry of a media browser. */
export interface MediaItem {
  title: string;
  media_class: string;
  media_content_id: string;
  media_content_type: string;
  can_play?: boolean;
  can_expand?: boolean;
}

export const recordsIn = (list: unknown): Record<string, unknown>[] =>
  Array.isArray(list) ? list.filter(isRecord) : [];

/** Browsing answers with `children`; searching with `result`, or `children` in some versions. */
export function itemsOf(answer: unknown): MediaItem[] {
  return recordsIn(isRecord(answer) ? (answer.result ?? answer.children) : []).flatMap((item) => {
    const { title, media_class, media_content_id, media_content_type } = item;
    if (typeof title !== "string" || typeof media_content_id !== "string") return [];
    const kinds = {
      media_class: String(media_class),
      media_content_type: typeof media_content_type === "string" ? media_content_type : "",
    };
    return {
      title,
      media_content_id,
      ...kinds,
      can_play: item.can_play === true,
      can_expand: item.can_expand === true,
    };
  });
}

export async function browse(
  { home, player, limitMs }: Lookup,
  folder?: Pick<MediaItem, "media_content_id" | "media_content_type">,
): Promise<MediaItem[]> {
  const where = folder && {
    media_content_id: folder.media_content_id,
    media_content_type: folder.media_content_type,
  };
  return itemsOf(
    await home.send({ type: "media_player/browse_media", entity_id: player.id, ...where }, limitMs),
  );
}

/** Everything that was found. It fails only if every request did. */
export async function gather<Item>(requests: readonly Promise<Item[]>[]): Promise<Item[]> {
  const answers = await Promise.allSettled(requests);
  const [first] = answers;
  if (first?.status === "rejected" && answers.every(({ status }) => status === "rejected"))
    throw first.reason;
  return answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
}
