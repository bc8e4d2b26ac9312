import { type Entity, textAttribute } from "../home/entity.js";

const CAST_BACKDROP = "E8C28D3C";
const CAST_DASHCAST = "84912283";

export const runsDashcast = (entity: Entity): boolean => textAttribute(entity, "app_id") === CAST_DASHCAST;

export const showsOurPicture = (entity: Entity, link: string): boolean =>
  entity.state !== "off" &&
  (textAttribute(entity, "media_content_id")?.includes(`/screen/${link}/`) ?? false);

const holdsMedia = (entity: Entity): boolean => ["playing", "paused", "buffering"].includes(entity.state);

/** A key for what a device is busy with. Undefined when it is free. */
export function occupantOf(entity: Entity): string | undefined {
  const app = textAttribute(entity, "app_id") ?? CAST_BACKDROP;
  const runsApp = entity.platform === "cast" && entity.state !== "off" && app !== CAST_BACKDROP;
  if (!runsApp && !holdsMedia(entity)) return undefined;
  return `${app} ${textAttribute(entity, "media_content_id") ?? ""}`;
}
