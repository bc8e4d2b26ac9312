import { describeColor } from "@homie/core";
import { type Entity, readLevels } from "@homie/mcp";

export const isOffline = (entity: Entity | undefined): boolean => !entity || entity.state === "unavailable";

export function trackOf(player: Entity): string | undefined {
  const { media_playlist, media_title } = player.attributes;
  return [media_playlist, media_title].find(
    (name): name is string => typeof name === "string" && !name.includes("://"),
  );
}

/** A device as it is observed now, in a few words: `35% soft_yellow`, `playing at 20%`. */
export function describeDevice(entity: Entity | undefined): string {
  if (!entity || isOffline(entity)) return "offline";
  const { brightness, color, volume } = readLevels(entity);
  if (entity.domain === "light" && entity.state === "on") {
    const level = entity.attributes.brightness ? `${Math.max(1, Math.round(brightness ?? 0))}%` : "on";
    return color ? `${level} ${describeColor(color)}` : level;
  }
  return entity.state === "playing" && volume !== undefined
    ? `playing at ${Math.round(volume)}%`
    : entity.state;
}

/** Whether a player has one of Homie's own pages, pictures or sounds. */
export function isOurs({ attributes }: Entity): boolean {
  const { media_content_id: content, app_name: app } = attributes;
  return app === "DashCast" || (typeof content === "string" && /\/(screen|media)\/[\w-]{20,}/.test(content));
}
