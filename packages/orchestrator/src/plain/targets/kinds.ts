import { categoryOf, type Entity } from "@homie/mcp";

/**
 * What a noun can stand for. Each entry is a domain, or `domain.class`. The first list is what it surely
 * means; the second is tried only when nothing is of that sort, or named for it.
 */
const KINDS = {
  everything: ["light switch fan media_player"],
  light: ["light"],
  lamp: ["", "light"],
  switch: ["switch input_boolean"],
  plug: ["switch.outlet", "switch"],
  fan: ["fan"],
  cover: ["cover.blind cover.shade cover.curtain cover.shutter cover.awning", "cover.none"],
  blind: ["cover.blind cover.shade", "cover.curtain cover.shutter"],
  curtain: ["cover.curtain", "cover.blind cover.shade"],
  shutter: ["cover.shutter", "cover.blind"],
  awning: ["cover.awning"],
  window: ["cover.window binary_sensor.window"],
  door: ["cover.door cover.garage binary_sensor.door binary_sensor.garage_door lock"],
  garage_door: ["cover.garage binary_sensor.garage_door"],
  gate: ["cover.gate"],
  lock: ["lock"],
  valve: ["valve"],
  water: ["valve.water", "valve.none"],
  thermostat: ["climate"],
  heating: ["", "climate"],
  cooling: ["", "climate"],
  water_heater: ["water_heater"],
  humidifier: ["humidifier"],
  player: ["media_player"],
  music: ["media_player"],
  speaker: ["media_player.audio", "media_player"],
  tv: ["media_player.display"],
  vacuum: ["vacuum"],
  mower: ["lawn_mower"],
  scene: ["scene"],
  script: ["script"],
  automation: ["automation"],
  button: ["button input_button"],
  alarm: ["alarm_control_panel"],
  list: ["todo"],
  calendar: ["calendar"],
  person: ["person"],
  sensor: ["sensor binary_sensor"],
  motion: ["binary_sensor.motion binary_sensor.occupancy binary_sensor.presence"],
  smoke: ["binary_sensor.smoke"],
  leak: ["binary_sensor.moisture"],
  noise: ["binary_sensor.sound"],
} satisfies Record<string, [sure: string, loose?: string]>;

export type Kind = keyof typeof KINDS;
export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export function classOf(entity: Entity): string {
  if (entity.domain === "media_player") return categoryOf(entity);
  const deviceClass = entity.attributes.device_class;
  return typeof deviceClass === "string" ? deviceClass : "none";
}

const known = new Map<string, ReadonlySet<Kind>>();

/** Entities of one domain and class share the set. */
export function kindsOf(entity: Entity, how: "sure" | "loose"): ReadonlySet<Kind> {
  const own = [entity.domain, `${entity.domain}.${classOf(entity)}`];
  const key = `${how} ${own[1]}`;
  const sortsOf = (kind: Kind): string[] => KINDS[kind].at(how === "sure" ? 0 : 1)?.split(" ") ?? [];
  const kinds =
    known.get(key) ?? new Set(KIND_NAMES.filter((kind) => sortsOf(kind).some((sort) => own.includes(sort))));
  known.set(key, kinds);
  return kinds;
}
