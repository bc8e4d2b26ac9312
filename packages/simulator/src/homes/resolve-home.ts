import { HomieError, quote, toKey } from "@homie/core";
import { speaksFahrenheit } from "../domains/climate.js";
import { domainNamed } from "../domains/index.js";
import type { Attributes, Reading } from "../hub/types.js";
import { profileNamed } from "../profiles.js";
import { domainOf, objectIdOf } from "./entity-id.js";
import { isExposedByDefault } from "./exposure.js";
import type { AreaFile, DeviceFile, EntityFile, HomeFile } from "./home-file.js";

type With<Shape, Key extends keyof Shape> = Shape & { [Name in Key]-?: NonNullable<Shape[Name]> };

export type AreaSpec = With<AreaFile, "id" | "name">;
export type DeviceSpec = With<DeviceFile, "name" | "config_entry">;
export type EntitySpec = With<
  EntityFile,
  "name" | "state" | "attributes" | "exposed" | "platform" | "config_entry" | "aliases"
> & { available: boolean };

const titleOf = (id: string): string =>
  id.replaceAll("_", " ").replace(/(^| )[a-z]/g, (first) => first.toUpperCase());

function readingOf(domainName: string, file: EntityFile, typical: Attributes): Reading {
  const domain = domainNamed(domainName);
  const { friendly_name: _, ...attributes } = { ...domain.attributes, ...typical, ...file.attributes };
  const known = file.state === "unavailable" ? undefined : file.state;
  const fits = known !== undefined && (known === "unknown" || (domain.states?.includes(known) ?? true));
  const reading = { state: fits ? known : (domain.states?.[0] ?? "unknown"), attributes };
  return domain.normalize?.(reading) ?? reading;
}

/** A home with nothing left to default: the simulator and the real Home Assistant are both built from it. */
export class ResolvedHome {
  readonly name: string;
  readonly timeZone: string;
  readonly language: string;
  readonly unitSystem: "metric" | "us_customary";
  readonly integrations: readonly string[];
  readonly areas = new Map<string, AreaSpec>();
  readonly devices = new Map<string, DeviceSpec>();
  readonly entities = new Map<string, EntitySpec>();
  readonly #exposesAll: boolean;

  constructor(file: HomeFile) {
    this.name = file.name ?? "Home";
    this.timeZone = file.time_zone ?? "UTC";
    this.language = file.language ?? "en";
    const thermostats = file.entities?.filter(({ entity_id: id }) => domainOf(id) === "climate") ?? [];
    const american = thermostats.some(({ attributes }) => speaksFahrenheit(attributes));
    this.unitSystem = file.unit_system ?? (american ? "us_customary" : "metric");
    this.integrations = file.integrations ?? [];
    this.#exposesAll = file.expose === "all";
    for (const area of file.areas ?? []) this.addArea(area);
    for (const device of file.devices ?? []) this.addDevice(device);
    for (const entity of file.entities ?? []) this.addEntity(entity);
  }

  addArea(file: AreaFile): AreaSpec {
    const id = file.id ?? toKey(file.name ?? "");
    if (!id) throw new HomieError("invalid_home", "An area has no name. Give it one.");
    const area = { ...file, id, name: file.name ?? titleOf(id) };
    this.areas.set(id, area);
    return area;
  }

  /** Finds an area by id or name, and makes it if there is none. */
  areaId(wanted: string): string {
    const found = this.areas.get(wanted) ?? [...this.areas.values()].find(({ name }) => name === wanted);
    return (found ?? this.addArea(wanted === toKey(wanted) ? { id: wanted } : { name: wanted })).id;
  }

  addDevice(file: DeviceFile): DeviceSpec {
    const above = file.parent ?? file.via;
    const hub = above === undefined ? undefined : (this.devices.get(above) ?? this.addDevice({ id: above }));
    const device = {
      ...file,
      name: file.name ?? titleOf(file.id),
      area: file.area && this.areaId(file.area),
      config_entry: file.config_entry ?? hub?.config_entry ?? "",
    };
    this.devices.set(device.id, device);
    return device;
  }

  addEntity(file: EntityFile): EntitySpec {
    const domain = domainOf(file.entity_id);
    const objectId = objectIdOf(file.entity_id);
    const id = `${domain}.${objectId}`;
    if (this.entities.has(id))
      throw new HomieError("invalid_home", `Two entities have the id ${quote(id)}. Rename one.`);

    const profile = profileNamed(file.profile);
    if ((profile.domain ?? domain) !== domain)
      throw new HomieError(
        "invalid_home",
        `The profile ${file.profile} is for a ${profile.domain}, not for ${id}. Choose another.`,
      );
    const { state, attributes } = readingOf(domain, file, profile.attributes);
    const listed = Array.isArray(attributes.entity_id) ? attributes.entity_id.map(String) : undefined;
    const members = file.members ?? (file.scene && Object.keys(file.scene)) ?? listed;
    if (this.#includes(members, id))
      throw new HomieError("invalid_home", `${id} is a member of itself. Take it out of its own groups.`);
    const friendlyName = file.attributes?.friendly_name;
    const name = file.name || (typeof friendlyName === "string" ? friendlyName : titleOf(objectId));
    const platform =
      file.platform ?? profile.platform ?? (members && domain !== "scene" ? "group" : "simulated");
    const device = this.#deviceFor(file, { id: objectId, name }, platform);
    const entity: EntitySpec = {
      ...file,
      entity_id: id,
      name,
      state,
      available: file.state !== "unavailable",
      attributes: members ? { ...attributes, entity_id: members } : attributes,
      members,
      area: file.area && this.areaId(file.area),
      device: device?.id,
      aliases: file.aliases ?? [null],
      exposed: file.exposed ?? (this.#exposesAll || isExposedByDefault(domain, { ...file, attributes })),
      platform,
      config_entry: file.config_entry ?? device?.config_entry ?? platform,
    };
    this.entities.set(id, entity);
    return entity;
  }

  #includes(members: string[] | undefined, id: string): boolean {
    return !!members?.some(
      (member) => member === id || this.#includes(this.entities.get(member)?.members, id),
    );
  }

  /** An entity with a profile always has a device, as that is where its maker is told. */
  #deviceFor(file: EntityFile, own: DeviceFile, platform: string): DeviceSpec | undefined {
    if (file.registry === false || !(file.device || file.profile)) return undefined;
    const wanted = file.device && file.device !== own.id ? { id: file.device } : own;
    const device = this.devices.get(wanted.id) ?? this.addDevice(wanted);
    const { manufacturer, model, bridge } = profileNamed(file.profile);
    device.manufacturer ??= manufacturer;
    device.model ??= model;
    device.config_entry ||= file.config_entry ?? platform;
    if (bridge && !device.via && !device.parent) {
      const { config_entry } = device;
      device.via = `${config_entry}_bridge`;
      if (!this.devices.has(device.via)) this.addDevice({ id: device.via, name: bridge, config_entry });
    }
    return device;
  }
}
