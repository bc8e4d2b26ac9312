import { HomieError } from "@homie/core";
import { type Entity, memberIds } from "@homie/mcp";
import type { Target } from "../grammar/meaning.js";
import { entitiesOf, type Finder, type Need, notFound, where } from "./finder.js";
import { candidates } from "./gather.js";
import { roomNamedIn, roomsCalled } from "./match.js";
import type { RoomEntry } from "./names.js";
import { narrow } from "./narrow.js";

export interface Choice {
  entities: Entity[];
  /** One device was picked out, and not swept up with others. */
  named: boolean;
}

function leafIds(finder: Finder, entity: Entity, seen = new Set<string>()): string[] {
  if (seen.has(entity.id)) return [];
  seen.add(entity.id);
  const members = memberIds(entity).flatMap((id) => finder.bridge.home.entity(id) ?? []);
  return members.length > 0 ? members.flatMap((member) => leafIds(finder, member, seen)) : [entity.id];
}

function roomsSpared({ names, phrasing }: Finder, exception: Target, { here }: Need): RoomEntry[] {
  if (exception.here && !here) throw new HomieError("unknown_room", phrasing.say("where_is_here"));
  if (exception.here) return names.rooms.filter(({ room }) => room.name === here);
  const rooms = exception.head ? [] : roomsCalled(names, exception.terms);
  const named = roomNamedIn(names, exception);
  return named && rooms.includes(named) ? [named] : rooms;
}

/** An exception that could mean several things spares them all. One that means nothing stops the request. */
function sparedBy(finder: Finder, exception: Target, need: Need): Entity[] {
  const { names, bridge, caller } = finder;
  const rooms = roomsSpared(finder, exception, need);
  const meant = exception.here
    ? []
    : candidates(finder, names.devices.filter(where(finder, need.fits)), exception);
  if (rooms.length + meant.length === 0) throw notFound(finder, exception);
  const placed = names.devices.filter(({ place }) => place && rooms.includes(place));
  const entities = entitiesOf(finder, [...placed, ...meant]);
  // A whole-house group may sit in the excepted room.
  return rooms.length > 0 ? bridge.targets.sweep(entities, { caller, fits: () => true }) : entities;
}

/** The devices that a target means. Throws a `Doubt` if the person must choose, or a `HomieError` if there are none. */
export function choose(finder: Finder, target: Target, need: Need): Choice {
  const { bridge, caller, phrasing } = finder;
  const { entries, named } = narrow(finder, target, need);
  const chosen = entitiesOf(finder, entries);
  const areDiagnostics = need.spread === "always" && chosen.every(({ secondary }) => secondary);
  if (named || areDiagnostics) return { entities: chosen, named };
  const spared = new Set(
    target.except
      .flatMap((exception) => sparedBy(finder, exception, need))
      .flatMap((entity) => leafIds(finder, entity)),
  );
  const entities = bridge.targets
    .sweep(chosen, { caller, fits: need.fits })
    .filter((entity) => !leafIds(finder, entity).some((id) => spared.has(id)));
  if (entities.length === 0) throw new HomieError("unknown_target", phrasing.say("nothing_fits"));
  return { entities, named };
}
