import { foldName, toKey } from "@homie/core";
import type { DeviceEntry, EntityEntry, Registries } from "../home-assistant/registries.js";
import type { Floor, Placement, Room } from "./entity.js";
import { exposureOf } from "./exposure.js";
import type { RoomsConfig } from "./rooms-config.js";

/** Music Assistant adds one for each display. It claims to play media, and shows only its own pages. */
const isMusicDashboard = (entry: EntityEntry | undefined, deviceClass: string | undefined): boolean =>
  entry?.platform === "music_assistant" && deviceClass === "tv";

/** The registries, joined: which rooms there are, and where each entity belongs. */
export class Layout {
  readonly floors: readonly Floor[];
  readonly rooms: Room[];
  readonly labels: readonly string[];
  readonly #labelNames: ReadonlyMap<string, string>;
  readonly #entries: ReadonlyMap<string, EntityEntry>;
  readonly #devices: ReadonlyMap<string, DeviceEntry>;
  readonly #areas: ReadonlyMap<string, Room>;
  readonly #configuredRooms = new Map<string, Room>();

  constructor(
    readonly registries: Registries,
    configured: RoomsConfig,
  ) {
    this.#labelNames = new Map(registries.labels.map((label) => [label.label_id, label.name]));
    this.#entries = new Map(registries.entities.map((entry) => [entry.entity_id, entry]));
    this.#devices = new Map(registries.devices.map((device) => [device.id, device]));
    this.labels = [...this.#labelNames.values()];
    this.floors = registries.floors.map(({ floor_id, name, aliases = [], level }) => ({
      id: floor_id,
      name,
      aliases,
      level: level ?? undefined,
    }));
    this.rooms = registries.areas.map((area) => ({
      id: area.area_id,
      name: area.name,
      aliases: area.aliases ?? [],
      floor: this.floors.find((floor) => floor.id === area.floor_id),
      labels: this.#named(area.labels),
    }));
    this.#areas = new Map(this.rooms.map((room) => [room.id, room]));
    for (const [name, entityIds] of Object.entries(configured)) {
      const room = this.roomNamed(name) ?? { id: toKey(name), name, aliases: [], labels: [] };
      if (!this.rooms.includes(room)) this.rooms.push(room);
      for (const entityId of entityIds) this.#configuredRooms.set(entityId, room);
    }
  }

  /** By id or exact name only. What people type goes through `Targets`. */
  roomNamed(name: string): Room | undefined {
    return (
      this.rooms.find((room) => room.id === name) ??
      this.rooms.find((room) => foldName(room.name) === foldName(name))
    );
  }

  place(entityId: string, deviceClass: string | undefined): Placement {
    const entry = this.#entries.get(entityId);
    const device = this.#devices.get(entry?.device_id ?? "");
    const parent = this.#devices.get(device?.parent_device_id ?? "");
    const room =
      this.#configuredRooms.get(entityId) ??
      this.#areas.get(entry?.area_id ?? device?.area_id ?? parent?.area_id ?? "");
    const labels = [entry, device, parent].flatMap((owner) => this.#named(owner?.labels));
    return {
      aliases: entry?.aliases?.filter((alias) => alias !== null) ?? [],
      room,
      labels: [...new Set([...labels, ...(room?.labels ?? [])])],
      exposure: exposureOf(entityId, deviceClass, entry, this.registries),
      secondary: Boolean(entry?.entity_category ?? entry?.hidden_by) || isMusicDashboard(entry, deviceClass),
      platform: entry?.platform,
      configEntryId: entry?.config_entry_id ?? undefined,
      device: device && {
        id: device.id,
        name: device.name_by_user ?? device.name ?? undefined,
        manufacturer: device.manufacturer ?? parent?.manufacturer ?? undefined,
        model: device.model ?? parent?.model ?? undefined,
      },
    };
  }

  #named(labelIds: readonly string[] = []): string[] {
    return labelIds.map((id) => this.#labelNames.get(id) ?? id);
  }
}
