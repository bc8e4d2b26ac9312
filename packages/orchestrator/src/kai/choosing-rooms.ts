import { type Caller, HomieError, listOf } from "@homie/core";
import type { Experience, Match, Plan } from "@homie/experiences";
import type { Room } from "@homie/mcp";
import { settingsFor } from "../config.js";
import { roomsAcross, soundsSleptIn } from "../home/places.js";
import { roomOfTracker, sensorsIn } from "../home/presence.js";
import { likelyRooms, namesOf, roomNamed, senderRoom, soundsOutdoors } from "../home/rooms.js";
import type { Request } from "../request.js";
import { outranks, type Run } from "../runs/run.js";
import type { Desk } from "./desk.js";

export interface Choice {
  /** If it is certain, the first is where the person is, or the likeliest. Otherwise these are to choose from. */
  rooms: string[];
  certain: boolean;
  /** Which rooms of a floor or the house were left out, and why. */
  notes: string[];
}

const roomsWith = (entities: readonly { room?: Room }[]): Set<string | undefined> =>
  new Set(entities.map(({ room }) => room?.name));

const equippedRooms = ({ bridge }: Desk, caller: Caller): Set<string | undefined> =>
  roomsWith(bridge.policy.visible(caller, ({ domain }) => ["light", "media_player"].includes(domain)));

/** Whether a run is the asker's to spread over: they are in it, or it is their own wide one. */
function givesWay({ plan, sender }: Run, here: string | undefined, request: Request): boolean {
  if (plan.following) return true;
  if (request.scheduled || plan.purpose === "wake_up") return false;
  return here ? plan.rooms.includes(here) : plan.rooms.length > 1 && sender === request.sender.id;
}

/** Why a room that nobody named should not be swept into a run. */
function whySpared(
  { book }: Desk,
  experience: Experience,
  room: Room,
  here: string | undefined,
  request: Request,
): string | undefined {
  if (experience.purpose === "security") return undefined;
  const names = namesOf(room);
  const occupant = book.active().find((run) => !outranks(run) && run.plan.rooms.includes(room.name));
  if (occupant && occupant.plan.experience !== experience.id && !givesWay(occupant, here, request))
    return `${occupant.plan.title} is playing there`;
  if (names.some(soundsSleptIn) && !soundsSleptIn(experience.usual_room))
    return "someone may be asleep there";
  return names.some(soundsOutdoors) ? "that is outdoors" : undefined;
}

/** For a plan that follows people: the room that they were last seen in. */
function lastSeenIn(
  { bridge, config }: Desk,
  { id, follows }: Experience,
  { caller }: Request,
): string | undefined {
  if (!follows) return undefined;
  const tracker = settingsFor(config, id)?.tracker;
  if (tracker) return roomOfTracker(bridge, tracker, caller);
  const sensors = sensorsIn(bridge, caller).filter(({ room }) => !soundsOutdoors(room?.name ?? ""));
  const latest = sensors
    .toSorted((a, b) => Number(a.state === "on") - Number(b.state === "on") || a.changedAt - b.changedAt)
    .at(-1);
  return latest?.state === "on" && !soundsSleptIn(latest.room?.name ?? "") ? latest.room?.name : undefined;
}

function spread(
  desk: Desk,
  experience: Experience,
  places: readonly string[],
  here: string | undefined,
  request: Request,
): Choice {
  const { bridge, config } = desk;
  const { caller } = request;
  // A schedule's room, or the one that someone is given in homie.yaml, does not say that they are in it now.
  const isThere =
    !request.scheduled && (request.room !== undefined || here === lastSeenIn(desk, experience, request));
  const across = places.map((place) => roomsAcross(bridge, place, here, caller));
  const named = places.flatMap((place, index) => (across[index] ? [] : roomNamed(bridge, place, caller)));
  const swept = [...new Set(across.flatMap((rooms) => rooms ?? []))].filter(
    ({ name }) => !named.includes(name),
  );
  const startsHere = experience.follows && here && named.includes(here) ? [here] : [];
  if (swept.length === 0) return { rooms: [...new Set([...startsHere, ...named])], certain: true, notes: [] };

  const equipped = equippedRooms(desk, caller);
  const needsSensor = experience.follows && !settingsFor(config, experience.id)?.tracker;
  const sensed = needsSensor ? roomsWith(sensorsIn(bridge, caller)) : undefined;
  const spared = new Map<string, string[]>();
  const kept = swept.flatMap((room) => {
    if (!equipped.has(room.name)) return [];
    const unseen = sensed && !sensed.has(room.name) ? "no motion or presence sensor is there" : undefined;
    const isHere = room.name === here;
    const why =
      isHere && isThere
        ? undefined
        : (whySpared(desk, experience, room, here, request) ?? (isHere ? undefined : unseen));
    if (why) spared.set(why, [...(spared.get(why) ?? []), room.name]);
    return why ? [] : room.name;
  });
  const notes = [...spared].map(([why, names]) => `It leaves out ${listOf(names, 6)}: ${why}.`);
  const rooms = [...new Set([...named, ...kept])];
  if (rooms.length === 0)
    throw new HomieError(
      "no_room",
      `${experience.name} has no room to play in. ${notes.join(" ")} Name the rooms that you want.`,
    );
  const usual = likelyRooms(bridge, experience.usual_room, caller);
  const first = [here, ...(usual.ofKind ? usual.rooms : [])].find((room) => rooms.includes(room ?? ""));
  return { rooms: first ? [first, ...rooms.filter((room) => room !== first)] : rooms, certain: true, notes };
}

/** The request's places, else all that the experience spans, else the sender's room, the household's choice, or the only one of the usual kind. */
export function chooseRooms(desk: Desk, { experience, rooms: asked }: Match, request: Request): Choice {
  const settings = settingsFor(desk.config, experience.id);
  const here =
    (request.room ? undefined : lastSeenIn(desk, experience, request)) ?? senderRoom(desk.bridge, request);
  const around = (places: readonly string[], anchor = here): Choice =>
    spread(desk, experience, places, anchor, request);
  if (asked.length > 0) return around(asked);
  if (settings?.rooms?.length) return around(settings.rooms);
  if (experience.spans === "house") return around(["whole house"]);

  const likely = here ?? settings?.room;
  const { rooms, ofKind } = likely
    ? { rooms: [roomNamed(desk.bridge, likely, request.caller)], ofKind: true }
    : likelyRooms(desk.bridge, experience.usual_room, request.caller);
  const certain = rooms.length === 1 && ofKind;
  return certain && experience.spans === "floor"
    ? around(["this floor"], rooms[0])
    : { rooms, certain, notes: [] };
}

/** The floor or the house, if a plan has every room that asking for it would take. */
export function spanOf(
  desk: Desk,
  { rooms, following }: Plan,
  caller: Caller,
): "floor" | "house" | undefined {
  if (following) return "house";
  const equipped = equippedRooms(desk, caller);
  const swept = desk.bridge.policy
    .rooms(caller)
    .filter(
      (room) =>
        equipped.has(room.name) && !namesOf(room).some((its) => soundsSleptIn(its) || soundsOutdoors(its)),
    );
  const isCovered = (wanted: readonly Room[]): boolean =>
    wanted.length > 1 && wanted.every(({ name }) => rooms.includes(name));
  if (isCovered(swept)) return "house";
  const floor = desk.bridge.home.rooms.find(({ name }) => name === rooms[0])?.floor;
  return floor && isCovered(swept.filter((room) => room.floor?.id === floor.id)) ? "floor" : undefined;
}
