import { foldName } from "@homie/core";
import { type Entity, listAttribute, memberIds, numberAttribute, textAttribute } from "../home/entity.js";
import type { Home, ServiceCall } from "../home/home.js";
import { playerCall } from "../home/players.js";

export const volumeCall = (entityId: string, percent: number): ServiceCall =>
  playerCall(entityId, "volume_set", { volume_level: Math.round(percent) / 100 });

export const mediaCall = (entityId: string, id: string, type: string, more?: object): ServiceCall =>
  playerCall(entityId, "play_media", { media_content_id: id, media_content_type: type, ...more });

export function volumeOf(player: Entity): number | undefined {
  const level = numberAttribute(player, "volume_level");
  return level === undefined ? undefined : Math.round(level * 100);
}

export const isPlaying = ({ state }: Entity): boolean => state === "playing";

export const isSounding = ({ state }: Entity): boolean => state === "playing" || state === "buffering";

export const isAsleep = ({ state }: Entity): boolean => state === "off" || state === "standby";

/** Its state says nothing of whether it plays: it has none, or Home Assistant only assumes it. */
export const reportsNothing = ({ state, attributes }: Entity): boolean =>
  state === "unknown" || state === "on" || attributes.assumed_state === true;

/** A browser screen, which Homie hosts and Home Assistant does not know. */
export const playsUrlsOnly = ({ attributes }: Entity): boolean => attributes.plays_urls_only === true;

export const contentOf = (player: Entity): string | undefined => textAttribute(player, "media_content_id");

/** Where it is in its track, in seconds. Home Assistant reports that only when it jumps. */
export function positionOf(player: Entity, nowMs: number): number | undefined {
  const position = numberAttribute(player, "media_position");
  const sinceMs = nowMs - Date.parse(textAttribute(player, "media_position_updated_at") ?? "");
  return position !== undefined && isPlaying(player) && sinceMs > 0 ? position + sinceMs / 1000 : position;
}

/**
 * The speaker that takes play commands for this one: Home Assistant lists a group's leader first. One that is not in
 * its own list, as a Music Assistant group is not, stands for all of them.
 */
export function leaderOf(home: Home, player: Entity): Entity {
  const members = listAttribute(player, "group_members");
  return (members.includes(player.id) && home.entity(members[0] ?? "")) || player;
}

/** Every player that sounds when this one does, itself first: those joined to it, and a helper group's members. */
export function soundingWith(home: Home, player: Entity): Entity[] {
  const found = new Map([[player.id, player]]);
  for (const member of found.values()) {
    for (const id of [...listAttribute(member, "group_members"), ...memberIds(member)]) {
      const other = home.entity(id);
      if (other && !found.has(id)) found.set(id, other);
    }
  }
  return [...found.values()];
}

/** Whether a key in `homie.yaml` means this player, or its room. */
export function isNamedBy(key: string, { id, name, aliases, room }: Entity): boolean {
  const names = [id, name, ...aliases, ...(room ? [room.id, room.name, ...room.aliases] : [])];
  return names.some((own) => foldName(own) === foldName(key));
}
