import { type Entity, memberIds } from "../entity.js";
import type { Home } from "../home.js";

export const isGroup = (entity: Entity): boolean => entity.domain !== "scene" && memberIds(entity).length > 0;

/** All that a group or a scene holds, at any depth, each once. Groups may hold each other. */
export function membersOf(home: Home, holder: Entity): Entity[] {
  const found = new Map([[holder.id, holder]]);
  for (const entity of found.values()) {
    for (const id of memberIds(entity)) {
      const member = home.entity(id);
      if (member && !found.has(id)) found.set(id, member);
    }
  }
  return [...found.values()].slice(1);
}

/** The devices behind a group, or else the entity itself. */
export const leavesOf = (home: Home, entity: Entity): Entity[] =>
  isGroup(entity) ? membersOf(home, entity).filter((member) => !isGroup(member)) : [entity];

// These integrations keep their scenes on their own hub, list no members, and can set only its lights.
const LIGHT_SCENE_PLATFORMS = new Set(["hue", "deconz"]);

/** What a scene may set. Undefined if nobody can tell. */
export function sceneMembers(home: Home, scene: Entity): Entity[] | undefined {
  if (memberIds(scene).length > 0) return membersOf(home, scene);
  if (!LIGHT_SCENE_PLATFORMS.has(scene.platform ?? "")) return undefined;
  const mayBeInRoom = ({ room }: Entity): boolean => !room || !scene.room || room === scene.room;
  return home
    .entities()
    .filter((light) => light.domain === "light" && light.platform === scene.platform)
    .filter((light) => light.configEntryId === scene.configEntryId && mayBeInRoom(light));
}
