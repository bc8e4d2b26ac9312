import { type Caller, foldName, HomieError } from "@homie/core";
import type { Bridge, Room } from "@homie/mcp";
import type { Request } from "../request.js";

// Other names for the rooms that experiences usually play in.
const KINDS: Record<string, RegExp> = {
  bedroom: /\bbed ?room\b/,
  "living room": /\b(living|lounge|sitting room|family room)\b/,
  office: /\b(office|study)\b/,
};

const OUTDOORS =
  /\b(outside|outdoors?|exterior|garden|yard|backyard|porch|patio|deck|terrace|balcony|drive|driveway|garage|front door|doorbell|street)\b/;

export const soundsOutdoors = (name: string): boolean => OUTDOORS.test(foldName(name));

export const namesOf = (room: Room): string[] => [room.name, ...room.aliases];

export const isNamedIn = (text: string, room: Room): boolean =>
  namesOf(room).some((name) => foldName(text).includes(foldName(name)));

export const roomNames = (bridge: Bridge, caller: Caller): string[] =>
  bridge.policy.rooms(caller).flatMap(namesOf);

/** Throws, listing the real rooms, if there is no such room. */
export const roomNamed = (bridge: Bridge, text: string, caller: Caller): string =>
  bridge.targets.room(text, caller).name;

/** Where the person is, as far as the request or the configuration says. */
export function senderRoom(bridge: Bridge, { room, sender, caller }: Request): string | undefined {
  const named = room ?? sender.room;
  return named === undefined ? undefined : roomNamed(bridge, named, caller);
}

/** The rooms that could be meant by a kind such as `bedroom`: those of that kind, or else every room with lamps. */
export function likelyRooms(
  bridge: Bridge,
  kind: string,
  caller: Caller,
): { rooms: string[]; ofKind: boolean } {
  const rooms = bridge.policy.rooms(caller);
  if (bridge.home.rooms.length === 0) {
    throw new HomieError(
      "no_rooms",
      'This home has no areas, so there is no room to play in. Add areas in Home Assistant, or define rooms in homie.yaml, like "rooms: { Bedroom: [light.bedside] }".',
    );
  }
  const wanted = foldName(kind);
  const isOfKind = (name: string): boolean =>
    KINDS[wanted]?.test(name) ?? ` ${name} `.includes(` ${wanted} `);
  const lit = new Set(
    bridge.policy.visible(caller, ({ domain }) => domain === "light").flatMap(({ room }) => room ?? []),
  );
  const named = rooms.filter((room) => namesOf(room).map(foldName).some(isOfKind));
  const ofKind = lit.size === 0 || named.some((room) => lit.has(room)) ? named : [];
  const likely = ofKind.length > 0 ? ofKind : lit.size > 0 ? rooms.filter((room) => lit.has(room)) : rooms;
  return { rooms: likely.map((room) => room.name), ofKind: ofKind.length > 0 || rooms.length === 1 };
}
