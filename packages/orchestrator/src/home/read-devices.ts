import type { Caller } from "@homie/core";
import type { Device } from "@homie/experiences";
import {
  type Bridge,
  CAN,
  categoriesOf,
  categoryOf,
  type Entity,
  hasFeature,
  memberIds,
  readLevels,
  servesRoom,
} from "@homie/mcp";
import type { Agent } from "../agents/agent-files.js";
import { sortOf } from "../agents/further-senses.js";
import type { HomieConfig } from "../config.js";
import { groupOf, isOffline, isOurs } from "../runs/observe.js";

const COLOR_MODES = ["hs", "xy", "rgb", "rgbw", "rgbww"];

function makes({ domain, attributes }: Entity): Device["makes"] {
  const modes: unknown[] = Array.isArray(attributes.supported_color_modes)
    ? attributes.supported_color_modes
    : [];
  if (domain !== "light" || (modes.length > 0 && modes.every((mode) => mode === "onoff"))) return "on_off";
  return COLOR_MODES.some((mode) => modes.includes(mode)) ? "color" : modes.length > 0 ? "white" : "on_off";
}

function kindOf(entity: Entity, { roles }: HomieConfig): Device["kind"] | undefined {
  if (entity.domain === "light") return "lamp";
  if (entity.domain === "switch") return roles[entity.id] && "plug";
  if (entity.domain !== "media_player") return undefined;
  return categoryOf(entity) === "display" ? "screen" : "speaker";
}

function speakerTraits(speaker: Entity): Partial<Device> {
  return {
    takesNoMedia: !hasFeature(speaker, CAN.playMedia),
    joins: hasFeature(speaker, CAN.group) ? (speaker.platform ?? "") : undefined,
    leader: groupOf(speaker)[0],
    playing: speaker.state === "playing",
  };
}

/** A group stands for its members, which take its room if they have none. */
function lampsBehind(entity: Entity, bridge: Bridge, seen = new Set<string>()): Entity[] {
  seen.add(entity.id);
  const members = memberIds(entity).flatMap((id) => (seen.has(id) ? [] : (bridge.home.entity(id) ?? [])));
  if (memberIds(entity).length === 0) return [entity];
  return members.flatMap((member) =>
    lampsBehind({ ...member, room: member.room ?? entity.room }, bridge, seen),
  );
}

/** What the caller may change. With `rooms`, lamps elsewhere are left out. */
export function readDevices(
  bridge: Bridge,
  config: HomieConfig,
  caller: Caller,
  visible: readonly Entity[],
  rooms: readonly string[] | undefined,
): Device[] {
  const devices = new Map<string, Device>();
  for (const listed of visible) {
    const kind = kindOf(listed, config);
    if (!kind || (listed.secondary && !config.roles[listed.id])) continue;
    if (kind === "lamp" && rooms && !rooms.includes(listed.room?.name ?? "")) continue;
    if (!bridge.policy.canWrite(listed, caller)) continue;
    // A group of players from several rooms belongs to none of them.
    const spansRooms =
      kind !== "lamp" && memberIds(listed).some((id) => bridge.home.entity(id)?.room !== listed.room);
    for (const entity of kind === "lamp" ? lampsBehind(listed, bridge) : [listed]) {
      // A lamp that only its group exposes is reached through the group.
      const reached = bridge.policy.canWrite(entity, caller) ? entity : listed;
      const { id, name, room, state } = reached;
      const device: Device = {
        id,
        name,
        room: spansRooms ? undefined : room?.name,
        kind,
        available: !isOffline(reached),
        role: config.roles[id],
      };
      if (kind === "lamp" || kind === "plug") device.makes = makes(reached);
      if (device.makes && state === "on")
        device.brightness = Math.max(1, Math.round(readLevels(reached).brightness ?? 100));
      if (kind === "speaker") Object.assign(device, speakerTraits(reached));
      if (kind === "screen")
        device.busy = ["playing", "paused", "buffering"].includes(state) && !isOurs(reached);
      if (kind === "screen")
        device.sounds = reached.platform === "homie" && categoriesOf(reached).includes("audio");
      if (!devices.get(id)?.room) devices.set(id, device);
    }
  }
  return [...devices.values()];
}

/** The devices of further senses in these rooms, that the caller may change without anyone's approval. */
export function readFurtherDevices(
  { policy, home }: Bridge,
  agents: readonly Agent[],
  caller: Caller,
  roomNames: readonly string[],
): Device[] {
  const rooms = home.rooms.filter(({ name }) => roomNames.includes(name));
  const ids = new Set(rooms.map(({ id }) => id));
  const mayServe = ({ domain, room }: Entity): boolean => domain === "phone" || ids.has(room?.id ?? "");
  return policy.visible(caller, mayServe).flatMap((entity) => {
    const room = rooms.find((its) => servesRoom(entity, its));
    return agents.flatMap((agent): Device | [] => {
      const sort = room && sortOf(entity, agent);
      if (!sort || !policy.canWrite(entity, caller) || policy.isGuarded(entity)) return [];
      const { id, name } = entity;
      return {
        id,
        name,
        room: room.name,
        kind: "other",
        available: !isOffline(entity),
        of: { sense: agent.role, sort },
      };
    });
  });
}
