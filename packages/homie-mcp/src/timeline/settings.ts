import type { Entity } from "../home/entity.js";
import type { Change } from "./cue.js";

/** What a device is set to besides its state and levels, by attribute: a preset, a range, a tilt. */
export type Settings = Readonly<Record<string, string | number | boolean>>;

interface Setter {
  service: string;
  attributes: readonly string[];
  /** The service's field, where it is not named as the attribute is. */
  field?: string;
  tolerance?: number;
}

const option = (name: string): Setter => ({ service: `set_${name}`, attributes: [name] });

// In the order that they are put back: a preset brings set points of its own.
const SETTERS: Record<string, readonly Setter[]> = {
  climate: [
    option("preset_mode"),
    { service: "set_temperature", attributes: ["target_temp_low", "target_temp_high"], tolerance: 0.25 },
    ...["humidity", "fan_mode", "swing_mode", "swing_horizontal_mode"].map(option),
  ],
  fan: [option("preset_mode"), { service: "oscillate", attributes: ["oscillating"] }, option("direction")],
  humidifier: [option("mode"), option("humidity")],
  cover: [
    {
      service: "set_cover_tilt_position",
      attributes: ["current_tilt_position"],
      field: "tilt_position",
      tolerance: 2,
    },
  ],
};

export function settingsOf({ domain, attributes }: Entity): Settings {
  const settings: Record<string, Settings[string]> = {};
  for (const name of SETTERS[domain]?.flatMap((setter) => setter.attributes) ?? []) {
    const value = attributes[name];
    if (typeof value === "string" || typeof value === "number" || typeof value === "boolean")
      settings[name] = value;
  }
  return settings;
}

const isSame = (first: unknown, second: unknown, tolerance = 0): boolean =>
  first === second || Math.abs(Number(first) - Number(second)) <= tolerance;

/** Whether a setting that it reports both then and now has another value. */
export function hasOtherSettings(entity: Entity, then: Settings): boolean {
  const now = settingsOf(entity);
  return (SETTERS[entity.domain] ?? []).some(({ attributes, tolerance }) =>
    attributes.some((name) => name in then && name in now && !isSame(then[name], now[name], tolerance)),
  );
}

/** A call for each of the settings that the device no longer has. */
export function settingChanges(entity: Entity, wanted: Settings): Change[] {
  const now = settingsOf(entity);
  return (SETTERS[entity.domain] ?? []).flatMap(({ service, attributes: names, field, tolerance }) => {
    const values = Object.entries(wanted).filter(([name]) => names.includes(name));
    if (values.length < names.length || values.every(([name, value]) => isSame(value, now[name], tolerance)))
      return [];
    const data = Object.fromEntries(values.map(([name, value]) => [field ?? name, value]));
    return {
      type: "call",
      call: { domain: entity.domain, service, entityId: entity.id, data },
      expect: { attributes: Object.fromEntries(values), tolerance },
      repeatable: true,
      summary: `back to ${values.map(([, value]) => value).join(" to ")}`,
    };
  });
}
