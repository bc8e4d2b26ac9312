import { describeColor } from "@homie/core";
import { type Entity, readLevels } from "@homie/mcp";

export const isOffline = (entity: Entity | undefined): boolean => !entity || entity.state === "unavailable";

/** The speakers of a player's group, its leader first. Empty if it plays alone. */
export function groupOf(player: Entity | undefined): string[] {
  const members = player?.attributes.group_members;
  return Array.isArray(members) && members.length > 1 ? members.map(String) : [];
}

export const isJoined = (player: Entity | undefined, other: string): boolean =>
  groupOf(player).includes(other);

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
  const { temperature, current_position: position } = entity.attributes;
  if (entity.domain === "climate" && typeof temperature === "number")
    return `${entity.state} at ${temperature}°`;
  if (entity.state === "open" && typeof position === "number") return `${position}% open`;
  return entity.state === "playing" && volume !== undefined
    ? `playing at ${Math.round(volume)}%`
    : entity.state;
}

/** Whether a player has one of Homie's own pages, pictures or sounds. */
export function isOurs({ attributes }: Entity): boolean {
  const { media_content_id: content, app_name: app } = attributes;
  return app === "DashCast" || (typeof content === "string" && /\/(screen|media)\/[\w-]{20,}/.test(content));
}
