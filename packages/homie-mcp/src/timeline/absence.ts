import { domainOf, type Entity } from "../home/entity.js";
import type { Home } from "../home/home.js";
import { channelsOf, pick, readsAll } from "./channels.js";
import type { Levels } from "./cue.js";
import type { Sighting } from "./device-notes.js";
import { readLevels } from "./levels.js";
import { hasOtherSettings } from "./settings.js";
import type { Device } from "./world.js";

/** A stand-in for a device that has cues but is not in the home, or not yet. */
export const absent = (id: string): Entity => ({
  id,
  domain: domainOf(id),
  name: id,
  state: "unavailable",
  attributes: {},
  context: { id: "" },
  changedAt: 0,
  updatedAt: 0,
  aliases: [],
  labels: [],
  exposure: "unknown",
  secondary: false,
});

/**
 * Whether Home Assistant has restarted since an earlier state, which makes every state new.
 * A device can come out of that in any state, with no person involved. But a restart darkens no lamp,
 * so one that was lit and tells of being off was switched off.
 */
export function wasReset(home: Home, entity: Entity, before: Pick<Entity, "state" | "updatedAt">): boolean {
  if (entity.context.userId ?? entity.context.parentId) return false;
  const wentDark = entity.domain === "light" && before.state === "on" && entity.state === "off";
  if (wentDark && entity.attributes.assumed_state !== true) return false;
  const others = home.entities().filter(({ id, platform }) => id !== entity.id && platform !== "homie");
  return others.length > 0 && others.every(({ changedAt }) => changedAt > before.updatedAt);
}

// These keep what they are set to through an outage. A lamp or a player may come back in any state.
const STEADY = ["climate", "fan", "humidifier", "cover", "switch", "input_boolean"];

/** Whether a device that Homie last saw at rest was set otherwise while it was out of sight. */
export function wasSetOtherwise(device: Device, last: Sighting | undefined): boolean {
  const entity = device.entity();
  const isTelling = (state: string): boolean => !/^(unavailable|unknown|opening|closing)$/.test(state);
  if (!last?.atRest || !STEADY.includes(entity.domain) || ![last.state, entity.state].every(isTelling))
    return false;
  const now = readLevels(entity);
  const isAt = (levels: Levels): boolean =>
    readsAll(pick(levels, channelsOf(now)), now, device.abilities().tolerance);
  return (
    entity.state !== last.state ||
    hasOtherSettings(entity, last.settings ?? {}) ||
    !(isAt(last.seen) || isAt({ ...last.seen, ...last.aim }))
  );
}

/** What Homie missed while it was away may have been the device obeying the last command. */
export function expectLateReport(device: Device, from: Levels, aim: Levels): void {
  const { echoes } = device;
  const lights = device.abilities().isLamp && aim.brightness !== 0 && from.brightness === 0;
  if (channelsOf(aim).length > 0) echoes.answered(echoes.sent({ levels: aim, lights, vague: false }, from));
}
