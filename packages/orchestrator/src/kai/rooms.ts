import { type Caller, foldName, HomieError, listOf } from "@homie/core";
import type { Bridge, Room } from "@homie/mcp";
import { Recent } from "../recent.js";
import { ANSWER_WITHIN_MS, type Reply, type Request } from "../request.js";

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
    bridge.policy.visible(caller).flatMap((entity) => (entity.domain === "light" ? (entity.room ?? []) : [])),
  );
  const named = rooms.filter((room) => namesOf(room).map(foldName).some(isOfKind));
  const ofKind = lit.size === 0 || named.some((room) => lit.has(room)) ? named : [];
  const likely = ofKind.length > 0 ? ofKind : lit.size > 0 ? rooms.filter((room) => lit.has(room)) : rooms;
  return { rooms: likely.map((room) => room.name), ofKind: ofKind.length > 0 || rooms.length === 1 };
}

/** Asks a sender which room, and takes that sender's next message as the answer if it names one. */
export class RoomQuestions {
  readonly #asked: Recent<{
    rooms: readonly string[];
    goOn: (room: string, request: Request) => Promise<Reply>;
  }>;

  constructor(private readonly bridge: Bridge) {
    this.#asked = new Recent(bridge.clock, ANSWER_WITHIN_MS);
  }

  ask(
    { sender }: Request,
    question: string,
    rooms: readonly string[],
    goOn: (room: string, request: Request) => Promise<Reply>,
  ): Reply {
    this.#asked.set(sender.id, { rooms, goOn });
    return { outcome: "question", reply: `${question} ${listOf(rooms, 20)}?` };
  }

  async answer(request: Request): Promise<Reply | undefined> {
    const asked = this.#asked.take(request.sender.id);
    if (!asked) return undefined;
    const words = foldName(request.text).replace(/^(in )?(the |my |our )?| please$/g, "");
    const room = this.bridge.policy
      .rooms(request.caller)
      .find((its) => [its.id, ...namesOf(its)].map(foldName).includes(words));
    const partly = asked.rooms.filter((name) => ` ${foldName(name)} `.includes(` ${words} `));
    const name = room?.name ?? (partly.length === 1 ? partly[0] : undefined);
    return name === undefined ? undefined : asked.goOn(name, request);
  }
}
