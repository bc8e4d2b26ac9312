import { isDeepStrictEqual } from "node:util";
import { NO_REGISTRIES, type Registries } from "../home-assistant/registries.js";
import { type EntityState, type StatesEvent, unpackState } from "../home-assistant/states.js";
import { domainOf, type Entity, type Placement, textAttribute } from "./entity.js";
import { Layout } from "./layout.js";
import type { RoomsConfig } from "./rooms-config.js";

export interface StateChange {
  entity: Entity;
  /** Absent for an entity that has just appeared. */
  previous?: Entity;
}

export interface Update {
  changes: StateChange[];
  /** An entity came, went, moved, was renamed, or can now do something else. */
  layoutChanged: boolean;
}

// The attributes that say what an entity is and can do, as against what it is doing.
const DEFINING =
  /^(friendly_name|supported_features|device_class|entity_id|group_entities|options)$|_(list|modes|step)$|^(min|max|step)(_|$)/;

function redefined(before: EntityState, after: EntityState): boolean {
  if (before.attributes === after.attributes) return false;
  return Object.keys({ ...before.attributes, ...after.attributes }).some(
    (key) =>
      before.attributes[key] !== after.attributes[key] &&
      DEFINING.test(key) &&
      !isDeepStrictEqual(before.attributes[key], after.attributes[key]),
  );
}

/** The entities as they stand. It folds in what Home Assistant reports, and says what changed. */
export class Picture {
  readonly entities = new Map<string, Entity>();
  /** Entities of Homie's own, and the name of each one's room. */
  readonly hosted = new Map<string, string | undefined>();
  layout: Layout;

  constructor(
    private readonly configuredRooms: RoomsConfig,
    private readonly diffusers?: ReadonlyMap<string, boolean>,
  ) {
    this.layout = new Layout(NO_REGISTRIES, configuredRooms);
  }

  setRegistries(registries: Registries): Update {
    const layoutChanged = !isDeepStrictEqual(registries, this.layout.registries);
    if (layoutChanged) {
      this.layout = new Layout(registries, this.configuredRooms);
      for (const entity of this.entities.values()) this.#put(entity.id, entity, true);
    }
    return { changes: [], layoutChanged };
  }

  /** Takes a full set of states, after a connection. Only real differences count as changes. */
  reload(registries: Registries, states: StatesEvent): Update {
    const relaid = this.setRegistries(registries).layoutChanged;
    const gone = [...this.entities.keys()].filter((id) => !states.a?.[id] && !this.hosted.has(id));
    const { changes, layoutChanged } = this.apply({ a: states.a, r: gone });
    const differs = ({ entity, previous }: StateChange): boolean =>
      entity.state !== previous?.state || !isDeepStrictEqual(entity.attributes, previous.attributes);
    return { changes: changes.filter(differs), layoutChanged: relaid || layoutChanged };
  }

  apply({ a: added = {}, c: changed = {}, r: removed = [] }: StatesEvent): Update {
    const update: Update = { changes: [], layoutChanged: false };
    const record = (id: string, state: EntityState): void => {
      const previous = this.entities.get(id);
      const isNew = !previous || redefined(previous, state);
      update.changes.push({ entity: this.#put(id, state, isNew), previous });
      update.layoutChanged ||= isNew;
    };
    for (const [id, packed] of Object.entries(added)) record(id, unpackState(packed));
    for (const [id, diff] of Object.entries(changed)) {
      const before = this.entities.get(id);
      if (before) record(id, unpackState(diff["+"], before, diff["-"]?.a));
    }
    for (const id of removed) update.layoutChanged = this.entities.delete(id) || update.layoutChanged;
    return update;
  }

  #put(id: string, state: EntityState, placeAfresh: boolean): Entity {
    const known = placeAfresh ? undefined : this.entities.get(id);
    const name = textAttribute(state, "friendly_name") ?? id.slice(id.indexOf(".") + 1).replaceAll("_", " ");
    const entity = known
      ? { ...known, ...state }
      : { ...state, ...this.#place(id, state), id, domain: domainOf(id), name };
    this.entities.set(id, entity);
    return entity;
  }

  #place(id: string, state: EntityState): Placement {
    const placement = this.layout.place(id, textAttribute(state, "device_class"));
    if (this.diffusers?.has(id)) return { ...placement, diffuses: this.diffusers.get(id) };
    if (!this.hosted.has(id)) return placement;
    const room = placement.room ?? this.layout.roomNamed(this.hosted.get(id) ?? "");
    return { ...placement, room, labels: room?.labels ?? [], exposure: "exposed", platform: "homie" };
  }
}
