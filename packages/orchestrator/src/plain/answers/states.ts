import type { Phrasing } from "../language/phrasing.js";
import type { State } from "../language/senses.js";
import { domainOf, type Row } from "./rows.js";

type Subject = Pick<Row, "entity_id" | "device_class" | "state">;

const LOW_BATTERY_PERCENT = 20;
const OPENINGS = ["door", "garage_door", "window", "opening"];
const RESTING = ["off", "standby", "closed", "docked", "idle", "paused", "returning", "disarmed"];
const UNSWITCHED = [
  "sensor",
  "scene",
  "button",
  "todo",
  "calendar",
  "weather",
  "person",
  "cover",
  "lock",
  "number",
  "select",
];

export const isUnknown = ({ state }: Subject): boolean => state === "unavailable" || state === "unknown";

/** A binary sensor's "on" in the words of the device that it watches. */
function stateOf(subject: Subject): string {
  const { state, device_class = "" } = subject;
  if (domainOf(subject) !== "binary_sensor" || isUnknown(subject)) return state;
  if (OPENINGS.includes(device_class)) return state === "on" ? "open" : "closed";
  return device_class === "lock" ? (state === "on" ? "unlocked" : "locked") : state;
}

/** Whether a device is in that state. Undefined if such a device never is. */
export function isIn(subject: Subject, wanted: State): boolean | undefined {
  const [domain, state, { device_class = "" }] = [domainOf(subject), stateOf(subject), subject];
  const among = (domains: string[], ...states: string[]): boolean | undefined =>
    domains.includes(domain) ? states.includes(state) : undefined;
  const opens = ["cover", "valve", ...(OPENINGS.includes(device_class) ? ["binary_sensor"] : [])];
  const isOn = domain === "media_player" ? !["off", "standby"].includes(state) : !RESTING.includes(state);
  switch (wanted) {
    case "on":
    case "off":
      return UNSWITCHED.includes(domain) ? undefined : !isUnknown(subject) && isOn === (wanted === "on");
    case "open":
      return among(opens, "open", "opening", "closing");
    case "closed":
      return among(opens, "closed");
    case "locked":
      return among(["lock"], "locked");
    case "unlocked":
      return among(["lock"], "unlocked", "open");
    case "playing":
      return among(["media_player"], "playing", "buffering");
    case "paused":
      return among(["media_player", "vacuum", "lawn_mower"], "paused");
    case "stopped":
      return among(["media_player", "vacuum", "lawn_mower"], "idle", "off", "standby", "docked");
    case "docked":
      return among(["vacuum", "lawn_mower"], "docked");
    case "home":
      return among(["person", "device_tracker", "vacuum", "lawn_mower"], "home", "docked");
    case "away":
      return ["person", "device_tracker"].includes(domain)
        ? state !== "home" && !isUnknown(subject)
        : undefined;
    case "armed":
    case "disarmed":
      return domain === "alarm_control_panel" ? state.startsWith(wanted) : undefined;
    case "low":
      return device_class === "battery" ? state === "on" || Number(state) <= LOW_BATTERY_PERCENT : undefined;
    case "unavailable":
      return state === "unavailable";
  }
}

/** How a device is, to follow its name and "is". */
export function describeState(row: Row, phrasing: Phrasing): string {
  const state = stateOf(row);
  const key = [`state_${row.device_class}_${state}`, `state_${state}`].find((each) => phrasing.has(each));
  if (key) return phrasing.say(key);
  const value = Number(state);
  if (state === "" || Number.isNaN(value)) return state.replaceAll("_", " ");
  return phrasing.say("reading", { value: withUnit(phrasing.number(value), row.unit) });
}

export const withUnit = (value: string, unit = ""): string =>
  /^[%°]|^$/.test(unit) ? value + unit : `${value} ${unit}`;
