import { type Caller, didYouMean, HomieError, listOf, OWNER, quote } from "@homie/core";
import type { Entity, Floor, Room } from "./entity.js";
import type { Home } from "./home.js";
import { isWithin, type Name, namesOf, placesNamed, readName, speltAs } from "./names.js";
import { NameIndex } from "./names-index.js";
import type { Audit } from "./policy/audit.js";
import { isGroup, leavesOf } from "./policy/members.js";
import type { Policy } from "./policy/policy.js";
import { type Match, matchesFor } from "./targets-matches.js";
import { floorsOf, labelsFor, listRooms, onePlace } from "./targets-places.js";

const LONGEST_NAME = 300;

export interface TargetOptions {
  caller: Caller;
  /** For messages: "light", "speaker". */
  noun: string;
  fits: (entity: Entity) => boolean;
  /** Narrows a name to one room. Blank is the same as absent. */
  room?: string;
}

export interface Found {
  entities: Entity[];
  /** The text meant all of them, as a room or a plural does, and not one of them. */
  all: boolean;
  /** They were reached through a place or a sort, and not named. */
  swept: boolean;
}

const label = ({ name, id, room }: Entity): string =>
  `${name} (${id}, ${room ? `in ${room.name}` : "no room"})`;

/** From what people type to the entities that they may use. */
export class Targets {
  readonly #index: NameIndex;

  constructor(
    private readonly home: Home,
    private readonly policy: Policy,
    private readonly audit: Audit,
  ) {
    this.#index = new NameIndex(home);
  }

  /** For a write. A room gives all that fit in it. Throws `unknown_target`, `hidden` or `ambiguous`. */
  resolve(text: string, options: TargetOptions): Entity[] {
    return this.choose(text, options).entities;
  }

  /** As `resolve`, and says how they were found. */
  choose(text: string, options: TargetOptions): Found {
    const found = this.#search(text, options, (visible) => {
      // A caller who was given some of a room's devices means those. With none, the writer says why not.
      const swept = this.sweep(visible, options);
      const given = swept.filter((entity) => this.policy.isGiven(entity, options.caller));
      return given.length > 0 ? given : swept;
    });
    if (found.all || found.entities.length === 1) return found;
    throw new HomieError(
      "ambiguous",
      `${quote(text)} fits ${found.entities.length} devices: ${listOf(found.entities.map(label))}. Name the room too, or use an entity id.`,
    );
  }

  /** For a read: all that the text could mean, and at least one. */
  find(text: string, options: TargetOptions): Found {
    return this.#search(text, options, (visible) => {
      // Batteries are all diagnostics, and someone who asks for them wants them.
      const swept = this.sweep(visible, options);
      return swept.length > 0 ? swept : visible;
    });
  }

  #search(text: string, options: TargetOptions, narrow: (visible: Entity[]) => Entity[]): Found {
    const { caller, noun, fits } = options;
    const { home, policy } = this;
    this.assertLoaded();
    if (text.trim() === "" || text.length > LONGEST_NAME)
      throw new HomieError("invalid_input", `Name a room or a ${noun}, in 1 to ${LONGEST_NAME} characters.`);
    const room = options.room?.trim() ? this.room(options.room, caller) : undefined;
    const rooms = policy.rooms(caller);

    let emptyPlace: Match["place"];
    for (const match of matchesFor(text, { home, index: this.#index, rooms, room, noun })) {
      const fitting = match.entities.filter(fits);
      const visible = fitting.filter((entity) => policy.canSee(entity, caller));
      const entities = match.swept ? narrow(visible) : [...speltAs(text, visible)];
      if (entities.length > 0) return { entities, all: match.all(entities), swept: match.swept };
      const barred = fitting.filter(
        (entity) => !policy.canSee(entity, caller) && !(match.swept && entity.secondary),
      );
      const hidden = barred.filter((entity) => policy.isHidden(entity, caller));
      const hint = policy.whyAllHidden(hidden, caller);
      if (hint) throw this.#refuse(text, caller, barred, new HomieError("hidden", hint));
      emptyPlace ??= match.place;
      // The name of a denied device must not fall through to a looser match on another one.
      if (barred.length > 0 && !match.swept)
        throw this.#refuse(
          text,
          caller,
          barred,
          this.#unknownError(text, options, room && { name: room.name, rooms: [room] }, true),
        );
    }
    throw this.#unknownError(
      text,
      options,
      emptyPlace ?? (room && { name: room.name, rooms: [room] }),
      !emptyPlace,
    );
  }

  /**
   * What a command to a whole place acts on: no settings or diagnostics, and each group's members in
   * its stead, but for those that belong to other rooms.
   */
  sweep(entities: readonly Entity[], { caller, fits }: Pick<TargetOptions, "caller" | "fits">): Entity[] {
    const primary = entities.filter((entity) => !entity.secondary);
    const swept = primary.flatMap((entity) => {
      if (!isGroup(entity)) return entity;
      const leaves = leavesOf(this.home, entity);
      const standsForThem = leaves.every(
        (leaf) => !this.policy.canSee(leaf, caller) && this.policy.canReach(leaf, caller),
      );
      if (standsForThem) return entity;
      return leaves.filter(
        (leaf) =>
          (!leaf.room || leaf.room === entity.room) && fits(leaf) && this.policy.canReach(leaf, caller),
      );
    });
    return [...new Map(swept.map((entity) => [entity.id, entity])).values()];
  }

  room(text: string, caller: Caller = OWNER): Room {
    this.assertLoaded();
    const rooms = this.policy.rooms(caller);
    const [only, another] = placesNamed(text, rooms);
    return only && !another ? only : onePlace("room", text, rooms, listRooms(rooms, this.home));
  }

  /** The rooms that the text could mean, as a room or as a floor. It never throws. */
  roomsOf(text: string, caller: Caller): Room[] {
    const rooms = this.policy.rooms(caller);
    const floors = placesNamed(text, floorsOf(rooms));
    return [...placesNamed(text, rooms), ...rooms.filter(({ floor }) => floor && floors.includes(floor))];
  }

  /** Visible entities of any sort with just this id, name or alias. */
  exactly(text: string, caller: Caller): Entity[] {
    const byId = this.home.entity(text.trim().toLowerCase());
    const named = byId ? [byId] : this.#index.exactly(readName(text));
    return named.filter((entity) => this.policy.canSee(entity, caller));
  }

  floor(text: string, caller: Caller): Floor {
    return onePlace("floor", text, floorsOf(this.policy.rooms(caller)));
  }

  label(text: string, caller: Caller): string {
    return onePlace("label", text, labelsFor(this.policy, caller)).name;
  }

  /** Visible entities that have no room, and this room's name in theirs. For reads and hints only. */
  lookalikes(room: Room, caller: Caller): Entity[] {
    const mentions = (name: Name): boolean => namesOf(room).some((own) => isWithin(own, name.stems));
    return this.#index
      .inRoom(undefined)
      .filter((entity) => this.policy.canSee(entity, caller) && mentions(readName(entity.name)));
  }

  /** Until the home is first read, every name would look unknown. Throws the real cause instead. */
  assertLoaded(): void {
    if (!this.home.loaded && this.home.trouble) throw this.home.trouble;
  }

  #refuse(text: string, caller: Caller, barred: readonly Entity[], error: HomieError): HomieError {
    const ids = listOf(barred.map((entity) => entity.id));
    this.audit.record(
      caller,
      `Asked for ${quote(text)}: ${ids}`,
      "refused",
      error.code === "hidden" ? "hidden" : "denied",
    );
    return error;
  }

  /** `isName`: the text was taken for a device's name, and not for the place itself. */
  #unknownError(
    text: string,
    { caller, noun, fits }: TargetOptions,
    place: Match["place"],
    isName: boolean,
  ): HomieError {
    const rooms = this.policy.rooms(caller);
    const ofSort = this.policy.visible(caller, (entity) => fits(entity) && !entity.secondary);
    const names = [...(place ? [] : rooms), ...ofSort].map(({ name }) => name);
    const choices = (lead: string, entities: readonly Entity[]): string =>
      entities.length > 0 ? ` ${lead}: ${listOf(entities.map(label), 6)}.` : "";
    if (!place) {
      const asked = `There is no room or ${noun} called ${quote(text)}.${didYouMean(text, names)}`;
      return new HomieError(
        "unknown_target",
        `${asked} ${listRooms(rooms, this.home)}${choices("Or name one", rooms.length > 0 ? [] : ofSort)}`,
      );
    }
    const unplaced = place.rooms.flatMap((room) => this.lookalikes(room, caller)).filter(fits);
    const here = ofSort.filter((entity) => entity.room && place.rooms.includes(entity.room));
    const next =
      choices("It has", here) ||
      choices("These have no room, and can be named", unplaced) ||
      choices("Elsewhere", ofSort) ||
      " Use get_home to see what each room holds.";
    return new HomieError(
      "unknown_target",
      `${place.name} has no ${noun}${isName ? ` called ${quote(text)}` : ""}.${next}`,
    );
  }
}
