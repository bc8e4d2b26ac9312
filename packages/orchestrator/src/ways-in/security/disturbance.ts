import { foldName, OWNER } from "@homie/core";
import type { Bridge, Entity } from "@homie/mcp";
import { isKnown } from "../../home/conditions.js";
import { mayHeed, sensesPeople } from "../../home/presence.js";
import { soundsOutdoors } from "../../home/rooms.js";
import type { Parts } from "../../parts.js";
import { isPanel, type Posture } from "./vigil.js";

const OPENINGS = ["door", "garage_door", "window", "opening"];
const APPLIANCE =
  /\b(fridge|refrigerator|freezer|oven|microwave|washer|washing|dryer|dishwasher|car|mailbox|letterbox|cat|dog|pet|printer|driver|passenger|trunk|frunk|tailgate|sunroof)\b/;
const OUTER_DOOR =
  /\b(front|back|rear|side|main|entry|entrance|external|exterior|outside|patio|terrace|balcony|garden|porch|garage|basement|cellar)\b/;
// "Main Bedroom Door" and "Front Room Door" are inside, and "Bedroom Balcony Door" is not.
const INNER_DOOR =
  /\b(front|back|rear|side|main|entry|basement|garage) (\w*room|closet|wardrobe|cupboard|cabinet|pantry|toilet|office|study)\b/;

const classOf = ({ attributes }: Entity): string => String(attributes.device_class);

const camerasOf = ({ home }: Bridge): Entity[] => home.entities().filter(({ domain }) => domain === "camera");

const sharesDevice = (one: Entity, other: Entity): boolean =>
  one.id === other.id || (one.device !== undefined && one.device.id === other.device?.id);

const isOuterDoor = (name: string): boolean => OUTER_DOOR.test(name.replace(INNER_DOOR, ""));

/** A car's doors, or a phone's sensors, go where their owner goes. */
const travels = ({ home }: Bridge, sensor: Entity): boolean =>
  home.entities().some((other) => other.attributes.source_type === "gps" && sharesDevice(other, sensor));

export const isOpening = (entity: Entity): boolean =>
  entity.domain === "binary_sensor" && OPENINGS.includes(classOf(entity));

function hasFired(entity: Entity, previous: Entity): boolean {
  // An event's state is the time of the last one, and `unknown` before the first.
  if (entity.domain === "event") return isKnown(entity) && previous.state !== "unavailable";
  if (entity.domain === "camera") return entity.state === "recording" && previous.state === "idle";
  return entity.state === "on" && previous.state === "off";
}

function isHeeded(bridge: Bridge, entity: Entity, { heeds }: Posture): boolean {
  const name = foldName(entity.name);
  // In no room, "presence" is someone's phone or key fob arriving.
  if (travels(bridge, entity) || (classOf(entity) === "presence" && !entity.room)) return false;
  const isWayIn = isOpening(entity) && !APPLIANCE.test(name);
  if (heeds === "outer_doors") return isWayIn && classOf(entity) !== "window" && isOuterDoor(name);
  if (isWayIn) return true;
  const seesMotion = sensesPeople(entity) || (entity.domain === "event" && classOf(entity) === "motion");
  if (!seesMotion && entity.domain !== "camera") return false;
  const isSweeping = bridge.home
    .entities()
    .some(({ domain, state }) => domain === "vacuum" && ["cleaning", "returning"].includes(state));
  // Outdoors, a plain sensor sees every cat and car, and a camera at least shows which.
  if (soundsOutdoors(`${entity.room?.name} ${name}`))
    return camerasOf(bridge).some((camera) => sharesDevice(camera, entity));
  return !isSweeping;
}

export const setOff = (panel: Entity): string => `${panel.name} was set off`;

/** What a change of state means to a house that is watched, as a clause. Undefined if it is no event. */
export function disturbanceOf(
  { bridge, config }: Parts,
  entity: Entity,
  previous: Entity,
  posture: Posture,
): string | undefined {
  const { sensors, ignore } = config.security;
  if (ignore.includes(entity.id) || !mayHeed(bridge, entity, OWNER)) return undefined;
  if (isPanel(entity)) return entity.state === "triggered" ? setOff(entity) : undefined;
  if (!hasFired(entity, previous)) return undefined;
  const counts = sensors
    ? sensors.includes(entity.id) && (isOpening(entity) || posture.heeds === "everything")
    : isHeeded(bridge, entity, posture);
  if (!counts) return undefined;
  return `${entity.name} ${isOpening(entity) ? "was opened" : entity.domain === "camera" ? "began to record" : "saw movement"}`;
}

export const couldDisturb = ({ domain }: Entity): boolean =>
  ["binary_sensor", "event", "camera", "alarm_control_panel"].includes(domain);

/** Of the cameras that Homie may show: the sensor's own, else one in its room, else any. */
export function cameraNear(bridge: Bridge, sensor: Entity): string | undefined {
  const cameras = camerasOf(bridge).filter(
    (camera) => isKnown(camera) && bridge.policy.canSee(camera, OWNER),
  );
  const own = cameras.find((camera) => sharesDevice(camera, sensor));
  return (own ?? cameras.find(({ room }) => room && room.id === sensor.room?.id) ?? cameras[0])?.id;
}
