import { domainOf, type Entity } from "../home/entity.js";
import type { Home } from "../home/home.js";
import { channelsOf } from "./channels.js";
import type { Levels } from "./cue.js";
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

/** What Homie missed while it was away may have been the device obeying the last command. */
export function expectLateReport(device: Device, from: Levels, aim: Levels): void {
  const { echoes } = device;
  const lights = device.abilities().isLamp && aim.brightness !== 0 && from.brightness === 0;
  if (channelsOf(aim).length > 0) echoes.answered(echoes.sent({ levels: aim, lights, vague: false }, from));
}
