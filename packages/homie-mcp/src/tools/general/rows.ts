import { type Caller, describeColor, isRecord, localTime, parseLocalTime, shorten } from "@homie/core";
import { categoryOf } from "../../devices/categories.js";
import { type Entity, memberIds, textAttribute } from "../../home/entity.js";
import { plainLine } from "../../home/policy/describe.js";
import { safeAttributes, safeState } from "../../home/policy/secrets.js";
import { readLevels } from "../../timeline/levels.js";
import type { ToolContext } from "../context.js";

const LONGEST_TEXT = 200;
const LONGEST_LIST = 20;
const MOST_KEYS = 40;

const THERMOSTAT = "current_temperature temperature target_temp_low target_temp_high";
const TELLING_ATTRIBUTES: Record<string, string> = {
  light: "effect",
  media_player: "is_volume_muted media_title media_artist media_playlist source app_name",
  climate: `${THERMOSTAT} current_humidity hvac_action preset_mode`,
  water_heater: THERMOSTAT,
  humidifier: "current_humidity humidity mode",
  fan: "percentage preset_mode",
  cover: "current_position current_tilt_position",
  valve: "current_position",
  vacuum: "battery_level fan_speed",
  weather: "temperature temperature_unit humidity cloud_coverage wind_speed wind_speed_unit",
  sun: "next_rising next_setting elevation",
  calendar: "message start_time end_time all_day",
  timer: "finishes_at",
  event: "event_type",
};
// The row says these in its own way, or they mean nothing to a reader. Home Assistant's brightness is of 255.
const NEVER_SHOWN =
  /^(friendly_name|device_class|unit_of_measurement|supported_features|icon|attribution|entity_id|group_entities|brightness|volume_level)$/;

export interface EntityRow {
  entity_id: string;
  name: string;
  /** Null for an entity that has no room. */
  room: string | null;
  category: string;
  device_class?: string;
  state: string;
  unit?: string;
  changed_at: string;
  /** `brightness` and `volume` are percentages, and `color` is as `set_light` reads it. */
  attributes?: Record<string, unknown>;
  /** Of a group or a scene: those that the caller can see. */
  members?: string[];
}

type RowContext = Pick<ToolContext, "home" | "policy">;

/** A timestamp in the home's time zone. Any other text comes back as it is. */
export function inHomeTime(text: string, timeZone: string): string {
  const atMs = /^\d{4}-\d\d-\d\d[T ]\d\d:/.test(text) ? parseLocalTime(text, timeZone) : Number.NaN;
  return Number.isNaN(atMs) ? text : localTime(atMs, timeZone).iso;
}

/** Short, in local time, and naming no denied entity. Undefined if nothing is left. */
function tidy(value: unknown, context: RowContext, depth = 0): unknown {
  const { home, policy } = context;
  if (typeof value === "string") {
    const named = home.entity(value);
    return named && policy.isDenied(named)
      ? undefined
      : shorten(inHomeTime(value, home.timeZone), LONGEST_TEXT);
  }
  if (typeof value !== "object" || value === null) return value ?? undefined;
  if (depth > 2) return "…";
  if (Array.isArray(value)) {
    const items = value.slice(0, LONGEST_LIST).map((item) => tidy(item, context, depth + 1));
    const more = value.length > LONGEST_LIST ? [`and ${value.length - LONGEST_LIST} more`] : [];
    return [...items.filter((item) => item !== undefined), ...more];
  }
  const entries = Object.entries(value)
    .slice(0, MOST_KEYS)
    .filter(([key]) => tidy(key, context) !== undefined)
    .map(([key, item]) => [key, tidy(item, context, depth + 1)] as const)
    // One sensor can carry a whole feed in an attribute.
    .map(([key, item]) => [key, (JSON.stringify(item)?.length ?? 0) > 1000 ? "…" : item] as const);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

function attributesOf(entity: Entity, context: RowContext, inFull: boolean): Record<string, unknown> {
  const telling = TELLING_ATTRIBUTES[entity.domain]?.split(" ") ?? [];
  const chosen = Object.entries(safeAttributes(entity)).filter(([key]) =>
    inFull ? !NEVER_SHOWN.test(key) : telling.includes(key),
  );
  const { brightness, color, volume } = readLevels(entity);
  const levels = {
    brightness: brightness ? Math.max(1, Math.round(brightness)) : undefined,
    color: color && describeColor(color),
    volume: volume === undefined ? undefined : Math.round(volume),
  };
  const tidied = tidy({ ...levels, ...Object.fromEntries(chosen) }, context);
  return isRecord(tidied) ? tidied : {};
}

/** One entity, with no secret. `inFull` adds the rest of its attributes to the few that matter. */
export function describeEntity(
  context: RowContext,
  entity: Entity,
  caller: Caller,
  inFull = false,
): EntityRow {
  const { home, policy } = context;
  const [deviceClass, unit] = ["device_class", "unit_of_measurement"].map((key) =>
    textAttribute(entity, key),
  );
  const attributes = attributesOf(entity, context, inFull);
  const members = memberIds(entity)
    .flatMap((id) => home.entity(id) ?? [])
    .filter((member) => policy.canSee(member, caller));
  return {
    entity_id: entity.id,
    name: entity.name,
    room: entity.room?.name ?? null,
    category: categoryOf(entity),
    ...(deviceClass && { device_class: deviceClass }),
    state: inHomeTime(safeState(entity), home.timeZone),
    ...(unit && { unit }),
    changed_at: localTime(entity.changedAt, home.timeZone).iso,
    ...(Object.keys(attributes).length > 0 && { attributes }),
    ...(members.length > 0 && { members: members.slice(0, LONGEST_LIST).map((member) => member.id) }),
  };
}

export const describeFields = (fields: object): string =>
  Object.entries(fields)
    .map(([key, value]) => `${key} ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(", ");

/** One line, whatever a name or a title holds. */
export function rowText({ name, entity_id, room, state, unit, attributes, members }: EntityRow): string {
  const details = describeFields({ ...attributes, ...(members && { members }) });
  const value = [state, unit].filter(Boolean).join(" ");
  return plainLine(`${name} (${entity_id}, ${room ?? "no room"}): ${value}${details && `; ${details}`}`);
}
