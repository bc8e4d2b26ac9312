import { foldName } from "@homie/core";
import { kindOf } from "../../devices/kinds.js";
import type { Change } from "../../timeline/cue.js";
import { type Entity, textAttribute } from "../entity.js";
import type { Home, ServiceCall } from "../home.js";

/** What is asked of a device. Undefined where nobody can tell, as for a member of a scene. */
export type Action = Pick<ServiceCall, "service" | "data"> | undefined;

const DOOR_CLASSES = new Set(["garage", "gate", "door"]);
const DOOR_WORDS = /\b(garage|gate|door|garagentor|tor|portail|porton|puerta|poort|garagedeur|cancello)s?\b/;
const WINDOW_WORDS = /\b(blind|shade|curtain|shutter|window|awning|screen)s?\b/;

/** Template and relay covers often have no device class, so the name counts too. */
function isDoor(cover: Entity): boolean {
  const deviceClass = textAttribute(cover, "device_class");
  if (deviceClass) return DOOR_CLASSES.has(deviceClass);
  const words = foldName(`${cover.id} ${cover.name}`);
  return DOOR_WORDS.test(words) && !WINDOW_WORDS.test(words);
}

export function closes(action: Action): boolean {
  if (!action) return false;
  if (/^(close|stop)_(cover|valve)(_tilt)?$/.test(action.service)) return true;
  const position = action.data?.position ?? action.data?.tilt_position;
  return /^set_(\w+_)?position$/.test(action.service) && position === 0;
}

/** Going from one armed mode to another switches sensors off, and silences an alarm that is sounding. */
const arms = (panel: Entity, action: Action): boolean =>
  action?.service.startsWith("alarm_arm_") === true &&
  ["disarmed", action.service.replace("alarm_arm_", "armed_")].includes(panel.state);

/**
 * How the action may let someone, or water, in: "can unlock Front Door". Only actions known to be safe
 * pass, so a service that Home Assistant adds later is guarded from the start.
 */
export function openingBy(entity: Entity, action: Action): string | undefined {
  switch (entity.domain) {
    case "lock":
      return action?.service === "lock" ? undefined : `can unlock ${entity.name}`;
    case "alarm_control_panel":
      return arms(entity, action) ? undefined : `can disarm or change ${entity.name}`;
    case "valve":
      return closes(action) ? undefined : `can open ${entity.name}`;
    case "cover":
      return !isDoor(entity) || closes(action) ? undefined : `can open ${entity.name}`;
    default:
      return undefined;
  }
}

/**
 * "Show as" in Home Assistant wraps a switch in a lock, a cover or a valve on the same device, and hides
 * the switch. Which way opens depends on a setting that is not published, so both ways count.
 */
export function relayOpening(home: Home, relay: Entity): string | undefined {
  if (relay.domain !== "switch" || !relay.secondary || !relay.device) return undefined;
  const wrapsIt = (other: Entity): boolean =>
    other.platform === "switch_as_x" && other.device?.id === relay.device?.id;
  const opens = home.entities().some((other) => wrapsIt(other) && openingBy(other, undefined));
  return opens ? `switches ${relay.name}, which works a lock, a door or a valve` : undefined;
}

/** A ramp has no one action: even on its way to closed it asks for open positions. */
export function actionOf(change: Change): Action {
  if (change.type === "call") return change.call;
  const position = change.type === "set" ? change.to.position : undefined;
  return position === undefined ? undefined : { service: "set_position", data: { position } };
}

// An old-style group does nothing itself, and is judged by its members.
const isPlain = (entity: Entity): boolean => entity.domain === "group" || kindOf(entity).isPlain === true;

/** Scripts, buttons, other domains and an integration's own services can do anything, unseen. */
export const isOpaque = (entity: Entity, serviceDomain = entity.domain): boolean =>
  !isPlain(entity) || ![entity.domain, "homeassistant", "tts"].includes(serviceDomain);
