import { type Caller, foldName } from "@homie/core";
import type { Plan } from "@homie/experiences";
import type { Bridge, Entity } from "@homie/mcp";
import { settingsFor } from "../config.js";
import type { Parts } from "../parts.js";
import { isKnown } from "./conditions.js";
import { namesOf } from "./rooms.js";

export const sensesPeople = ({ domain, attributes }: Entity): boolean =>
  domain === "binary_sensor" && ["motion", "occupancy", "presence"].includes(String(attributes.device_class));

/** Sensors are seldom exposed to Assist. A hidden one still counts, as nothing of it is told to anyone. */
export const mayHeed = ({ policy }: Bridge, entity: Entity, caller: Caller): boolean =>
  policy.inScope(entity, caller) && !policy.isDenied(entity);

export const sensorsIn = (bridge: Bridge, caller: Caller): Entity[] =>
  bridge.home
    .entities()
    .filter((entity) => entity.room && sensesPeople(entity) && mayHeed(bridge, entity, caller));

/** The room that a tracker's state names, by id, name or alias. */
export function roomOfTracker(bridge: Bridge, tracker: string, caller: Caller): string | undefined {
  const entity = bridge.home.entity(tracker);
  if (!entity || !mayHeed(bridge, entity, caller)) return undefined;
  const isNamed = (name: string): boolean => foldName(name) === foldName(entity.state);
  return bridge.home.rooms.find((room) => [room.id, ...namesOf(room)].some(isNamed))?.name;
}

/** Whether every person is known to be away. */
export function isDeserted({ home }: Bridge): boolean {
  const people = home.entities().filter(({ domain }) => domain === "person");
  return people.length > 0 && people.every((person) => person.state !== "home" && isKnown(person));
}

export const peopleHome = ({ home }: Bridge): number =>
  home.entities().filter(({ domain, state }) => domain === "person" && state === "home").length;

/** Why a following plan will stay in its first room, if it will. */
export function whyStill(
  { bridge, config }: Parts,
  { experience, rooms }: Plan,
  caller: Caller,
): string | undefined {
  const tracker = settingsFor(config, experience)?.tracker;
  const where = `experiences.${experience}.tracker in homie.yaml`;
  if (tracker)
    return bridge.home.entity(tracker)
      ? undefined
      : `It cannot follow you: this home has no ${tracker}. Check ${where}.`;
  return sensorsIn(bridge, caller).some(({ room }) => rooms.slice(1).includes(room?.name ?? ""))
    ? undefined
    : `It cannot follow you. That needs another room with a motion or presence sensor, or a sensor that names your room, as ${where}.`;
}
