import { isDiffuser } from "../devices/diffusers.js";
import type { Entity } from "../home/entity.js";
import type { Abilities } from "./abilities.js";
import { changes, channelsOf, pick } from "./channels.js";
import type { Change, Levels } from "./cue.js";
import { type Settings, settingChanges } from "./settings.js";

/** A device as a group found it. */
export interface Snapshot {
  state: string;
  levels: Levels;
  settings?: Settings;
  takenAt?: number;
  /** How a lamp that was off last shone, if Homie saw it. Home Assistant does not say. */
  lastLit?: Levels;
}

const PLAIN_WHITE = { kelvin: 2700 };

const POWER: Record<string, string> = { on: "turn_on", off: "turn_off" };
/** By domain, the service that leads to each state. */
const WAYS_BACK: Record<string, Record<string, string>> = {
  switch: POWER,
  input_boolean: POWER,
  humidifier: POWER,
  fan: POWER,
  media_player: { off: "turn_off" },
  lock: { locked: "lock", unlocked: "unlock" },
  cover: { open: "open_cover", closed: "close_cover" },
  valve: { open: "open_valve", closed: "close_valve" },
};

function stateChange({ id, domain }: Entity, state: string): Change[] {
  const service = domain === "climate" ? "set_hvac_mode" : WAYS_BACK[domain]?.[state];
  if (!service || state === "unknown") return [];
  const call = {
    domain,
    service,
    entityId: id,
    data: domain === "climate" ? { hvac_mode: state } : undefined,
  };
  const expect = { states: [state], underway: ["opening", "closing", "locking", "unlocking"] };
  return [{ type: "call", call, expect, repeatable: true, summary: `back to ${state}` }];
}

function lampChanges({ levels, lastLit }: Snapshot, now: Levels): Change[] {
  if (levels.brightness !== 0) return [{ type: "set", to: levels }];
  const off: Change = { type: "set", to: { brightness: 0 } };
  // A lamp keeps its last look for the next time that it is switched on, and takes a new one only while lit.
  const look = lastLit ?? (now.color && "rgb" in now.color ? { color: PLAIN_WHITE } : {});
  return now.brightness && channelsOf(changes(look, now)).length > 0
    ? [{ type: "set", to: look }, off]
    : [off];
}

/** One stage of putting a device back. Each is worked out once the one before has been played. */
type Stage = (snapshot: Snapshot, entity: Entity, abilities: Abilities, now: Levels) => Change[];

const isOff = ({ state }: Snapshot): boolean => state === "off";

// A thermostat keeps set points for each mode, so its mode goes back first.
const backToMode: Stage = (snapshot, entity) =>
  entity.domain === "climate" && !isOff(snapshot) && entity.state !== snapshot.state
    ? stateChange(entity, snapshot.state)
    : [];

function settingsBack({ settings = {}, state }: Snapshot, entity: Entity): Change[] {
  // A preset switches a fan on.
  const { preset_mode: _, ...rest } = settings;
  return settingChanges(entity, entity.domain === "fan" && state === "off" ? rest : settings);
}

// Slats turn as a blind travels, so they go back after it.
const backToSettings: Stage = (snapshot, entity) =>
  entity.domain === "cover" ? [] : settingsBack(snapshot, entity);
const backToTilt: Stage = (snapshot, entity) =>
  entity.domain === "cover" ? settingsBack(snapshot, entity) : [];

const backToLevels: Stage = (snapshot, entity, abilities, now) => {
  if (abilities.isLamp) return snapshot.levels.brightness === undefined ? [] : lampChanges(snapshot, now);
  const levels = pick(snapshot.levels, abilities.channels);
  // A speed would take a fan out of its preset.
  const isInPreset = entity.domain === "fan" && !isOff(snapshot) && snapshot.settings?.preset_mode;
  const hasLevels = channelsOf(levels).length > 0 && !isInPreset;
  const sets: Change[] = hasLevels ? [{ type: "set", to: levels }] : [];
  const levelsSayAll = hasLevels && levels.volume === undefined && levels.temperature === undefined;
  const isInMode = entity.domain === "climate" && !isOff(snapshot);
  return levelsSayAll || isInMode || entity.state === snapshot.state
    ? sets
    : [...sets, ...stateChange(entity, snapshot.state)];
};

/** A diffuser is never switched on again: what it was found doing may have been meant to end by now. */
export const hasWayBack = (snapshot: Snapshot, entity: Entity): boolean =>
  snapshot.state !== "unavailable" && (isOff(snapshot) || entity.state !== "off" || !isDiffuser(entity));

export const STAGES_BACK: readonly Stage[] = [backToMode, backToSettings, backToLevels, backToTilt];
