import { type Entity, listAttribute, type Room } from "../home/entity.js";

/** Whether a run in this room may use the device. A phone is in no room, and serves some while its person is home. */
export function servesRoom(entity: Entity, room: Pick<Room, "id"> | string): boolean {
  const id = typeof room === "string" ? room : room.id;
  if (entity.domain !== "phone") return entity.room?.id === id;
  return entity.state !== "away" && listAttribute(entity, "rooms").includes(id);
}
