import { foldName, toKey } from "@homie/core";
import type { Entity } from "../hub/entity.js";
import { HouseError } from "../hub/errors.js";

export interface MediaItem {
  title: string;
  media_class: string;
  media_content_type: string;
  media_content_id: string;
  children_media_class: string | null;
  can_play: boolean;
  can_expand: boolean;
  can_search: boolean;
  thumbnail: null;
}

/** An entry of `browse_media` or `search_media`. A `directory` opens; anything else plays. */
export const mediaItem = (title: string, id: string, type = "playlist"): MediaItem => ({
  title,
  media_class: type,
  media_content_type: type,
  media_content_id: id,
  children_media_class: null,
  can_play: type !== "directory",
  can_expand: type === "directory",
  can_search: false,
  thumbnail: null,
});

export const playlistsOf = (entity: Entity): MediaItem[] =>
  (entity.spec.playlists ?? []).map((title) => mediaItem(title, `library://playlist/${toKey(title)}`));

/** The library is a root with one folder, which holds the entity's playlists. */
export function browse(entity: Entity, id: string | undefined): unknown {
  const folder = mediaItem("Playlists", "library://playlists", "directory");
  const opened = (item: MediaItem, children: MediaItem[]): unknown => ({
    ...item,
    children_media_class: children[0]?.media_class ?? null,
    not_shown: 0,
    children,
  });
  if (!id || id === "library://") return opened(mediaItem("Library", "library://", "directory"), [folder]);
  if (id === folder.media_content_id) return opened(folder, playlistsOf(entity));
  throw new HouseError("home_assistant_error", `Media not found: ${id}`);
}

export const search = (entity: Entity, query: string): unknown => ({
  result: playlistsOf(entity)
    .filter(({ title }) => foldName(title).includes(foldName(query)))
    .map((item) => ({ ...item, not_shown: 0, children: [] })),
});
